def law(f, xs: list[int]) -> bool:
    return f(xs) == sum(xs)
