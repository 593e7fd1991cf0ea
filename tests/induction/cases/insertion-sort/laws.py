def law(f, xs: list[int]) -> bool:
    out = f(xs)
    return out == sorted(out) and len(out) == len(xs)
