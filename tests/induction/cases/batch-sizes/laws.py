def law(f, ids: list[int], size: int) -> bool:
    if size < 1:
        return True
    batches = f(ids, size)
    return sum(len(b) for b in batches) == len(ids) and all(0 < len(b) <= size for b in batches)
