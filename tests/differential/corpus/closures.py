"""Local functions whose changes to outer variables something else sees."""


def seen_through_an_alias(n: int) -> list[int]:
    items = [n]
    same = items

    def grow():
        items.append(1)

    grow()
    return same


def passed_to_itself(n: int) -> int:
    items = [n]

    def grow(other):
        items.append(1)
        return len(other)

    return grow(items)


def stored_without_a_copy(n: int) -> list[list[int]]:
    found, chosen = [], [n]

    def keep():
        found.append(chosen)

    keep()
    chosen.append(1)
    return found


def both_changed_and_one_stored(n: int) -> list[list[int]]:
    found, chosen = [], [n]

    def keep():
        chosen.append(1)
        found.append(chosen)

    keep()
    keep()
    return found


def result_is_the_variable(n: int) -> list[int]:
    items = [n]

    def grow():
        items.append(1)
        return items

    first = grow()
    grow()
    return first


def while_it_is_iterated(n: int) -> list[int]:
    items = [n]

    def grow():
        if len(items) < 3:
            items.append(1)

    for _ in items:
        grow()
    return items


def in_a_comprehension(xs: list[int]) -> list[int]:
    total = 0

    def add(x):
        nonlocal total
        total += x
        return total

    return [add(x) for x in xs]


def as_a_key(xs: list[int]) -> list[int]:
    calls = []

    def key(x):
        calls.append(x)
        return len(calls)

    return sorted(xs, key=key)


def the_callers_own(xs: list[int]) -> int:
    def grow():
        xs.append(1)

    grow()
    return len(xs)


def rebound_under_the_statement(n: int) -> list[int]:
    items = [n]

    def restart():
        nonlocal items
        items = []
        return 1

    items.append(restart())
    return items


def rebound_to_an_alias(n: int) -> list[int]:
    items, other = [n], [0]

    def switch():
        nonlocal items
        items = other

    switch()
    other.append(1)
    return items


def old_value_outlives_the_call(n: int) -> list[int]:
    items, kept = [n], []

    def keep():
        nonlocal kept
        items.append(0)
        kept = items

    keep()
    items.append(1)
    return kept


def read_late_by_a_function(n: int) -> int:
    def peek():
        return n

    def bump_then(f):
        nonlocal n
        n += 1
        return f()

    return bump_then(peek)


def read_late_by_an_iterator(n: int) -> int:
    def bump():
        nonlocal n
        n += 1
        return 0

    return sum((n for _ in range(2)), bump())


def assigned_under_an_iterator(n: int) -> int:
    return sum((n for _ in range(2)), (n := 5))
