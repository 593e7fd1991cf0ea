def law(f, xs: list[int], x: int) -> bool:
    out = f(xs, x)
    return x not in out and len(out) == len(xs) - xs.count(x)
