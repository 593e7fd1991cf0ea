def law(f, n: int, d: int) -> bool:
    if n < 0 or d <= 0:
        return True
    q, r = f(n, d)
    return q * d + r == n and 0 <= r < d
