def f(xs: list[int]) -> list[list[int]]:
    buckets = [[], []]
    for x in xs:
        buckets[x % 2].append(x)
    return buckets
