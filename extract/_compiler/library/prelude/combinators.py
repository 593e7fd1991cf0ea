# type: ignore
"""`itertools`."""

from .iterators import filtered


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
