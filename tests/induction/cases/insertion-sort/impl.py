def _insert(xs: list[int], x: int) -> list[int]:
    if not xs or x <= xs[0]:
        return [x] + xs
    return [xs[0]] + _insert(xs[1:], x)


def f(xs: list[int]) -> list[int]:
    out = []
    for x in xs:
        out = _insert(out, x)
    return out
