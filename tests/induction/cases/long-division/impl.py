def f(n: int, d: int) -> tuple[int, int]:
    q, r = 0, n
    while r >= d:
        r -= d
        q += 1
    return q, r
