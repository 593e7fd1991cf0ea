def law(f, xs: list[int], ys: list[int]) -> bool:
    return len(f(xs, ys)) == min(len(xs), len(ys))
