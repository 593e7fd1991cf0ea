def law(f, xs: list[int], x: int) -> bool:
    if xs != sorted(xs):
        return True
    at = f(xs, x)
    return all(y < x for y in xs[:at]) and all(y >= x for y in xs[at:])
