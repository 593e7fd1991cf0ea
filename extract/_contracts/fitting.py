"""Portable values as the compiler's data."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from .._compiler import types as t
from .._compiler.types import Type
from .._compiler.values import Data, ValueMismatch, to_data, validated
from .portable import Instance, as_compared, shown

SEQUENCES: dict[str, type] = {"list": list, "tuple": tuple, "range": range, "deque": deque}


def fitted(value: Any, type_: Type, *, from_json: bool = False, widens: bool = False) -> Data:
    """Raises `ValueMismatch`. JSON has few kinds of values, so each may stand for several.

    A function can tell 3 from 3.0. So a whole number stands for a float only if `widens`, or in a
    field that its class declares so, where the translation has no room for an int.
    """
    return validated(_data(value, type_, from_json, widens), type_)


def loosened(annotation: Type) -> Iterator[Type]:
    """The annotation, and what it comes to where whole numbers are passed for its floats."""
    return (_with_floats_as(number, annotation) for number in (t.FLOAT, t.INT, t.NUMBER))


def _with_floats_as(number: Type, type_: Type) -> Type:
    inner = partial(_with_floats_as, number)
    match type_:
        case t.Sequence(item) | t.Set(item):
            return replace(type_, item=inner(item))
        case t.Tuple(items, is_list):
            return t.Tuple(tuple(map(inner, items)), is_list)
        case t.Dict(key, held):
            return t.Dict(key, inner(held))
        case t.Optional(held):
            return t.Optional(inner(held))
    return number if type_ == t.FLOAT else type_


def _data(value: Any, type_: Type, from_json: bool, widens: bool) -> Data:
    widens |= isinstance(type_, t.Record) and not type_.is_mapping

    def each(values: Any, types: Any) -> list[Data]:
        pairs = zip(values, types, strict=True)
        return [_data(part, inner, from_json, widens) for part, inner in pairs]

    def is_a(kind: type) -> bool:
        return isinstance(as_compared(value), list if from_json else kind)

    match type_:
        case t.Basic() if from_json:
            return to_data(_number(value, type_, widens), type_)
        case t.Basic() | t.Bounded() | t.Choice():
            return to_data(value, type_)
        case t.Optional(held):
            return None if value is None else each([value], [held])
        case t.Union(members):
            for converts in sorted({False, from_json}):
                for index, member in enumerate(members):
                    with suppress(ValueMismatch):
                        return [index, _data(value, member, converts, widens)]
        case t.Sequence(item, kind) if is_a(SEQUENCES.get(kind, type(None))):
            return each(as_compared(value), [item] * len(as_compared(value)))
        case t.Set(item, frozen) if is_a(frozenset if frozen else set):
            return each(value, [item] * len(value))
        case t.Tuple(items, is_list) if is_a(list if is_list else tuple):
            if len(as_compared(value)) == len(items):
                return each(as_compared(value), items)
        case t.Dict() if isinstance(value, dict):
            return [each(entry, t.parts(type_)) for entry in value.items()]
        case t.Record() | t.Enum() if isinstance(value, Instance):
            if value.class_name == type_.name and isinstance(type_, t.Enum):
                return value.content
            if value.class_name == type_.name and len(value.content) == len(t.parts(type_)):
                return each(value.content, t.parts(type_))
        case t.Record() if isinstance(value, dict) and (from_json or type_.is_mapping):
            if value.keys() == type_.fields.keys():
                return each([value[name] for name in type_.fields], t.parts(type_))
        case t.Record(is_tuple=True) if from_json:
            return _data(value, t.Tuple(t.parts(type_)), from_json, widens)
        case t.Enum(members=names) if from_json and value in names:
            return value
    raise ValueMismatch("", f"expected {type_}, found {shown(value):.60}")


def _number(value: Any, type_: Type, widens: bool) -> Any:
    with suppress(ValueError, OverflowError, ZeroDivisionError):
        if widens and type_ == t.FLOAT and type(value) is int and float(value) == value:
            return float(value)
        if type_ == t.FRACTION and type(value) in (int, float, str):
            return Fraction(str(value))
    return value
