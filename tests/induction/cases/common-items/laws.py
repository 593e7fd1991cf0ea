def law(f, xs: list[int], ys: list[int]) -> bool:
    return set(f(xs, ys)) == set(xs) & set(ys)
