"""Builtins that the module has replaced by something that is not translated."""

from numpy import sum
from operator import pow as max

for abs in (len,):
    pass


def imported(xs: list[int]) -> int:
    return sum(xs)  # refused: ?


def imported_under_its_name(a: int) -> int:
    return max(a, 2)  # refused: ?


def bound_by_a_loop(a: int) -> int:
    return abs(a)  # refused: ?


def local_number(xs: list[int]) -> int:
    len = 3
    return len(xs)  # refused: ?


def assigned_later(xs: list[int]) -> int:
    n = min(xs)  # refused: ?
    min = 0
    return n + min
