def law(f, xs: list[int]) -> bool:
    out = f(xs)
    return not out or out[-1] != 0
