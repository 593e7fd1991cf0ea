def law(f, n: int) -> bool:
    if n < 0:
        return True
    r = f(n)
    return r * r <= n < (r + 1) * (r + 1)
