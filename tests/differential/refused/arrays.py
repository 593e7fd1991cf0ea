"""NumPy: aliasing that cannot be made exact, floats, and what differs from Python's own values."""

import copy
from dataclasses import dataclass

import numpy as np

from extract import Screen

TABLE = np.zeros((2, 2), int)


@dataclass
class Pair:
    first: np.ndarray
    second: np.ndarray


@dataclass(frozen=True)
class Framed:
    screen: Screen


def _top(a):
    return a[:1]


def reshaped_may_be_a_view(n: int):
    a = np.arange(4)
    a.reshape(2, 2)[0, 0] = n  # refused: something else refers to it
    return a


def returned_view(n: int):
    a = np.eye(2, dtype=int)
    top = _top(a)
    a[0, 0] = n  # refused: something else refers to it
    return top


def one_of_two_views(n: int):
    a = np.eye(2, dtype=int)
    line = a[0] if n else a[:, 0]
    line[1] = 5  # refused: something else refers to it
    return a


def overlapping_views_in_a_list(n: int):
    a = np.arange(4)
    halves = [a[:3], a[1:]]
    halves[0][1] = n  # refused: something else refers to it
    return halves[1][0]


def view_and_base_in_fields(n: int):
    a = np.arange(4)
    pair = Pair(a, a[1:])
    pair.first[1] = n  # refused: something else refers to it
    return pair.second[0]


def cast_may_be_the_same(a: np.ndarray):
    own = a.copy()
    own.astype(np.int8, copy=False)[0] = 1  # refused: something else refers to it
    return own


def view_of_an_argument(a: np.ndarray):
    a.T[0] = 1  # refused: changes an argument


def view_of_a_constant(n: int):
    np.flip(TABLE)[0] = n  # refused: changes


def diagonal_is_read_only(n: int):
    np.eye(2, dtype=int).diagonal()[0] = n  # refused: changes a constant


def default_dtype(n: int):
    return np.zeros(n)  # refused: floats


def halved(a: np.ndarray):
    return a / 2  # refused: floats


def equal_records(a: np.ndarray):
    return Pair(a, a) == Pair(a, a)  # refused: compares arrays


def among_arrays(a: np.ndarray):
    return a in [a + 1, a]  # refused: compares arrays


def against_none(a: np.ndarray):
    return a == None  # refused: each cell


def inverted_comparison(a: np.ndarray):
    return ~(a[0, 0] == 1)  # refused: boolean


def row_or_cell_as_a_key(a: np.ndarray):
    return {(a[0], 1): 2, (a.copy(), 2): 3}  # refused: hashed


def set_for_isin(a: np.ndarray):
    return np.isin(a, {1, 2})  # refused: set


def order_of_a_set(items: set[int]):
    return np.array(list(items))  # refused: order


def class_is_lost(a: np.ndarray, n: int):
    return isinstance(max(n, a.sum()), int)  # refused: class


def text_of_a_scalar(a: np.ndarray):
    return repr(a.sum())  # refused: text


def array_is_no_screen(a: np.ndarray):
    return Framed(a)  # refused: Screen


def into_an_output(a: np.ndarray):
    return np.add(a, 1, out=copy.copy(a))  # refused: do not fit
