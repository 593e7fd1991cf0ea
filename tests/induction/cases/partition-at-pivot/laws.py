def law(f, xs: list[int], pivot: int) -> bool:
    a, b = f(xs, pivot)
    return len(a) + len(b) == len(xs) and all(x < pivot for x in a) and all(x >= pivot for x in b)
