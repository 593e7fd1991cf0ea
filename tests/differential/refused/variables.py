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
    later = lambda: m
    del m  # refused: two functions share
    return later()


def iterator_repeated(xs: list[int]) -> list[list[int]]:
    return [list(pair) for pair in zip(*[iter(xs)] * 2)]  # refused: read again


def iterator_has_no_length(xs: list[int]) -> int:
    return len(map(abs, xs))  # refused: an iterator has no length


def view_follows_its_dict(n: int) -> int:
    table = {0: 0}
    keys = table.keys()
    table[n] = 1  # refused: is reading it
    return len(keys)


def _naturals():
    while True:
        yield 0


def endless_and_read_ahead(n: int) -> int:
    return n + sum(next(zip(_naturals(), _naturals())))  # refused: an endless iterator
