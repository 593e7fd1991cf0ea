def f(xs: list[int], ys: list[int]) -> list[int]:
    out = []
    for a, b in zip(xs, ys):
        out.append(a + b)
    return out
