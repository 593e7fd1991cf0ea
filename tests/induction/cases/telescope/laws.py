def law(f, xs: list[int]) -> bool:
    return not xs or sum(f(xs)) == xs[-1] - xs[0]
