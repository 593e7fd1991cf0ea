def law(f, xs: list[int]) -> bool:
    return sum(len(b) for b in f(xs)) == len(xs)
