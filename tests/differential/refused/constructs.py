"""Python that is not offered, or whose result no single Lean value could give."""

import math


def _halved(a):
    return a // 2


def context_manager(path: str) -> int:
    with open(path):  # refused: with
        return 0


def evaluates(text: str) -> int:
    return eval(text)  # refused: not known to leave


def address(xs: list[int]) -> int:
    return id(xs)  # refused: `id`


def hashed(text: str) -> int:
    return hash(text)  # refused: hash


def identity_of_integers(a: int, b: int) -> bool:
    return a is b  # refused: `is`


def identity_of_lists(xs: list[int]) -> bool:
    return tuple(xs) is tuple(xs)  # refused: `is`


def complex_number(a: int) -> bool:
    return a * 1j == 0  # refused: a value of type complex


def byte_string(a: int) -> int:
    return b"abc"[a]  # refused: a value of type bytes


def depends_on_the_c_library(x: float) -> float:
    return math.gamma(x)  # refused: gamma


def fractional_power(x: float) -> float:
    return "%.3d" % x  # refused: `%.3d`


def float_as_text(x: float) -> str:
    return str(x).format(x)  # refused: a template that is computed


def float_as_index(xs: list[int], x: float) -> int:
    return xs[x]  # refused: this needs int, not float


def text_plus_number(s: str, n: int) -> str:
    return s + n  # refused: `+` is not translated for str and int


def list_plus_tuple(xs: list[int], ys: tuple[int, ...]) -> int:
    return len(xs + ys)  # refused: for list[int] and tuple[int, ...]


def list_ordered_against_tuple(xs: list[int], ys: tuple[int, ...]) -> bool:
    return xs < ys  # refused: have no order


def list_in_a_set(xs: list[int]) -> int:
    return len({xs})  # refused: cannot be hashed


def list_as_a_key(xs: list[int]) -> int:
    return len({xs: 1})  # refused: cannot be hashed


def wrong_number_of_arguments(n: int) -> int:
    return _halved(n, n)  # refused: too many positional arguments


def values_are_no_set(d: dict[int, int]) -> bool:
    return d.values() == {1}  # refused: values of type view[int] cannot be compared


def set_of_rows(rows: list[set[int]]) -> set[int]:
    return set(*rows)  # refused: `*` in this place
