def f(xs: list[int]) -> list[int]:
    return f(xs[1:]) + [xs[0]] if xs else []
