def f(xs: list[int], pivot: int):
    low, high = [], []
    for x in xs:
        if x < pivot:
            low.append(x)
        else:
            high.append(x)
    return low, high
