def law(f, a: int, b: int) -> bool:
    if a <= 0 or b < 0:
        return True
    return f(a, b) > 0
