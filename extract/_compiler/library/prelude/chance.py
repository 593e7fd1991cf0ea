# type: ignore
"""`choose`, and `random`. With a seed, each method draws the very bits that CPython's does.

With none it makes the choices that `_vocabulary/unseeded.py` does.
"""

import bisect
import collections
import itertools
import math
import operator
import random

import intrinsic


@intrinsic.function("extract.choose")
def choose(options):
    if not len(options):
        raise IndexError
    return options[intrinsic.pick(len(options))]


def unseeded_bits(count):
    return intrinsic.pick(1 << count)


def _below(source, count):
    if intrinsic.is_unseeded(source):
        return intrinsic.pick(count)
    while True:
        drawn = source.getrandbits(count.bit_length())
        if drawn < count:
            return drawn


@intrinsic.method("Random", "random")
def random_fraction(source, /):
    if intrinsic.is_unseeded(source):
        return intrinsic.pick(2**53) / 2**53
    high = source.getrandbits(27)
    return (high * 2**26 + source.getrandbits(26)) / 2**53


@intrinsic.method("Random", "uniform")
def random_between(source, a, b):
    return a + (b - a) * source.random()


@intrinsic.method("Random", "randrange")
def random_in_range(source, start, stop=None, step=1):
    first, stride = operator.index(start), operator.index(step)
    if stop is None:
        if stride != 1:
            raise TypeError
        first, count = 0, first
    else:
        count = -((first - operator.index(stop)) // stride) if stride else 0
    if count <= 0:
        raise ValueError
    return first + stride * _below(source, count)


@intrinsic.method("Random", "randint")
def random_int(source, a, b):
    return source.randrange(a, b + 1)


@intrinsic.method("Random", "choice")
def random_item(source, seq):
    if not len(seq):
        raise IndexError
    return seq[_below(source, len(seq))]


@intrinsic.method("Random", "shuffle")
def shuffle(source, x):
    for last in range(len(x) - 1, 0, -1):
        other = _below(source, last + 1)
        x[last], x[other] = x[other], x[last]


def _distinct_positions(source, size, count):
    """CPython keeps a list of those that are left, unless a set of those taken would be smaller."""
    if not 0 <= count <= size:
        raise ValueError
    taken = []
    if intrinsic.is_unseeded(source):
        for left in range(size, size - count, -1):
            at = intrinsic.pick(left)
            for earlier in sorted(taken):
                at += earlier <= at
            taken.append(at)
        return taken
    room = 0 if count <= 5 else 4 ** (((3 * count).bit_length() + 1) // 2)
    if size <= 21 + room:
        left = list(range(size))
        for last in range(size - 1, size - 1 - count, -1):
            at = _below(source, last + 1)
            taken.append(left[at])
            left[at] = left[last]
    while len(taken) < count:
        at = _below(source, size)
        if at not in taken:
            taken.append(at)
    return taken


@intrinsic.method("Random", "sample")
def random_sample(source, population, k, *, counts=None):
    # Only a sequence can be sliced, and only a sequence is sampled.
    items = population[:] if not isinstance(population, collections.deque) else list(population)
    if counts is None:
        return [items[at] for at in _distinct_positions(source, len(items), k)]
    ends = [operator.index(end) for end in itertools.accumulate(counts)]
    if len(ends) != len(items):
        raise ValueError
    # Versions differ on a total of 0.
    intrinsic.known_if(len(ends) > 0 and ends[-1] != 0)
    positions = _distinct_positions(source, ends.pop(), k)
    return [items[bisect.bisect(ends, at)] for at in positions]


@intrinsic.method("Random", "choices")
def random_items(source, population, weights=None, *, cum_weights=None, k=1):
    size = len(population)
    if weights is None and cum_weights is None:
        if intrinsic.is_unseeded(source):
            return [choose(population) for _ in range(k)]
        return [population[math.floor(source.random() * size)] for _ in range(k)]
    if weights is not None and cum_weights is not None:
        raise TypeError
    ends = list(itertools.accumulate(weights)) if cum_weights is None else list(cum_weights)
    if len(ends) != size:
        raise ValueError
    if intrinsic.is_unseeded(source):
        if ends[-1] <= 0:
            raise ValueError
        likely = [population[at] for at in range(size) if (ends[at - 1] if at else 0) < ends[at]]
        return [choose(likely) for _ in range(k)]
    total = ends[-1] + 0.0
    if total <= 0.0 or not math.isfinite(total):
        raise ValueError
    return [population[bisect.bisect(ends, source.random() * total, 0, size - 1)] for _ in range(k)]


@intrinsic.function("random.random")
def any_fraction():
    return random.Random().random()


@intrinsic.function("random.uniform")
def any_between(a, b):
    return random.Random().uniform(a, b)


@intrinsic.function("random.getrandbits")
def any_bits(k, /):
    return random.Random().getrandbits(k)


@intrinsic.function("random.randrange")
def any_in_range(start, stop=None, step=1):
    return random.Random().randrange(start, stop, step)


@intrinsic.function("random.randint")
def any_int(a, b):
    return random.Random().randint(a, b)


@intrinsic.function("random.choice")
def any_item(seq):
    return choose(seq)


@intrinsic.function("random.shuffle")
def any_order(x):
    random.Random().shuffle(x)


@intrinsic.function("random.sample")
def any_sample(population, k, *, counts=None):
    return random.Random().sample(population, k, counts=counts)


@intrinsic.function("random.choices")
def any_items(population, weights=None, *, cum_weights=None, k=1):
    return random.Random().choices(population, weights, cum_weights=cum_weights, k=k)
