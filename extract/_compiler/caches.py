"""When a cache is transparent: no two arguments that differ may be equal as its keys."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from .. import _types as t
from .._types import Type

_NUMBERS = (t.INT, t.BOOL, t.FLOAT, t.FRACTION, t.NUMBER)


def confusable(calls: Sequence[Sequence[Type]], *, is_typed: bool) -> tuple[Type, Type] | None:
    """Two types that one function's cache could take for each other."""
    for first, second in combinations_with_replacement(calls, 2):
        for one, other in zip(first, second, strict=False):
            for pair in _confusions(one, other, is_typed):
                return pair
    return None


def _alternatives(type_: Type) -> list[Type]:
    if isinstance(type_, t.Union | t.Optional):
        return [one for part in t.parts(type_) for one in _alternatives(part)]
    return [type_]


def _class(type_: Type) -> tuple[object, object]:
    """What its values compare as, and their class."""
    match type_:
        case t.Record(is_tuple=True):
            return tuple, type_
        case t.Tuple() | t.Sequence(kind="tuple"):
            return tuple, tuple
        case t.Enum(mixin=t.Basic() as mixin):
            return _class(mixin)[0], type_
        case t.Set():
            return frozenset, frozenset
        case t.Bounded():
            return int, t.INT
        case t.Choice():
            return t.STR, t.STR
    return int if type_ in _NUMBERS else type_, type_


def _confusions(first: Type, second: Type, is_typed: bool = False) -> Iterator[tuple[Type, Type]]:
    for one, other in product(_alternatives(first), _alternatives(second)):
        (family, own), (others_family, others) = _class(one), _class(other)
        if family != others_family:
            continue
        mine, theirs = t.parts(one), t.parts(other)
        is_fixed = all(isinstance(side, t.Tuple | t.Record) for side in (one, other))
        if is_fixed and len(mine) != len(theirs):
            continue
        if own != others and not is_typed:
            yield one, other
        elif own == others:
            for pair in zip(mine, theirs, strict=True) if is_fixed else product(mine, theirs):
                yield from _confusions(*pair)
