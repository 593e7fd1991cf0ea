def law(f, xs: list[int]) -> bool:
    return f(xs) == sorted(xs)
