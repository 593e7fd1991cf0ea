def law(f, xs: list[int]) -> bool:
    return len(xs) > 1000 or int(f(xs).sum()) == len(xs)
