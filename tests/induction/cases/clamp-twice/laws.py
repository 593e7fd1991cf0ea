def within(f, xs: list[int], lo: int, hi: int) -> bool:
    return lo > hi or all(lo <= x <= hi for x in f(xs, lo, hi))


def idempotent(f, xs: list[int], lo: int, hi: int) -> bool:
    once = f(xs, lo, hi)
    return f(once, lo, hi) == once
