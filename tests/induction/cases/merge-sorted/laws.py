def length(f, a: list[int], b: list[int]) -> bool:
    return len(f(a, b)) == len(a) + len(b)


def in_order(f, a: list[int], b: list[int]) -> bool:
    if a != sorted(a) or b != sorted(b):
        return True
    out = f(a, b)
    return out == sorted(out)
