def law(f, xs: list[int]) -> bool:
    if len(xs) < 2:
        return True
    first, second = f(xs)
    return second <= first and first in xs
