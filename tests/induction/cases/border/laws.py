def law(f, n: int) -> bool:
    return not 2 <= n <= 64 or bool((f(n)[0] == 5).all())
