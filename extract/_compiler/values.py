"""Python values as JSON data, in the one form that each value of a type has.

Ints, bools, strings and `None` stand for themselves. A float is its hex text, a Fraction
`[numerator, denominator]`, a sequence, tuple or record a list, a set a sorted list, a dict a list
of pairs, an optional `null` or `[value]`, an enum or a Literal its name, a union `[index, value]`,
and a picture `[width, height, digits]`.
"""

import dataclasses
import enum
import numbers
from collections import deque
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from .._drawing.pictures import Screen, Sprite
from . import types as t
from .lattice import tags
from .types import Type

Data = Any
PICTURES: dict[Type, type[Screen] | type[Sprite]] = {t.SCREEN: Screen, t.SPRITE: Sprite}
# A part of a value that only running the source would give. It stays itself in the data.
UNKNOWN: Any = object()
_SEQUENCES: dict[str, Any] = {
    "list": list,
    "tuple": tuple,
    "range": range,
    "deque": deque,
}


class ValueMismatch(Exception):
    """A value is not of its declared type. `path` leads to it, as in `.boxes[2]`."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}" if self.path else self.cause


def _mismatch(value: object, type_: Type) -> ValueMismatch:
    return ValueMismatch("", f"expected {type_}, found {type(value).__name__} {value!r:.60}")


def _each(
    convert: Callable[[Any, Type], Data], values: list[Any], types: list[Type], whole: Type
) -> list[Data]:
    converted: list[Data] = []
    try:
        for value, type_ in zip(values, types, strict=True):
            converted.append(convert(value, type_))
    except ValueMismatch as mismatch:
        at = len(converted)
        step = f".{list(whole.fields)[at]}" if isinstance(whole, t.Record) else f"[{at}]"
        raise ValueMismatch(step + mismatch.path, mismatch.cause) from None
    return converted


def _is_class(value: object, type_: t.Record | t.Enum) -> bool:
    return type(value).__name__ == type_.name


def _is_member(value: Any, member: Type) -> bool:
    if isinstance(member, t.Record | t.Enum):
        return _is_class(value, member)
    if tags(member):
        return isinstance(value, tuple) and value[:1] == tags(member)
    try:
        to_data(value, member)
    except ValueMismatch:
        return False
    return True


def to_data(value: Any, type_: Type) -> Data:
    """The data of a Python value. NumPy's integers count as ints."""
    match type_:
        case _ if value is UNKNOWN:
            return UNKNOWN
        case t.Basic():
            return _basic_data(value, type_)
        case t.Record() if type_.is_mapping and isinstance(value, Mapping):
            return _each(to_data, [value[key] for key in type_.fields], [*t.parts(type_)], type_)
        case t.Record() if _is_class(value, type_):
            names = value._fields if type_.is_tuple else [f.name for f in dataclasses.fields(value)]
            if list(names) == list(type_.fields):
                fields = [getattr(value, name) for name in names]
                return _each(to_data, fields, [*t.parts(type_)], type_)
        case t.Sequence(item, kind) if type(value) is _SEQUENCES.get(kind):
            return _each(to_data, list(value), [item] * len(value), type_)
        case t.Tuple(items, is_list) if isinstance(value, list if is_list else tuple):
            if len(value) == len(items):
                return _each(to_data, list(value), list(items), type_)
        case t.Set(item, frozen) if isinstance(value, frozenset if frozen else set):
            return _in_order(_each(to_data, list(value), [item] * len(value), type_), item)
        case t.Dict(key, held) if type(value) is dict:
            entry: Type = t.Tuple((key, held))
            return _each(to_data, list(value.items()), [entry] * len(value), type_)
        case t.Optional(held):
            return None if value is None else [to_data(value, held)]
        case t.Bounded(low, high) if low <= (number := to_data(value, t.INT)) <= high:
            return number
        case t.Enum() if isinstance(value, enum.Enum) and _is_class(value, type_):
            if value.name in type_.members:
                return value.name
        case t.Choice(names) if type(value) is str and value in names:
            return value
        case t.Union(members):
            for index, member in enumerate(members):
                if _is_member(value, member):
                    return [index, to_data(value, member)]
    raise _mismatch(value, type_)


def _basic_data(value: Any, type_: t.Basic) -> Data:
    kind = type(value)
    exact = {t.INT: int, t.BOOL: bool, t.STR: str, t.NONE: type(None)}
    if exact.get(type_) is kind:
        return value
    if kind.__module__ == "numpy" and type_ in (t.INT, t.BOOL, t.FLOAT) and value.shape == ():
        return _basic_data(value.item(), type_)
    if type_ == t.NUMBER and isinstance(value, numbers.Integral):
        return _basic_data(value, t.INT)
    if type_ in (t.FLOAT, t.NUMBER) and kind is float:
        return value.hex()
    if type_ in (t.FRACTION, t.NUMBER) and kind is Fraction:
        return [value.numerator, value.denominator]
    if PICTURES.get(type_) is kind:
        return [value.width, value.height, value._cells.translate(_DIGITS).decode()]
    raise _mismatch(value, type_)


_DIGITS = bytes.maketrans(bytes(range(17)), b"0123456789abcdef.")
_CELLS = bytes.maketrans(b"0123456789abcdef.", bytes(range(17)))


def picture(data: Data, type_: Type) -> Screen | Sprite:
    width, height, digits = data
    return PICTURES[type_](width, height, digits.encode().translate(_CELLS))


def order_key(data: Data, type_: Type) -> Any:
    """Sorts data as the runtime's `cmp` sorts the Lean values."""
    match type_:
        case _ if data is UNKNOWN:
            return UNKNOWN
        case t.Sequence(item) | t.Set(item):
            return [order_key(part, item) for part in data]
        case t.Dict():
            return order_key(data, t.Sequence(t.Tuple(t.parts(type_))))
        case t.Tuple() | t.Record():
            return list(map(order_key, data, t.parts(type_)))
        case t.Optional(held):
            return [order_key(part, held) for part in data or ()]
        case t.Enum(members=names) | t.Choice(names):
            return names.index(data)
        case t.Union(members):
            member = members[data[0]]
            rank = is_outcome(member) if next_world(type_) else data[0]
            return [rank, order_key(data[1], member)]
    return Fraction(*data) if type_ == t.FRACTION else 0 if data is None else data


def is_outcome(type_: Type) -> bool:
    return isinstance(type_, t.Enum) and type_.origin.path == "extract/_modelling/outcomes.py"


def next_world(type_: Type) -> Type | None:
    """The `World` of `World | Outcome`, for which the runtime has a type of its own."""
    if isinstance(type_, t.Union) and len(type_.members) == 2:
        others = [member for member in type_.members if not is_outcome(member)]
        return others[0] if len(others) == 1 else None
    return None


def _in_order(items: list[Data], item: Type) -> list[Data]:
    return sorted(items, key=lambda data: order_key(data, item))


def _distinct(items: list[Data]) -> bool:
    return len(set(map(repr, items))) == len(items)


def validated(data: Data, type_: Type) -> Data:
    """Data from an untrusted file, in canonical form."""
    is_list = isinstance(data, list)
    match type_:
        case t.Sequence(item) if is_list:
            return _each(validated, data, [item] * len(data), type_)
        case t.Set(item) if _distinct(items := validated(data, t.Sequence(item))):
            return _in_order(items, item)
        case t.Dict():
            entries = validated(data, t.Sequence(t.Tuple(t.parts(type_))))
            if _distinct([key for key, _ in entries]):
                return entries
        case t.Tuple() | t.Record() if is_list and len(data) == len(t.parts(type_)):
            return _each(validated, data, [*t.parts(type_)], type_)
        case t.Optional(held):
            return None if data is None else validated(data, t.Tuple((held,)))
        case t.Enum(members=names) | t.Choice(names) if data in names:
            return data
        case t.Union(members) if is_list and len(data) == 2:
            index = validated(data[0], t.Bounded(0, len(members) - 1))
            return [index, validated(data[1], members[index])]
        case t.Bounded():
            return to_data(data, type_)
        case t.Basic():
            return _basic_data(_basic_value(data, type_), type_)
    raise _mismatch(data, type_)


def _basic_value(data: Data, type_: t.Basic) -> object:
    try:
        if type_ in (t.FLOAT, t.NUMBER) and isinstance(data, str):
            return float.fromhex(data)
        if type_ in (t.FRACTION, t.NUMBER) and isinstance(data, list):
            return Fraction(*validated(data, t.Tuple((t.INT, t.INT))))
    except (ValueError, OverflowError, ZeroDivisionError):
        raise _mismatch(data, type_) from None
    if type_ in PICTURES:
        width, height, digits = validated(data, t.Tuple((t.INT, t.INT, t.STR)))
        allowed = set("0123456789abcdef" + "." * (type_ == t.SPRITE))
        if min(width, height) >= 0 and len(digits) == width * height and set(digits) <= allowed:
            return picture(data, type_)
    return data
