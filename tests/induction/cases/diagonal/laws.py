def law(f, n: int) -> bool:
    return not 1 <= n <= 20 or int(f(n).max()) <= 1
