# type: ignore
"""Containers of objects whose classes have their own ways to be read and compared."""


def asked_for_each(iterator):
    while True:
        try:
            item = iterator.__next__()
        except StopIteration:
            return
        yield item


def asked_for_next(iterator, default):
    try:
        return iterator.__next__()
    except StopIteration:
        return default


def indexed_from_zero(container):
    position = 0
    while True:
        try:
            item = container[position]
        except (IndexError, StopIteration):
            return
        yield item
        position += 1


def items_equal(left, right, by_length_first):
    if by_length_first and len(left) != len(right):
        return False
    for one, other in zip(left, right, strict=False):
        if other not in (one,):
            return False
    return len(left) == len(right)


def entries_equal(left, right):
    return len(left) == len(right) and all(
        key in right and right[key] in (value,) for key, value in left.items()
    )


def items_ordered(left, right, compare):
    for one, other in zip(left, right, strict=False):
        if other not in (one,):
            return compare(one, other)
    return compare(len(left), len(right))


def ranked(pairs, by_greater):
    """With how many keys come before it, in the place of each key.

    If that says all that the keys' order does, every stable sort gives the same.
    """
    keys = [key for key, _ in pairs]
    before = [[key > other if by_greater else other < key for other in keys] for key in keys]
    ranks = [sum(row) for row in before]
    for rank, row, (_, item) in zip(ranks, before, pairs, strict=False):
        if row != [other < rank for other in ranks]:
            raise ValueError
        yield rank, item


def other_entries(table, keys):
    return {key: value for key, value in table.items() if key not in keys}
