def law(f, a: int, b: int, amount: int, to_self: bool) -> bool:
    return f(a, b, amount, to_self) == a + b
