def f(xs: list[int]) -> int:
    if len(xs) <= 1:
        return xs[0] if xs else 0
    half = len(xs) // 2
    return f(xs[:half]) + f(xs[half:])
