def law(f, xs: list[int]) -> bool:
    return f(xs) == all(xs[k] == xs[len(xs) - 1 - k] for k in range(len(xs)))
