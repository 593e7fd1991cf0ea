"""Sets and frozensets, used in ways that do not depend on their order."""

from collections import Counter

Cell = tuple[int, int]


def from_list(xs: list[int]) -> set[int]:
    return set(xs)


def display(a: int, b: int) -> tuple[set[int], int]:
    return {a, b, 1}, len({a, b})


def operators(a: set[int], b: set[int]) -> list[set[int]]:
    return [a | b, a & b, a - b, a ^ b]


def methods(a: frozenset[int], xs: list[int]) -> list[frozenset[int]]:
    return [a.union(xs), a.intersection(xs), a.difference(xs), a.symmetric_difference(xs)]


def subsets(a: set[int], b: set[int]) -> list[bool]:
    return [a <= b, a < b, a >= b, a > b, a == b, a != b, a & b < a]


def subset_methods(a: set[int], xs: list[int]) -> list[bool]:
    return [a.issubset(xs), a.issuperset(xs), a.isdisjoint(xs)]


def frozen_equals_plain(a: frozenset[int], b: set[int]) -> bool:
    return a == b


def membership(cells: frozenset[Cell], x: int, y: int) -> bool:
    return (x, y) in cells or (y, x) not in cells | {(0, 0)}


def membership_in_display(s: str) -> bool:
    return s in {"a", "b", ""}


def has_duplicates(xs: list[str]) -> bool:
    return len(set(xs)) != len(xs)


def comprehension(xs: set[int]) -> set[int]:
    return {x % 3 for x in xs if x != 1}


def failing_comprehension(xs: set[int]) -> set[int]:
    return {6 // x for x in xs}


def moved(cells: frozenset[Cell], dx: int) -> frozenset[Cell]:
    return frozenset((dx - x, y) for x, y in cells)


def push_box(boxes: frozenset[Cell], old: Cell, new: Cell) -> frozenset[Cell]:
    return boxes - {old} | {new}


def in_order(xs: set[str]) -> list[str]:
    return sorted(xs)


def in_reverse_order(xs: set[Cell]) -> list[Cell]:
    return sorted(xs, reverse=True)


def summaries(xs: set[int]) -> tuple[int, int, int, int]:
    return len(xs), sum(xs), min(xs), max(x * x for x in xs)


def quantifiers(xs: frozenset[int]) -> tuple[bool, bool, int]:
    return any(x < 0 for x in xs), all(x % 2 for x in xs), sum(1 for x in xs if x > 0)


def emptiness(xs: set[int]) -> tuple[bool, bool]:
    return not xs, xs == set()


def letters(a: str, b: str) -> str:
    return "".join(sorted(set(a) - set(b)))


def set_of_sets(rows: list[list[int]]) -> int:
    return len({frozenset(row) for row in rows})


def set_of_optionals(xs: list[int | None]) -> tuple[int, bool]:
    found = set(xs)
    return len(found), None in found


def unique_in_order(xs: list[int]) -> list[int]:
    seen = set()
    out = []
    for x in xs:
        if x not in seen:
            seen.add(x)
            out.append(x)
    return out


def remove_or_fail(xs: set[int], x: int) -> set[int]:
    rest = set(xs)
    rest.discard(0)
    rest.remove(x)
    return rest


def updated_in_place(xs: list[int], ys: set[int]) -> set[int]:
    found: set[int] = set()
    found.update(xs)
    found |= {7}
    found -= ys
    found ^= {1, 2}
    return found


def frozen_augmented_is_a_new_value(a: frozenset[int]) -> tuple[frozenset[int], frozenset[int]]:
    b = a
    b |= {1}
    return a, b


def loop_over_sorted(xs: set[int]) -> int:
    total = 0
    for x in sorted(xs):
        total = total * 2 + x
    return total


def loop_that_only_adds(xs: set[int]) -> set[int]:
    out = set()
    for x in xs:
        if x > 0:
            out.add(x // 2)
    return out


def boolean_finds_integer(xs: set[int], p: bool) -> bool:
    return p in xs


def failure_or_early_exit(xs: set[int]) -> bool:
    return any(6 // x > 0 for x in xs)


def largest_set(a: set[int], b: set[int]) -> set[int]:
    return max(a, b)


def dict_from_a_set(cells: frozenset[tuple[int, int]], probe: tuple[int, int]):
    weights = {(y, x): x * y for x, y in cells}
    doubled = {cell: 2 * weight for cell, weight in weights.items() if weight}
    return (
        weights.get(probe),
        sorted(doubled.items()),
        dict.fromkeys((x for x, _ in cells), 0) == {},
    )


def dict_filled_in_a_loop_over_a_set(names: set[int], given: dict[int, int]):
    table, seen = dict(given), {}
    for name in names:
        table[name] = table[name] * 2 if name in table else -1
        seen[name % 2] = True
    return sorted(table.items()), sum(table.values()), 1 in seen


def entries_added_to_in_any_order(items: set[int]):
    counts, groups = {}, {}
    for item in items:
        counts[item % 3] = counts.get(item % 3, 0) + item
        groups.setdefault(item > 1, []).append(item)
    return sorted(counts.items()), sorted(groups.get(True, [])), Counter(x % 2 for x in items)[1]
