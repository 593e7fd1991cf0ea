def law(f, top: int, left: int, side: int) -> bool:
    if not (0 <= top < 64 and 0 <= left < 64 and side > 0):
        return True
    return f(top, left, side) == 1
