def law(f, n: int) -> bool:
    return n < 1 or f(n) >= 1
