def f(xs: list[int], lo: int, hi: int) -> list[int]:
    out = []
    for x in xs:
        out.append(max(lo, min(hi, x)))
    return out
