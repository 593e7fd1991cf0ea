def f(xs: list[int]) -> int | None:
    low = None
    for x in xs:
        if low is None or x < low:
            low = x
    return low
