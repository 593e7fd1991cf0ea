def f(xs: list[int], wanted: int) -> int:
    if not xs:
        return 0
    return (1 if xs[0] == wanted else 0) + f(xs[1:], wanted)
