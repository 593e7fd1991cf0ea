def f(xs: list[int]) -> tuple[int, int]:
    first, second = max(xs[0], xs[1]), min(xs[0], xs[1])
    for x in xs[2:]:
        if x > first:
            first, second = x, first
        elif x > second:
            second = x
    return first, second
