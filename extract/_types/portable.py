"""Values as they cross from the user's process to ours, which never imports the user's classes."""

import copy
import dataclasses
import enum
import random
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

_SCALARS = (type(None), bool, int, float, Fraction, str, range)


@dataclass(frozen=True, repr=False)
class Instance:
    """A dataclass or a NamedTuple with its fields, or an enum's member with its name."""

    class_name: str
    content: tuple[Any, ...] | str
    # What `==` takes it for, if it is also a tuple, a number or a string.
    base: Any = field(compare=False)
    text: str = field(compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False, eq=False)
class Opaque:
    """A value of a kind that is not translated."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Entries(dict[Any, Any]):
    """Those of a mapping that is no plain dict, such as a `Counter`."""


def shown(value: object) -> str:
    try:
        return repr(value)
    except Exception:  # Too many digits, too deep, or the user's own `__repr__`.
        return f"<{type(value).__name__} that cannot be printed>"


def portable(value: object) -> Any:
    """A deep copy that holds only built-in values, `Instance` and `Opaque`."""
    try:
        return _copied(value)
    except RecursionError:
        return Opaque(shown(value))


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind in (list, tuple, set, frozenset, deque):
        return kind(map(_copied, value))
    if kind is random.Random:
        return copy.copy(value)
    if isinstance(value, Mapping):
        entries = {_copied(key): _copied(held) for key, held in value.items()}
        return entries if kind is dict else Entries(entries)
    if isinstance(value, enum.Enum):
        base = value.value if isinstance(value, int | str) else None
        return Instance(kind.__name__, value.name, base, shown(value))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        items = _copied(tuple(value))
        return Instance(kind.__name__, items, items, shown(value))
    if dataclasses.is_dataclass(kind):
        fields = tuple(getattr(value, part.name) for part in dataclasses.fields(value))
        return Instance(kind.__name__, _copied(fields), None, shown(value))
    return Opaque(shown(value))


def is_aliased(values: Iterable[object]) -> bool:
    """Whether some mutable container can be reached twice."""
    seen, pending = set(), list(values)
    while pending:
        value = pending.pop()
        if isinstance(value, list | set | dict | deque | random.Random):
            if id(value) in seen:
                return True
            seen.add(id(value))
        if isinstance(value, list | tuple | dict | deque):
            pending += value.values() if isinstance(value, dict) else value
        elif dataclasses.is_dataclass(type(value)):
            pending += (getattr(value, part.name) for part in dataclasses.fields(type(value)))  # type: ignore[arg-type]
    return False


def as_compared(value: Any) -> Any:
    return value.base if isinstance(value, Instance) and value.base is not None else value


def equal(actual: Any, expected: Any, *, from_json: bool) -> bool:
    """Python's `==`. JSON has no tuples, so there a list stands for either."""
    actual, expected = as_compared(actual), as_compared(expected)
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        return (
            (from_json or type(actual) is type(expected))
            and len(actual) == len(expected)
            and all(equal(a, e, from_json=from_json) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(actual, dict) and isinstance(expected, dict):
        wanted = {as_compared(key): held for key, held in expected.items()}
        return len(actual) == len(wanted) and all(
            as_compared(key) in wanted
            and equal(held, wanted[as_compared(key)], from_json=from_json)
            for key, held in actual.items()
        )
    if isinstance(actual, set | frozenset) and isinstance(expected, set | frozenset):
        return set(map(as_compared, actual)) == set(map(as_compared, expected))
    return bool(actual == expected)


def class_name(value: object) -> str:
    return value.class_name if isinstance(value, Instance) else type(value).__name__
