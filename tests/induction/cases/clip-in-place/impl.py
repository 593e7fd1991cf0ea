def _clip(xs):
    for i in range(len(xs)):
        if xs[i] < 0:
            xs[i] = 0


def f(xs: list[int]) -> list[int]:
    out = list(xs)
    _clip(out)
    return out
