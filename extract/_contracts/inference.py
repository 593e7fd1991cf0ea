"""The type that holds all the values found at one place in the fixtures."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .. import _types as t
from .._compiler.lattice import join_all, require_key
from .._compiler.refusals import Refusal
from .._portable import Instance, is_numpy, shown
from .._types import Type

RECORD_NAME = "Object"
_SCALARS = {type(None): t.NONE, bool: t.BOOL, str: t.STR}
_NUMBERS = {int: t.INT, float: t.FLOAT, Fraction: t.FRACTION}
_LONGEST_FIXED = 12
_LONGEST_POINT = 4


class NoType(Exception):
    """These values have no type in common."""


@dataclass(frozen=True)
class Inference:
    """One way to read the values. Where the function is refused at one, another may do."""

    named_type: Callable[[str], Type]
    # Objects that have the same keys, with values of different types, are records.
    records: bool
    # Sequences of one length, with items of different types, have a type for each place.
    columns: bool
    _made: dict[object, t.Record] = field(default_factory=dict)

    def type_of(self, values: Sequence[Any]) -> Type:
        kinds: dict[object, list[Any]] = {}
        for value in values:
            kinds.setdefault(_kind(value), []).append(value)
        try:
            return join_all(map(self._of_one_kind, kinds.values()))
        except Refusal as refusal:
            raise NoType(refusal.cause) from None

    def _of_one_kind(self, values: list[Any]) -> Type:
        match first := values[0]:
            case None | bool() | str():
                return _SCALARS[type(first)]
            case int() | float() | Fraction():
                return join_all({_NUMBERS[type(value)] for value in values})
            case list() | tuple():
                return self._sequence(values)
            case range() | deque():
                kind: t.SequenceKind = "range" if isinstance(first, range) else "deque"
                if (maxlen := getattr(first, "maxlen", None)) is not None:
                    kind = t.Sequence.bounded_kind(maxlen)
                return t.Sequence(self._items(values), kind)
            case set() | frozenset():
                require_key(item := self._items(values))
                return t.Set(item, isinstance(first, frozenset))
            case dict():
                return self._mapping(values)
            case Instance():
                return self.named_type(first.class_name)
            case _ if is_numpy(first):
                dtypes = frozenset(str(value.dtype) for value in values)
                ranks = frozenset(value.ndim for value in values)
                if isinstance(first, Hashable):
                    return t.Scalar(dtypes)
                if 0 not in ranks:
                    return t.Array(ranks, dtypes)
        raise NoType(f"{shown(first):.60} is not a value that is translated")

    def _items(self, values: list[Any]) -> Type:
        return self.type_of([item for value in values for item in value])

    def _sequence(self, values: list[Any]) -> Type:
        is_list = isinstance(values[0], list)
        lengths = set(map(len, values))
        varying = t.Sequence(self._items(values), "list" if is_list else "tuple")
        if not self.columns or len(lengths) > 1 or not 2 <= min(lengths) <= _LONGEST_FIXED:
            return varying
        # A short tuple is a point or a pair, whatever it holds.
        is_point = not is_list and min(lengths) <= _LONGEST_POINT
        if not (is_point or _has_mixed_items(varying)):
            return varying
        columns = tuple(map(self.type_of, zip(*values, strict=True)))
        return t.Tuple(columns, is_list) if is_point or len(set(columns)) > 1 else varying

    def _mapping(self, values: list[dict[Any, Any]]) -> Type:
        require_key(key_type := self._items(values))
        keys = values[0].keys()
        if key_type != t.STR or any(value.keys() != keys for value in values):
            return t.Dict(key_type, self._items([value.values() for value in values]))
        # Each key is a place of its own, so a count beside a rate stays whole.
        fields = {key: self.type_of([value[key] for value in values]) for key in keys}
        if not self.records or len(set(fields.values())) == 1:
            return t.Dict(key_type, join_all(fields.values()))
        record = t.Record(RECORD_NAME, t.Origin("", 0), fields, is_mapping=True)
        return self._made.setdefault(tuple(fields.items()), record)


def _kind(value: Any) -> object:
    if isinstance(value, Instance):
        return value.class_name
    return float if type(value) in _NUMBERS else type(value)


def is_mixed(type_: Type) -> bool:
    return any(isinstance(inner, t.Union) or inner == t.NUMBER for inner in t.within(type_))


def _has_mixed_items(type_: Type) -> bool:
    """What is mixed within a row's own places, or a dict, is no reason to fix the rows' number."""
    while isinstance(type_, t.Sequence | t.Optional):
        (type_,) = t.parts(type_)
    return isinstance(type_, t.Union) or type_ == t.NUMBER
