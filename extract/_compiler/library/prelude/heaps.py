# type: ignore
"""`heapq` and `bisect`."""

import intrinsic


def insertion_point(items, wanted, low, high, key, is_right):
    if low < 0:
        raise ValueError
    end = len(items) if high is None or high == -1 else high
    while low < end:
        middle = (low + end) // 2
        rank = items[middle] if key is None else key(items[middle])
        if not wanted < rank if is_right else rank < wanted:
            low = middle + 1
        else:
            end = middle
    return low


def insert_in_order(items, item, low, high, key, is_right):
    wanted = item if key is None else key(item)
    items.insert(insertion_point(items, wanted, low, high, key, is_right), item)


def first_few(count, items, key, is_largest):
    return sorted(items, key=key, reverse=is_largest)[:count] if count > 0 else []


def merged(rows, key, is_reversed):
    """Once a single row is left, no more keys are computed."""
    cursors = [iter(row) for row in rows]
    heads = []
    for number in range(len(cursors)):
        if intrinsic.has_more(cursors[number]):
            item = next(cursors[number])
            heads.append((item if key is None else key(item), number, item))
    while heads:
        ranks = [head[0] for head in heads]
        at = ranks.index(max(ranks) if is_reversed else min(ranks))
        rank, number, item = heads[at]
        yield item
        if intrinsic.has_more(cursors[number]):
            item = next(cursors[number])
            if len(heads) > 1:
                rank = item if key is None else key(item)
            heads[at] = rank, number, item
        else:
            del heads[at]


# A heap's list can be read, so these make the very moves that CPython makes.


def _rise(heap, top, at):
    while at > top:
        above = (at - 1) // 2
        if not heap[at] < heap[above]:
            return
        heap[at], heap[above] = heap[above], heap[at]
        at = above


def _settle(heap, top):
    """The item sinks to a leaf by way of the smaller children, and then rises to its place."""
    at = top
    while 2 * at + 1 < len(heap):
        below = 2 * at + 1
        if below + 1 < len(heap) and not heap[below] < heap[below + 1]:
            below += 1
        heap[at], heap[below] = heap[below], heap[at]
        at = below
    _rise(heap, top, at)


def heappush(heap, item):
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


def heapreplace(heap, item):
    least = heap[0]
    heap[0] = item
    _settle(heap, 0)
    return least


def heappop(heap):
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap, item):
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap):
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle(heap, top)
