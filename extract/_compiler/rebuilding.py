"""From canonical data back to Python values: the inverse of `values.to_data`."""

from collections import deque
from collections.abc import Callable
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from .. import _modelling
from . import types as t
from .values import picture

# Given `origin.path` and `name`, the class that a record or an enum was read from.
FindClass = Callable[[str, str], Any]


def rebuilt(data: Any, type_: t.Type, find_class: FindClass) -> Any:
    """A new Python value, which shares nothing mutable with `data` or with an earlier result."""

    def part(inner: Any, inner_type: t.Type) -> Any:
        return rebuilt(inner, inner_type, find_class)

    match type_:
        case t.FLOAT | t.NUMBER if isinstance(data, str):
            return float.fromhex(data)
        case t.FRACTION | t.NUMBER if isinstance(data, list):
            return Fraction(*data)
        case t.SCREEN | t.SPRITE:
            return picture(data, type_)
        case t.Basic() | t.Bounded() | t.Choice():
            return data
        case t.Sequence(item, kind):
            return _SEQUENCES.get(kind, list)([part(x, item) for x in data])
        case t.Tuple(items, is_list):
            values = [part(x, item) for x, item in zip(data, items, strict=True)]
            return values if is_list else tuple(values)
        case t.Set(item, frozen):
            return (frozenset if frozen else set)(part(x, item) for x in data)
        case t.Dict(key, value):
            return {part(k, key): part(v, value) for k, v in data}
        case t.Optional(value):
            return None if data is None else part(data[0], value)
        case t.Union(members):
            return part(data[1], members[data[0]])
        case t.Enum():
            return _class_of(type_, find_class)[data]
        case t.Record():
            pairs = zip(type_.fields.items(), data, strict=True)
            fields = {name: part(x, field) for (name, field), x in pairs}
            if type_.is_mapping:
                return MappingProxyType(fields)
            return _class_of(type_, find_class)(**fields)
    raise TypeError(f"cannot rebuild a value of type {type_}")


def _class_of(type_: t.Record | t.Enum, find_class: FindClass) -> Any:
    folder, _, file = type_.origin.path.rpartition("/")
    if folder.endswith("extract/_modelling"):
        return getattr(getattr(_modelling, file.removesuffix(".py")), type_.name)
    return find_class(type_.origin.path, type_.name)


def _range(items: list[int]) -> range:
    step = items[1] - items[0] if len(items) > 1 else 1
    return range(items[0], items[-1] + step, step) if items else range(0)


_SEQUENCES: dict[t.SequenceKind, Callable[[list[Any]], Any]] = {
    "list": list,
    "tuple": tuple,
    "range": _range,
    "deque": deque,
}
