"""A model's values in the Informal Trace Format. `_runner/typed_json.py` reads them back."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from .._portable import is_numpy
from .._recordings.actions import as_python
from .._runner.values import Seen, named_parts

UNIT: dict[str, Any] = {"#tup": []}


def variant(tag: str, value: Any = UNIT) -> dict[str, Any]:
    return {"tag": tag, "value": value}


def members(kind: Any) -> list[Any]:
    """Of a union; or else the annotation alone, without its notes."""
    if get_origin(kind) is None and hasattr(kind, "__value__"):
        return members(kind.__value__)
    if get_origin(kind) in (Union, UnionType):
        return [inner for member in get_args(kind) for inner in members(member)]
    return members(get_args(kind)[0]) if get_origin(kind) is Annotated else [kind]


def _hints(kind: Any) -> dict[str, Any]:
    with suppress(NameError, TypeError):
        return get_type_hints(kind, include_extras=True)
    return {}


hints_of: Callable[[Any], dict[str, Any]] = lru_cache(maxsize=256)(_hints)


def fields_of(value: Any, kind: Any = Any) -> dict[str, Any] | None:
    """Each field of an object, or each entry of a dict that stands for one. None for the rest."""
    return _fields(value, kind, Seen())


def _fields(value: Any, kind: Any, seen: Seen) -> dict[str, Any] | None:
    if (parts := named_parts(value)) is not None:
        hints = hints_of(type(value))
    elif isinstance(value, dict) and all(type(key) is str for key in value):
        parts, hints = value, hints_of(kind) if is_typeddict(kind) else {}
    else:
        return None
    return {name: _encoded(part, hints.get(name, Any), seen) for name, part in parts.items()}


def _encoded(value: Any, kind: Any, seen: Seen) -> Any:
    """The annotation tells where Quint would have an option, or another variant."""
    kinds = members(kind)
    others = [one for one in kinds if one is not NoneType]
    if value is None:
        return variant("None")
    if len(others) > 1 and isinstance(value, Enum):
        result = variant(spelling(value))
    elif len(others) > 1 and named_parts(value) is not None:
        result = variant(type(value).__name__, _plain(value, Any, seen) or UNIT)
    else:
        fitting = (one for one in others if get_origin(one) is type(value))
        result = _plain(value, next(fitting, others[0] if len(others) == 1 else Any), seen)
    return variant("Some", result) if len(others) < len(kinds) else result


def spelling(member: Enum) -> str:
    return member.value if type(member.value) is str else member.name


def _plain(value: Any, kind: Any, seen: Seen) -> Any:
    value = value.tolist() if is_numpy(value) else value
    match value:
        case Enum():
            return spelling(value)
        case bool() | str():
            return value
        case int():
            return {"#bigint": str(value)}
        case Fraction():
            return str(value)
    if named_parts(value) is not None or is_typeddict(kind):
        # An object that is met again is a copy, unless it lies within itself.
        if not (inside := Seen(seen)).again(value):
            return _fields(value, kind, inside)
    elif isinstance(value, Collection) and not isinstance(value, bytes):
        return _collection(value, get_args(kind), seen)
    return {"#unserializable": as_python(value)}


def _collection(value: Collection[Any], kinds: tuple[Any, ...], seen: Seen) -> Any:
    if isinstance(value, Mapping):
        left, right = kinds if len(kinds) == 2 else (Any, Any)
        pairs = value.items()
        return {"#map": [[_encoded(k, left, seen), _encoded(x, right, seen)] for k, x in pairs]}
    if isinstance(value, tuple) and ... not in kinds and len(kinds) == len(value) > 0:
        return {"#tup": [_encoded(x, kind, seen) for x, kind in zip(value, kinds, strict=True)]}
    items = [_encoded(item, kinds[0] if kinds else Any, seen) for item in value]
    return {"#set": sorted(items, key=json.dumps)} if isinstance(value, set | frozenset) else items
