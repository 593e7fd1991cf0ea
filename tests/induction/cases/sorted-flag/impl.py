def f(xs: list[int]) -> bool:
    ok = True
    for i in range(1, len(xs)):
        if xs[i - 1] > xs[i]:
            ok = False
            break
    return ok
