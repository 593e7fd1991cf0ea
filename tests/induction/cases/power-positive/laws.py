def law(f, base: int, n: int) -> bool:
    return base < 1 or n < 0 or f(base, n) >= 1
