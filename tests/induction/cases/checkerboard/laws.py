def law(f, n: int, i: int) -> bool:
    return not 0 <= i < n <= 20 or bool(f(n)[i, i] == 0)
