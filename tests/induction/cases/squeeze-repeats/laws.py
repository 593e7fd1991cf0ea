def law(f, xs: list[int]) -> bool:
    out = f(xs)
    return all(out[i] != out[i + 1] for i in range(len(out) - 1))
