def law(f, n: int) -> bool:
    return n < 1 or f(n + 1) * f(n - 1) - f(n) * f(n) in (1, -1)
