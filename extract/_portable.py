"""Values as they cross from the user's process to ours, which never imports the user's classes."""

import copy
import dataclasses
import enum
import inspect
import random
import sys
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

_SCALARS = (type(None), bool, int, float, Fraction, str, range)
# Stands for an attribute that an object does not have.
ABSENT: Any = object()
_WRITTEN_IN_PYTHON = 1 << 9


@dataclass(unsafe_hash=True, repr=False)
class Instance:
    """A value of a user's class."""

    class_name: str
    # What tells it from others: its fields, a member's name, or a token for its identity.
    content: tuple[Any, ...] | str
    # What `==` takes it for, if it is also a tuple, a number or a string.
    base: Any = field(compare=False)
    text: str = field(compare=False)
    attributes: dict[str, Any] | None = field(default=None, compare=False)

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
        return _copied(value, {})
    except RecursionError:
        return Opaque(shown(value))


def attributes(value: Any) -> dict[str, Any] | None:
    """All that an instance of a class holds. None for a value that is more than its attributes."""
    kind: Any = type(value)
    if kind is Instance:
        return cast(Instance, value).attributes
    if (declared := _declared(kind)) is None:
        return None
    # What else a frozen one holds is a cache.
    names = declared if is_frozen(value) else (*declared, *getattr(value, "__dict__", ()))
    return {name: held for name in names if (held := getattr(value, name, ABSENT)) is not ABSENT}


@lru_cache(maxsize=256)
def _declared(kind: Any) -> tuple[str, ...] | None:
    """The fields and slots of a class that is the user's through and through."""
    if issubclass(kind, tuple):
        return getattr(kind, "_fields", None)
    for base in kind.__mro__[:-1] or [kind]:
        is_standard = base.__module__.partition(".")[0] in sys.stdlib_module_names
        is_foreign = is_standard and base.__module__ not in ("abc", "typing", "types")
        is_picture = base.__module__.startswith("extract._screens")
        if is_foreign or is_picture or not base.__flags__ & _WRITTEN_IN_PYTHON:
            return None
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    members = (pair for base in kind.__mro__ for pair in vars(base).items())
    slots = (name for name, member in members if inspect.ismemberdescriptor(member))
    return (*(one.name for one in fields), *slots)


def is_numpy(value: object) -> bool:
    """Whether it is an array or a scalar of NumPy's, which need not be imported to tell."""
    return type(value).__module__ == "numpy" and hasattr(value, "dtype")


def _base(value: Any) -> Any:
    """Of a view, the array that has its cells."""
    return value.base if is_numpy(value) and is_numpy(value.base) else value


def _copied(value: Any, made: dict[int, Any]) -> Any:
    def inner(part: Any) -> Any:
        return _copied(part, made)

    kind = type(value)
    if kind in _SCALARS:
        return value
    if id(value) in made:
        return made[id(value)]
    if kind is deque:
        return made.setdefault(id(value), deque(map(inner, value), value.maxlen))
    if kind in (list, tuple, set, frozenset):
        return made.setdefault(id(value), kind(map(inner, value)))
    if kind is random.Random or (is_numpy(value) and value.dtype.kind in "biu"):
        return made.setdefault(id(value), copy.copy(value))
    if isinstance(value, Mapping):
        entries = {inner(key): inner(held) for key, held in value.items()}
        return made.setdefault(id(value), entries if kind is dict else Entries(entries))
    if isinstance(value, enum.Enum):
        base = value.value if isinstance(value, int | str) else None
        return Instance(kind.__name__, value.name, base, shown(value))
    if (own := attributes(value)) is None:
        return Opaque(shown(value))
    twin = made[id(value)] = Instance(kind.__name__, str(id(value)), None, shown(value))
    twin.attributes = {name: inner(held) for name, held in own.items()}
    if not is_itself_only(value):
        twin.content = tuple(twin.attributes.values())
    twin.base = twin.content if isinstance(value, tuple) else None
    return twin


def is_aliased(values: Iterable[object]) -> bool:
    """Whether some object that can change can be reached twice."""
    seen, pending = set(), list(values)
    while pending:
        own = attributes(value := _base(pending.pop()))
        is_changing = own is not None and not isinstance(value, tuple) and not is_frozen(value)
        is_changing |= is_numpy(value) and value.ndim > 0
        if is_changing or isinstance(value, list | set | dict | deque | random.Random):
            if id(value) in seen:
                return True
            seen.add(id(value))
        if isinstance(value := value if own is None else own, list | tuple | dict | deque):
            pending += value.values() if isinstance(value, dict) else value
    return False


def is_itself_only(value: object) -> bool:
    """Whether its class leaves `==` to mean `is`."""
    return type(value).__eq__ is object.__eq__


def is_frozen(value: object) -> bool:
    return bool(getattr(getattr(value, "__dataclass_params__", None), "frozen", False))


def as_compared(value: Any) -> Any:
    return value.base if isinstance(value, Instance) and value.base is not None else value


def equal(actual: Any, expected: Any, *, from_json: bool) -> bool:
    """Python's `==`. JSON has no tuples, so there a list stands for either."""
    actual, expected = as_compared(actual), as_compared(expected)
    actual, expected = (one.tolist() if is_numpy(one) else one for one in (actual, expected))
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
