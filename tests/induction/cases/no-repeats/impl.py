def f(xs: list[int]) -> list[int]:
    met = set()
    out = []
    for x in xs:
        if x not in met:
            met.add(x)
            out.append(x)
    return out
