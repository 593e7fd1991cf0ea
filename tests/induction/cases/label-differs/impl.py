def f(n: int) -> str:
    return "item-" + str(n)
