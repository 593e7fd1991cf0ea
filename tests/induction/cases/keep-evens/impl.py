def _evens(xs):
    for x in xs:
        if x % 2 == 0:
            yield x


def f(xs: list[int]) -> list[int]:
    out = []

    def keep(x):
        out.append(x)

    for x in _evens(xs):
        keep(x)
    return out
