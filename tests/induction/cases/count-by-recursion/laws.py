def law(f, xs: list[int], wanted: int) -> bool:
    return (f(xs, wanted) > 0) == (wanted in xs)
