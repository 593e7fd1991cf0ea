"""Portable values as the compiler's data."""

from collections import deque
from contextlib import suppress
from fractions import Fraction
from typing import Any

from .._compiler import types as t
from .._compiler.types import Type
from .._compiler.values import Data, ValueMismatch, to_data, validated
from .portable import Instance, as_compared, shown

SEQUENCES: dict[str, type] = {"list": list, "tuple": tuple, "range": range, "deque": deque}


def fitted(value: Any, type_: Type, *, from_json: bool = False) -> Data:
    """Raises `ValueMismatch`. JSON has few kinds of values, so each may stand for several."""
    return validated(_data(value, type_, from_json), type_)


def _data(value: Any, type_: Type, from_json: bool) -> Data:
    def each(values: Any, types: Any) -> list[Data]:
        return [_data(part, inner, from_json) for part, inner in zip(values, types, strict=True)]

    def is_a(kind: type) -> bool:
        return isinstance(as_compared(value), list if from_json else kind)

    match type_:
        case t.Basic() if from_json:
            return to_data(_number(value, type_), type_)
        case t.Basic() | t.Bounded() | t.Choice():
            return to_data(value, type_)
        case t.Optional(held):
            return None if value is None else each([value], [held])
        case t.Union(members):
            for converts in sorted({False, from_json}):
                for index, member in enumerate(members):
                    with suppress(ValueMismatch):
                        return [index, _data(value, member, converts)]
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
            return _data(value, t.Tuple(t.parts(type_)), from_json)
        case t.Enum(members=names) if from_json and value in names:
            return value
    raise ValueMismatch("", f"expected {type_}, found {shown(value):.60}")


def _number(value: Any, type_: Type) -> Any:
    with suppress(ValueError, OverflowError, ZeroDivisionError):
        if type_ == t.FLOAT and type(value) is int and float(value) == value:
            return float(value)
        if type_ == t.FRACTION and type(value) in (int, float, str):
            return Fraction(str(value))
    return value
