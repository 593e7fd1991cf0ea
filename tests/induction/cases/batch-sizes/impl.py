def f(ids: list[int], size: int) -> list[list[int]]:
    out, current = [], []
    for x in ids:
        current = current + [x]
        if len(current) == size:
            out.append(current)
            current = []
    if current:
        out.append(current)
    return out
