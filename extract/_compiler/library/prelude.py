# type: ignore
"""Builtins that are written in Python. This file is translated like a user's, and never imported.

It may use `intrinsic`, whose functions are entered in the library's table.
"""

import intrinsic


def listed(items):
    return list(items)


def by_position(items):
    position = 0
    while position < len(items):
        yield items[position]
        position += 1


def backwards(items):
    position = len(items) - 1
    while 0 <= position < len(items):
        yield items[position]
        position -= 1


def each_key(table):
    size = len(table)
    for key in intrinsic.live_keys(table):
        yield key
        if len(table) != size:
            raise RuntimeError


def each_value(table):
    for key in each_key(table):
        yield table[key]


def each_entry(table):
    for key in each_key(table):
        yield key, table[key]


def stepped(cursor):
    while intrinsic.has_more(cursor):
        yield next(cursor)


def numbered(items, number):
    for item in items:
        yield number, item
        number += 1


def zipped(first, cursors, strict):
    for item in first:
        others = intrinsic.next_of_each(cursors)
        if others is None:
            if strict:
                raise ValueError
            return
        yield item, *others
    if strict and any(intrinsic.has_more(cursor) for cursor in cursors):
        raise ValueError


def zipped_around(before, middle, after):
    """The generator in the middle leads, and is asked only once those before it have given."""
    earlier = intrinsic.next_of_each(before)
    if earlier is None:
        return
    for item in middle:
        later = intrinsic.next_of_each(after)
        if later is None:
            return
        yield *earlier, item, *later
        earlier = intrinsic.next_of_each(before)
        if earlier is None:
            return


def then_raising(items, is_wrong):
    yield from items
    if is_wrong:
        raise ValueError


def mapped(function, items):
    for item in items:
        try:
            result = function(item)
        except StopIteration:
            return
        yield result


def star_mapped(function, rows):
    return mapped(lambda row: function(*row), rows)


def filtered(keep, items):
    for item in items:
        try:
            if not keep(item):
                continue
        except StopIteration:
            return
        yield item


def truthy(items):
    for item in items:
        if item:
            yield item


def chained(first, second):
    yield from first
    yield from second


def flattened(rows):
    for row in rows:
        yield from row


def accumulated(items):
    is_first = True
    for item in items:
        total = item if is_first else total + item  # noqa: F821
        is_first = False
        yield total


def without(table, *keys):
    rest = dict(table)
    for key in keys:
        del rest[key]
    return rest


def counted(number, step):
    while True:
        yield number
        number = number + step


def repeated(item, times):
    if times is None:
        while True:
            yield item
    for _ in range(times):
        yield item


def while_true(holds, items):
    for item in items:
        try:
            if not holds(item):
                return
        except StopIteration:
            return
        yield item


def from_first_false(holds, items):
    is_dropping = True
    for item in items:
        try:
            is_dropping = is_dropping and bool(holds(item))
        except StopIteration:
            return
        if not is_dropping:
            yield item


def rejected(holds, items):
    return filtered(lambda item: not holds(item), items)


def selected(items, flags):
    return (item for item, flag in zip(items, flags, strict=False) if flag)


def sliced(items, start, stop, step):
    first = 0 if start is None else start
    stride = 1 if step is None else step
    if first < 0 or stride < 1 or (stop is not None and stop < 0):
        raise ValueError
    return _strided(items, first, stop, stride)


def _strided(items, first, stop, stride):
    """It takes the items before `first` even if it then gives none, and none after `stop`."""
    if stop is not None and max(first, stop) == 0:
        return
    for position, item in enumerate(items):
        if position >= first and (position - first) % stride == 0:
            yield item
        if stop is not None and position + 1 >= max(first, stop):
            return


def arrangements(items, size, may_repeat):
    """Permutations, or else combinations with replacement, made a position at a time."""
    length = len(items) if size is None else size
    if length < 0:
        raise ValueError
    chosen = [tuple(range(0))] if may_repeat or length <= len(items) else []
    for _ in range(length if chosen else 0):
        chosen = [
            (*one, position)
            for one in chosen
            for position in range(one[-1] if may_repeat and one else 0, len(items))
            if may_repeat or position not in one
        ]
    return iter([tuple(items[position] for position in one) for one in chosen])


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
