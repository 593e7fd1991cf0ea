def law(f, xs: list[int]) -> bool:
    low = f(xs)
    if low is None:
        return not xs
    return low in xs and all(low <= x for x in xs)
