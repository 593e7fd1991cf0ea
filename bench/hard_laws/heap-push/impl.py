def f(heap: list[int], item: int) -> list[int]:
    out = heap + [item]
    at = len(out) - 1
    while at > 0 and out[(at - 1) // 2] > out[at]:
        parent = (at - 1) // 2
        out[at], out[parent] = out[parent], out[at]
        at = parent
    return out
