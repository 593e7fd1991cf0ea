def law(f, start: int, amount: int, joint: bool) -> bool:
    return f(start, amount, joint) == (start + amount if joint else start)
