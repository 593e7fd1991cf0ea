def law(f, cents: int) -> bool:
    if cents < 0:
        return True
    q, d, c = f(cents)
    return 25 * q + 10 * d + c == cents and 0 <= c < 10
