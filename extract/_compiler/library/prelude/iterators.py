# type: ignore
"""The builtin iterators."""

import collections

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
        if len(table) != size:
            raise RuntimeError
        yield key
    # An OrderedDict knows that it has given its last key before it looks.
    if len(table) != size and not isinstance(table, collections.OrderedDict):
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


def called_until(function, sentinel):
    while True:
        try:
            item = function()
        except StopIteration:
            return
        if item in (sentinel,):
            return
        yield item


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


def without(table, *keys):
    rest = dict(table)
    for key in keys:
        del rest[key]
    return rest
