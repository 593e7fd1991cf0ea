def law(f, n: int) -> bool:
    return not 0 <= n < 10**6 or len(f(n)) >= 4
