def f(base: int, n: int) -> int:
    if n == 0:
        return 1
    return base * f(base, n - 1)
