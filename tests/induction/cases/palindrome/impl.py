def f(xs: list[int]) -> bool:
    i, j = 0, len(xs) - 1
    while i < j:
        if xs[i] != xs[j]:
            return False
        i, j = i + 1, j - 1
    return True
