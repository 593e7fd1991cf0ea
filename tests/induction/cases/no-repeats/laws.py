def keeps_all(f, xs: list[int]) -> bool:
    out = f(xs)
    return all(x in out for x in xs) and all(y in xs for y in out)


def no_repeats(f, xs: list[int]) -> bool:
    out = f(xs)
    return len(set(out)) == len(out)
