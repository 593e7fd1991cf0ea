"""Builtins that the module has replaced by something that is not translated."""

from numpy import std as sum
from math import ldexp as max

for abs in (len,):
    pass


def imported(xs: list[int]) -> int:
    return sum(xs)  # refused: `numpy.std`


def imported_under_its_name(a: int) -> int:
    return max(a, 2)  # refused: `math.ldexp`


def bound_by_a_loop(a: int) -> int:
    return abs(a)  # refused: the way that `abs` is defined


def local_number(xs: list[int]) -> int:
    len = 3
    return len(xs)  # refused: int cannot be called like this


def assigned_later(xs: list[int]) -> int:
    n = min(xs)  # refused: used before it is assigned
    min = 0
    return n + min
