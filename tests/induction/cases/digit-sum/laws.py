def law(f, n: int) -> bool:
    return n < 0 or 0 <= f(n) <= n
