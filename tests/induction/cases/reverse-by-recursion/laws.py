def law(f, xs: list[int]) -> bool:
    return f(xs) == xs[::-1]
