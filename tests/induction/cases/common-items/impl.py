def f(xs: list[int], ys: list[int]) -> list[int]:
    out = []
    for x in xs:
        if x in ys and x not in out:
            out.append(x)
    return out
