"""Iterators that are used up, and closures that outlive a value."""


def walrus_in_a_comprehension(xs: list[int]) -> int:
    last = 0
    ys = [last := x for x in xs]
    return last + len(ys)


def generator_read_twice(xs: list[int]) -> int:
    squares = (x * x for x in xs)
    return sum(squares) + sum(squares)


def zip_read_twice(xs: list[int]) -> int:
    pairs = zip(xs, xs)
    return len(list(pairs)) + len(list(pairs))


def iterator_advanced(xs: list[int]) -> int:
    rest = iter(xs)
    return next(rest) - next(rest)


def _twice(items):
    return sum(items) + sum(items)


def iterator_passed_on(xs: list[int]) -> int:
    return _twice(x for x in xs)


def closures_in_a_list(n: int) -> list[int]:
    adders = [lambda x: x + k for k in range(3)]
    return [add(n) for add in adders]


def default_is_bound_early(n: int) -> int:
    def add(x, by=n):
        return x + by

    n += 100
    return add(n)
