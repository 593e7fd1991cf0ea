def law(f, ys: list[int]) -> bool:
    return f(ys) == 4
