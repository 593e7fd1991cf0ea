def law(f, xs: list[int], y: int) -> bool:
    at = f(xs, y)
    if at == -1:
        return y not in xs
    return xs[at] == y and y not in xs[:at]
