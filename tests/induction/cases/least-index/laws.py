def law(f, xs: list[int]) -> bool:
    if not xs:
        return True
    return xs[f(xs)] == min(xs)
