def law(f, xs: list[int]) -> bool:
    out = f(xs)
    return len(out) == len(xs) and all(x >= 0 for x in out)
