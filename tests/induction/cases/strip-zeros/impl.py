def f(xs: list[int]) -> list[int]:
    end = len(xs)
    while end > 0 and xs[end - 1] == 0:
        end -= 1
    return xs[:end]
