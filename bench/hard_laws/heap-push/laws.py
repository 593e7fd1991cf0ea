def _is_heap(xs):
    return all(xs[(i - 1) // 2] <= xs[i] for i in range(1, len(xs)))


def law(f, heap: list[int], item: int) -> bool:
    return not _is_heap(heap) or _is_heap(f(heap, item))
