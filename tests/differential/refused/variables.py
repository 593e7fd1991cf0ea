"""Variables that may be unbound, iterators that are used up, and closures that outlive a value."""

LIMIT = 3


def local_hides_constant_too_late(n: int) -> int:
    m = LIMIT  # refused: used before it is assigned
    LIMIT = n
    return m + LIMIT


def only_annotated(n: int) -> int:
    LIMIT: int
    return LIMIT + n  # refused: used before it is assigned


def deleted(n: int) -> int:
    m = n
    del m  # refused: deleting a name
    return n


def walrus_in_a_comprehension(xs: list[int]) -> int:
    last = 0
    ys = [last := x for x in xs]  # refused: assigning `last`, which is used outside
    return last + len(ys)


def generator_read_twice(xs: list[int]) -> int:
    squares = (x * x for x in xs)
    return sum(squares) + sum(squares)  # refused: more than once


def zip_read_twice(xs: list[int]) -> int:
    pairs = zip(xs, xs)
    return len(list(pairs)) + len(list(pairs))  # refused: more than once


def iterator_advanced(xs: list[int]) -> int:
    rest = iter(xs)
    return next(rest) - next(rest)  # refused: more than once


def iterator_repeated(xs: list[int]) -> list[list[int]]:
    return [list(pair) for pair in zip(*[iter(xs)] * 2)]  # refused: an iterator or a view


def _twice(items):
    return sum(items) + sum(items)  # refused: more than once


def iterator_passed_on(xs: list[int]) -> int:
    return _twice(x for x in xs)


def iterator_has_no_length(xs: list[int]) -> int:
    return len(map(abs, xs))  # refused: an iterator has no length


def view_follows_its_dict(n: int) -> int:
    table = {0: 0}
    keys = table.keys()  # refused: an iterator or a view
    table[n] = 1
    return len(keys)


def closures_in_a_list(n: int) -> list[int]:
    adders = [lambda x: x + k for k in range(3)]  # refused: keeping a function that reads `k`, which can change
    return [add(n) for add in adders]


def default_is_bound_early(n: int) -> int:
    def add(x, by=n):  # refused: a default that reads a local variable
        return x + by

    n += 100
    return add(n)
