def f(xs: list[int], x: int) -> list[int]:
    if not xs:
        return []
    rest = f(xs[1:], x)
    return rest if xs[0] == x else [xs[0]] + rest
