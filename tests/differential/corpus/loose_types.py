"""Values whose types say less than their users know, as in games that keep state in dicts."""

from enum import Enum
from typing import cast

import numpy as np


class Side(Enum):
    LEFT = 3
    RIGHT = 4


class Piece:
    def __init__(self, x):
        self.x = x


def casts(n: int):
    entry = {"turn": n, "offset": (n, 1)}
    return cast(int, entry["turn"]) + cast("tuple[int, int]", entry["offset"])[1]


def underscored(side: Side):
    return side._value_, side._name_


def attribute_of_one_alternative(n: int):
    held = [Piece(n), n, (n, n)]
    return held[n % 3].x


def key_that_may_be_a_list(n: int):
    keys, table = [n, [n], 1], {1: 5}
    key = keys[n % 3]
    table[key] = 7
    return key in table, table[key]


def _is_other(piece, ignored: Piece | None = None):
    return piece is not ignored


def identity_against_a_default(n: int):
    pieces = [Piece(n), Piece(n)]
    return _is_other(pieces[n % 2]), _is_other(pieces[n % 2], pieces[0])


def roundings(n: int):
    return [str(float(f(n / 4))) for f in (np.ceil, np.floor)], int(np.ceil(n / 3))
