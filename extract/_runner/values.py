"""Looking into a model's values, whatever their types."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from .._screens.pictures import Screen, Sprite


def named_parts(value: object) -> dict[str, Any] | None:
    """The fields of a dataclass or a `NamedTuple`. A picture counts as one value."""
    if isinstance(value, Screen | Sprite | type):
        return None
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return None


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def snapshot(value: Any) -> Hashable:
    """A key that is equal for equal values, and that stays as it is when the value is changed."""
    if is_hashable(value):
        key: Hashable = value
        return key
    kind: object = type(value)
    if (parts := named_parts(value)) is not None:
        return kind, tuple(map(snapshot, parts.values()))
    if isinstance(value, Mapping):
        return dict, tuple((name, snapshot(item)) for name, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if hasattr(value, "tolist"):
        return kind, snapshot(value.tolist())
    if hasattr(value, "__iter__"):
        return kind, tuple(map(snapshot, value))
    return kind, repr(value)


def by_fields(value: Any) -> Hashable:
    """Like `snapshot`, but deaf to a class's own `==`, which may overlook a field."""
    if isinstance(value, int | str | None):
        return value
    kind: object = type(value)
    if isinstance(value, tuple | list):
        return kind, tuple(map(by_fields, value))
    if isinstance(value, set | frozenset):
        return frozenset(map(by_fields, value))
    if isinstance(value, Mapping):
        return dict, tuple(map(by_fields, value.items()))
    if (parts := named_parts(value)) is not None:
        return kind, tuple(map(by_fields, parts.values()))
    return snapshot(value)


@dataclass(frozen=True)
class Size:
    """How much a value holds: its pictures' pixels, and its other numbers, strings and tags."""

    values: int = 0
    pixels: int = 0


def size_of(value: object) -> Size:
    values, pixels, waiting = 0, 0, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Screen | Sprite):
            pixels += item.width * item.height
        elif (parts := named_parts(item)) is not None:
            waiting.extend(parts.values())
        elif isinstance(item, Mapping):
            waiting.extend(item.items())
        elif isinstance(item, tuple | list | set | frozenset):
            waiting.extend(item)
        elif item is not None:
            values += 1
    return Size(values, pixels)
