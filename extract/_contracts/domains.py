"""The types that have few enough values to try them all."""

import itertools
import math
from collections.abc import Sequence

from .. import _types as t
from .._types import Type
from .._types.base import Data

MOST_EXHAUSTED = 2**16


def every_input(types: Sequence[Type]) -> list[Data] | None:
    """The data of all arguments of these types, the simplest first, unless there are too many."""
    columns = []
    for type_ in types:
        if (column := _every_value(type_)) is None:
            return None
        columns.append(column)
    if math.prod(map(len, columns)) > MOST_EXHAUSTED:
        return None
    return list(map(list, itertools.product(*columns)))


def _every_value(type_: Type) -> list[Data] | None:
    match type_:
        case t.NONE:
            return [None]
        case t.BOOL:
            return [False, True]
        case t.Bounded(low, high) if high - low < MOST_EXHAUSTED:
            return sorted(range(low, high + 1), key=lambda number: (abs(number), number < 0))
        case t.Enum(members=names) | t.Choice(names):
            return list(names)
        case t.Optional() if (present := every_input(t.parts(type_))) is not None:
            return [None, *present]
        case t.Tuple() | t.Record():
            return every_input(t.parts(type_))
    return None
