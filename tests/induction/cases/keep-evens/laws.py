def law(f, xs: list[int]) -> bool:
    return all(x % 2 == 0 for x in f(xs))


def additive(f, xs: list[int], ys: list[int]) -> bool:
    return f(xs + ys) == f(xs) + f(ys)
