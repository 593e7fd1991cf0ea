"""The values of an annotation, where they are few. The compiler is too slow to ask in a check."""

from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import product
from math import prod
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from .._vocabulary.bounds import Between
from .crashes import USER_ERRORS

MOST_VALUES: Final = 5000


class TooMany(Exception):
    """The message names the part that has too many values."""


def members_of(kind: Any) -> list[Any]:
    """Of a union; or else the annotation alone."""
    if get_origin(kind) is None and hasattr(kind, "__value__"):
        return members_of(kind.__value__)
    if get_origin(kind) in (Union, UnionType):
        return [inner for member in get_args(kind) for inner in members_of(member)]
    return [kind]


def every_value(kind: Any, name: str) -> list[Any]:
    found = [value for member in members_of(kind) for value in _of_member(member, name)]
    if len(found) > MOST_VALUES:
        raise TooMany(name)
    return found


def _of_member(kind: Any, name: str) -> list[Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        for bound in (one for one in arguments[1:] if isinstance(one, Between)):
            return list(range(bound.low, bound.high + 1)[: MOST_VALUES + 1])
        return every_value(arguments[0], name)
    if origin is Literal:
        return list(arguments)
    if origin is tuple and ... not in arguments:
        return _combinations([every_value(one, name) for one in arguments], name)
    if kind in (bool, NoneType):
        return [False, True] if kind is bool else [None]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(kind)
    if isinstance(kind, type) and (is_dataclass(kind) or hasattr(kind, "_fields")):
        return _instances(kind)
    raise TooMany(name)


def _instances(kind: Any) -> list[Any]:
    hints = get_type_hints(kind, include_extras=True)
    names = [one.name for one in fields(kind) if one.init] if is_dataclass(kind) else kind._fields
    try:
        columns = [every_value(hints[name], f"{kind.__name__}.{name}") for name in names]
    except RecursionError:
        raise TooMany(kind.__name__) from None
    made = []
    for values in _combinations(columns, kind.__name__):
        try:
            made.append(kind(**dict(zip(names, values, strict=True))))
        except USER_ERRORS:
            # The class itself says that there is no such value.
            continue
    return made


def _combinations(columns: list[list[Any]], name: str) -> list[Any]:
    if prod(map(len, columns)) > MOST_VALUES:
        raise TooMany(name)
    return list(product(*columns))
