def law(f, xs: list[int]) -> bool:
    out = f(xs)
    return len(out) == len(xs) and sum(out) == sum(xs)
