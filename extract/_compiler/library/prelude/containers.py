# type: ignore
"""Methods of lists, deques and the kinds of dict."""

import collections
import heapq
import operator

import intrinsic


def index_between(items, wanted, start, stop):
    return len(items[:start]) + items[start:stop].index(wanted)


def set_strided(items, start, stop, step, values):
    if step is None or step == 1:
        items[start:stop] = values
        return
    positions = range(len(items))[start:stop:step]
    if len(positions) != len(values):
        raise ValueError
    for position, value in zip(positions, values, strict=False):
        items[position] = value


def delete_strided(items, start, stop, step):
    for position in sorted(range(len(items))[start:stop:step], reverse=True):
        del items[position]


@intrinsic.method("deque", "rotate")
def rotate(items, steps=1, /):
    turns = operator.index(steps)
    for _ in range(turns % len(items) if items else 0):
        items.appendleft(items.pop())


@intrinsic.method("deque", "extendleft")
def extend_left(items, more, /):
    for item in more:
        items.appendleft(item)


@intrinsic.method("dict Counter defaultdict", "popitem")
def pop_last(table, /):
    return pop_end(table)


@intrinsic.method("OrderedDict", "popitem")
def pop_end(table, /, last=True):
    if not table:
        raise KeyError
    key = list(table)[-1 if last else 0]
    return key, table.pop(key)


@intrinsic.method("OrderedDict", "move_to_end")
def move_to_end(table, /, key, last=True):
    table[key] = table.pop(key)
    if not last:
        for other in list(table)[:-1]:
            table[other] = table.pop(other)


def tally(counts, items, sign):
    for item in items:
        counts[item] += sign


def tallied(items):
    counts = collections.Counter()
    for item in items:
        counts[item] += 1
    return counts


def add_counts(counts, more, sign):
    if sign > 0 and not counts:
        for key, count in list(more.items()):
            counts[key] = count
        return
    for key, count in list(more.items()):
        counts[key] = counts[key] + count if sign > 0 else counts[key] - count


def with_counts(counts, more):
    add_counts(counts, more, 1)
    return counts


@intrinsic.method("Counter", "total")
def total_count(counts, /):
    return sum(counts.values())


@intrinsic.method("Counter", "most_common")
def most_common(counts, /, n=None):
    if n is None:
        return sorted(counts.items(), key=lambda entry: entry[1], reverse=True)
    return heapq.nlargest(n, counts.items(), key=lambda entry: entry[1])


@intrinsic.method("Counter", "elements")
def elements(counts, /):
    return (key for key, count in counts.items() for _ in range(count))


def nonzero_counts(entries, zero):
    return [entry for entry in entries if entry[1] != zero]


def positive_counts(counts, is_negated):
    signed = {key: 0 - count if is_negated else count for key, count in counts.items()}
    return collections.Counter({key: count for key, count in signed.items() if count > 0})


def _combined_count(own, other, sign):
    if sign == "+":
        return own + other
    if sign == "-":
        return own - other
    if sign == "|":
        return other if own < other else own
    return other if other < own else own


def combine_counts(counts, other, sign):
    """An operator in place. It keeps only what is positive."""
    for key in list(counts) if sign == "&" else list(other):
        own, theirs = operator.index(counts[key]), operator.index(other[key])
        counts[key] = _combined_count(own, theirs, sign)
    for key in [key for key, count in counts.items() if not count > 0]:
        del counts[key]


def combined_counts(counts, other, sign):
    result = counts.copy()
    combine_counts(result, other, sign)
    return result


def counts_within(counts, other, is_strict):
    fits = all(counts[key] <= other[key] for key in [*counts, *other])
    return fits and not (is_strict and counts == other)
