def law(f, xs: list[int]) -> bool:
    return not xs or f(xs)[-1] == sum(xs)
