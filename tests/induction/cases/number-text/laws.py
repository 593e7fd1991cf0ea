def law(f, n: int) -> bool:
    return not -(10**9) < n < 10**9 or int(f(n)) == n
