"""Looking into a model's values, whatever their types.

Every walk over a live value goes by `named_parts` and `contents`: a new kind is taught to those.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import Enum
from operator import attrgetter
from random import Random
from types import FunctionType
from typing import Any, cast

from .._documents import Count, Document
from .._portable import attributes, is_frozen, is_itself_only, is_numpy
from .._screens.pictures import Screen, Sprite
from .copies import copied

_SCALARS = frozenset({int, bool, str, float, type(None)})
_PLAIN = _SCALARS | {tuple, list, dict, set, frozenset, Screen, Sprite}
# Each load of a model has classes of its own.
_MOST_KINDS = 2000


@dataclass(frozen=True)
class Again:
    """Stands for an object that a value holds once more: the how-manieth that it holds."""

    kind: str
    number: int

    def __repr__(self) -> str:
        return f"<{self.kind} number {self.number} again>"


class Seen(dict[int, int]):
    """The objects that a walk has met. Instances can form a circle, so each is entered once."""

    def again(self, value: object) -> Again | None:
        if type(value) in _PLAIN or not _is_object(value):
            return None
        if id(value) in self:
            return Again(type(value).__name__, self[id(value)])
        self[id(value)] = len(self) + 1
        return None


def _is_object(value: object) -> bool:
    is_value = is_frozen(value) and not is_itself_only(value)
    return not (is_value or isinstance(value, tuple)) and named_parts(value) is not None


def named_parts(value: object) -> dict[str, Any] | None:
    """The attributes of an instance of the user's. A picture counts as one value."""
    return None if type(value) in _PLAIN else attributes(value)


def contents(value: Any) -> Iterable[Any] | None:
    """What a value directly holds: its fields, its items, or a mapping's pairs."""
    if (parts := named_parts(value)) is not None:
        return parts.values()
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, Random):
        return value.getstate()
    if getattr(value, "ndim", None) == 0:
        return None if is_hashable(value) else [value.item()]
    if isinstance(value, Collection) and not isinstance(value, str | bytes | range):
        return value.tolist() if hasattr(value, "tolist") else value
    return None


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


class _Kinds(dict[type, Callable[[Any], Iterable[Any]] | bool]):
    """What is known of a class from its first value, since the walks ask for every value.

    True for one that has no parts, and False for one that may change. For any other, the function
    that gives the parts of a value.
    """

    def of(self, value: Any) -> Callable[[Any], Iterable[Any]] | bool:
        if (kind := type(value)) in self:
            return self[kind]
        found: Callable[[Any], Iterable[Any]] | bool = False
        if kind in _SCALARS or isinstance(value, Enum):
            found = True
        elif kind in (tuple, frozenset) or (isinstance(value, tuple) and hasattr(kind, "_fields")):
            found = iter
        elif kind.__hash__ is not None and is_frozen(value) and not is_itself_only(value):
            names = [one.name for one in fields(value)]
            if len(names) > 1 and list(attributes(value) or ()) == names:
                found = attrgetter(*names) if all(one.init for one in fields(value)) else False
        if len(self) > _MOST_KINDS:
            self.clear()
        self[kind] = found
        return found


_kinds = _Kinds()


def is_settled(value: object) -> bool:
    """Whether nothing in it can change, or is compared by identity."""
    waiting: list[Any] = [value]
    for one in waiting:
        if (known := _kinds.get(kind := type(one)) or _kinds.of(one)) is True:
            continue
        if known:
            waiting += () if kind is tuple and _SCALARS.issuperset(map(type, one)) else known(one)
        elif isinstance(one, type | FunctionType):
            continue
        elif isinstance(one, tuple | frozenset):
            waiting += one
        elif kind.__hash__ is None or is_itself_only(one):
            return False
        elif parts := attributes(one):
            if not is_frozen(one):
                return False
            waiting += parts.values()
    return True


def apart(value: Any) -> Any:
    """The value, with no object in common with any other."""
    return value if is_settled(value) else copied(value)


def snapshot(value: object) -> Hashable:
    """A key that is equal for equal values, and that stays as it is when the value is changed."""
    return _key(value, Seen(), is_settled)


def are_equal(left: Any, right: Any) -> bool:
    """As a world is compared with a reading."""
    # NumPy's arrays have no truth value, a circle has no end, and a plain class has no `==`.
    with suppress(ValueError, RecursionError):
        if left == right:
            return True
    if _kinds.of(left) is True and _kinds.of(right) is True:
        return False
    return snapshot(left) == snapshot(right)


def by_fields(value: object) -> Hashable:
    """Like `snapshot`, but deaf to a class's own `==`, which may overlook a field."""
    return _key(value, Seen(), lambda _: False)


def _key(value: Any, seen: Seen, is_own_key: Callable[[object], bool]) -> Hashable:
    kind = cast(Hashable, type(value))
    if (known := _kinds.get(type(value)) or _kinds.of(value)) is True or is_own_key(value):
        return cast(Hashable, value)
    if kind in (list, tuple) and _SCALARS.issuperset(map(type, value)):
        return kind, tuple(value)
    if known:
        each = [
            one if _kinds.get(type(one)) is True else _key(one, seen, is_own_key)
            for one in known(value)
        ]
        return frozenset(each) if kind is frozenset else (kind, tuple(each))
    if is_numpy(value) and value.ndim and value.dtype.kind in "biu" and value.dtype != "uint64":
        return kind, value.shape, value.astype("int64").tobytes()
    if again := seen.again(value):
        return again
    if (held := contents(value)) is None:
        return value if is_hashable(value) else (kind, repr(value))
    if _is_object(value):
        held = sorted(attributes(value).items())  # type: ignore[union-attr]
    keys = (_key(one, seen, is_own_key) for one in held)
    if isinstance(value, set | frozenset):
        return frozenset(keys)
    return "mapping" if isinstance(value, Mapping) else kind, tuple(keys)


class Size(Document):
    """How much a value holds: its pictures' pixels, and its other numbers, strings and tags."""

    values: Count = 0
    pixels: Count = 0


def size_of(value: object) -> Size:
    values, pixels, waiting, seen = 0, 0, [value], Seen()
    while waiting:
        item = waiting.pop()
        if isinstance(item, Screen | Sprite):
            pixels += item.width * item.height
        elif not seen.again(item) and (held := contents(item)) is not None:
            waiting.extend(held)
        elif item is not None:
            values += 1
    return Size(values, pixels)
