"""Module-level names whose value at the time of a call cannot be read off one definition."""

import functools
import math
import os
import random

REBOUND = 1
REBOUND = 2

INCREASED = 1
INCREASED += 1

APPENDED = [1]
APPENDED.append(2)

ASSIGNED = {0: 1}
ASSIGNED[0] = 2

FILLED = []
for _n in range(3):
    FILLED.append(_n)

COUNTER = 0
REGISTRY = [0]
ALIASED = [0]
_ALIAS = ALIASED
_ALIAS.append(1)  # refused: changes `ALIASED`
PASSED = [2, 1]
random.shuffle(PASSED)  # refused: leave `PASSED`

if os.sep == "/":  # refused: `os.sep`
    CONDITIONAL = 1
else:
    CONDITIONAL = 2

FROM_OUTSIDE = len(os.environ)  # refused: `os.environ`

math.gcd = lambda a, b: 0  # refused: changes `math.gcd`


def _tick():
    global COUNTER
    COUNTER += 1


def _register(n):
    REGISTRY.append(n)  # refused: changes `REGISTRY`


def _replaced(n):
    return n


_replaced = lambda n: -n


def _negated(function):
    return lambda n: -function(n)


@_negated  # refused: this decorator
def _decorated(n):
    return n


@functools.singledispatch  # refused: this decorator
def _dispatched(n):
    return n


def rebound() -> int:
    return REBOUND


def increased() -> int:
    return INCREASED


def appended() -> int:
    return len(APPENDED)


def assigned() -> int:
    return ASSIGNED[0]


def filled() -> int:
    return len(FILLED)


def changed_by_global() -> int:
    return COUNTER  # refused: bound again


def changed_by_a_function() -> int:
    return len(REGISTRY)


def changed_through_an_alias() -> int:
    return len(ALIASED)


def changed_by_a_library() -> int:
    return PASSED[0]


def conditional() -> int:
    return CONDITIONAL


def from_outside() -> int:
    return FROM_OUTSIDE


def patched_library(a: int) -> int:
    return math.gcd(a, 4)


def replaced_function(n: int) -> int:
    return _replaced(n)  # refused: bound again


def decorated(n: int) -> int:
    return _decorated(n)


def dispatched(n: int) -> int:
    return _dispatched(n)


def chance(n: int) -> int:
    return random.randrange(n)  # refused: makes a choice


def undefined(n: int) -> int:
    return n + MISSING  # refused: `MISSING` is not defined
