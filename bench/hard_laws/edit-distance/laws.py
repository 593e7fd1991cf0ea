def law(f, a: str, b: str) -> bool:
    return f(a, b) == f(b, a)
