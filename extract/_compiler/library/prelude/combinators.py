# type: ignore
"""`itertools`."""

import operator

import intrinsic

from .iterators import filtered


def chained(first, second):
    yield from first
    yield from second


def flattened(rows):
    for row in rows:
        yield from row


@intrinsic.function("itertools.accumulate")
def accumulated(iterable, func=None, *, initial=None):
    has_total = initial is not None
    if initial is not None:
        total = initial
        yield total
    for item in iterable:
        try:
            total = item if not has_total else total + item if func is None else func(total, item)
        except StopIteration:
            return
        has_total = True
        yield total


@intrinsic.function("itertools.cycle")
def cycled(items, /):
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


@intrinsic.function("itertools.groupby")
def grouped(iterable, key=None):
    runs = []
    for rank, item in intrinsic.ahead((x if key is None else key(x), x) for x in iterable):
        if runs and rank in (runs[-1][0],):
            runs[-1][1].append(item)
        else:
            runs.append((rank, [item]))
    for rank, run in runs:
        group = iter(run)
        yield rank, group
        # A group is empty once the next has been asked for.
        list(group)


@intrinsic.function("itertools.batched")
def batched(iterable, n):
    if operator.index(n) < 1:
        raise ValueError
    return _batches(iterable, n)


def _batches(items, size):
    batch = []
    for item in items:
        batch.append(item)
        if len(batch) == size:
            full = tuple(batch)
            batch = []
            yield full
    if batch:
        yield tuple(batch)


def zipped_to_the_longest(cursors, filler):
    while any(intrinsic.has_more(cursor) for cursor in cursors):
        yield intrinsic.next_or_filler(cursors, filler)


def columns_to_the_longest(rows, filler):
    cursors = [iter(row) for row in rows]
    while any(intrinsic.has_more(cursor) for cursor in cursors):
        yield tuple([next(cursors[at], filler) for at in range(len(cursors))])


def products(pools, times):
    if times < 0:
        raise ValueError
    rows = [tuple([])]  # noqa: C409
    for pool in pools * times:
        rows = [(*row, item) for row in rows for item in pool]
    return iter(rows)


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
