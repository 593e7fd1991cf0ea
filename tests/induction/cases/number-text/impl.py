def f(n: int) -> str:
    return str(n)
