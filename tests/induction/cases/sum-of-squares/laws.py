def law(f, n: int) -> bool:
    return n < 0 or 6 * f(n) == n * (n + 1) * (2 * n + 1)
