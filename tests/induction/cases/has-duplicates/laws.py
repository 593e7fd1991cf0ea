def law(f, xs: list[int]) -> bool:
    return f(xs) == (len(set(xs)) != len(xs))
