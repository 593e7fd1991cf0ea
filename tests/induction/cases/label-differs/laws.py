def law(f, a: int, b: int) -> bool:
    return not 0 <= a < b < 1000 or f(a) != f(b)
