"""The parts of a value, each with the way to put another in its place."""

import copy
import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from .. import _types as t
from .._portable import is_frozen
from .._runner.values import Seen, named_parts, snapshot

ABSENT: Final[Any] = object()
COLLECTIONS: Final = (tuple, list, set, frozenset, dict)

Put = Callable[[Any], Any]


@dataclass(frozen=True)
class Part:
    """`field` is as in `piece.x` or `pads[].x`. Plain items go by their collection's name.

    A collection is a part as well as its items are, and so is a record that might be None.
    """

    field: str
    value: Any
    # What stood here in the earlier value, or ABSENT.
    earlier: Any
    type: t.Type | None
    # Gives the whole value, with this part replaced.
    put: Put

    @property
    def has_changed(self) -> bool:
        """A compound part changes by its kind or size. Its own parts answer for the rest."""
        if type(self.value) is not type(self.earlier):
            return True
        if named_parts(self.value) is not None:
            return False
        if type(self.value) in COLLECTIONS:
            return len(self.value) != len(self.earlier)
        return snapshot(self.value) != snapshot(self.earlier)

    @property
    def held_type(self) -> t.Type | None:
        """The type of the value that is there, among those that may be."""
        type_ = getattr(self.type, "root", self.type)
        type_ = type_.value if isinstance(type_, t.Optional | t.Unset) else type_
        type_ = getattr(type_, "content", type_)
        if isinstance(type_, t.Union):
            name = type(self.value).__name__
            return next((member for member in type_.members if str(member) == name), None)
        return type_


def parts_of(value: Any, type_: t.Type | None, earlier: Any = ABSENT) -> Iterator[Part]:
    return _within(Part("", value, earlier, type_, lambda new: new), Seen())


def _within(whole: Part, seen: Seen) -> Iterator[Part]:
    if seen.again(whole.value):
        return
    fields, held = named_parts(whole.value), whole.held_type
    is_fixed = isinstance(held, t.Tuple) and type(whole.value) in (tuple, list)
    is_fixed |= isinstance(held, t.Record) and type(whole.value) is dict
    if (fields is None and not is_fixed) or isinstance(whole.type, t.Optional | t.Union):
        yield whole
    if fields is not None:
        inner = _fields(whole, fields)
    elif type(whole.value) is dict:
        inner = _entries(whole)
    elif type(whole.value) in COLLECTIONS:
        inner = _items(whole)
    else:
        return
    for part in inner:
        yield from _within(part, seen)


def _fields(whole: Part, fields: dict[str, Any]) -> Iterator[Part]:
    record, held = whole.value, whole.held_type
    types = held.fields if isinstance(held, t.Record) else {}
    is_alike = type(whole.earlier) is type(record)

    def put(name: str, new: Any) -> Any:
        if isinstance(record, tuple):
            return whole.put(type(record)(*(fields | {name: new}).values()))
        if is_frozen(record):
            return whole.put(dataclasses.replace(record, **{name: new}))
        object.__setattr__(changed := copy.copy(record), name, new)
        return whole.put(changed)

    for name, value in fields.items():
        earlier = getattr(whole.earlier, name, ABSENT) if is_alike else ABSENT
        field = f"{whole.field}.{name}" if whole.field else name
        yield Part(field, value, earlier, types.get(name), partial(put, name))


def _entries(whole: Part) -> Iterator[Part]:
    earlier = whole.earlier if type(whole.earlier) is dict else {}
    held = whole.held_type

    def put(key: Any, new: Any) -> Any:
        return whole.put(whole.value | {key: new})

    for key, value in whole.value.items():
        if isinstance(held, t.Record):
            is_bare = not whole.field and key.isidentifier()
            field, type_ = key if is_bare else f"{whole.field}[{key!r}]", held.fields.get(key)
        else:
            field = _item_field(whole, value)
            type_ = held.value if isinstance(held, t.Dict) else None
        yield Part(field, value, earlier.get(key, ABSENT), type_, partial(put, key))


def _items(whole: Part) -> Iterator[Part]:
    kind, held, items = type(whole.value), whole.held_type, items_of(whole.value)
    before = items_of(whole.earlier) if type(whole.earlier) is kind else []
    by_position = kind in (tuple, list) and len(before) == len(items)
    known = set() if by_position else set(map(snapshot, before))

    def put(index: int, new: Any) -> Any:
        return whole.put(kind([*items[:index], new, *items[index + 1 :]]))

    for index, item in enumerate(items):
        earlier = before[index] if by_position else item if snapshot(item) in known else ABSENT
        type_: t.Type | None
        if isinstance(held, t.Tuple) and len(held.items) == len(items):
            field, type_ = f"{whole.field}[{index}]", held.items[index]
        else:
            field, type_ = _item_field(whole, item), getattr(held, "entry", None)
        yield Part(field, item, earlier, type_, partial(put, index))


def _item_field(whole: Part, item: Any) -> str:
    is_plain = named_parts(item) is None and type(item) not in COLLECTIONS
    return whole.field if is_plain else f"{whole.field}[]"


def items_of(collection: Any) -> list[Any]:
    """In an order that is the same in every process. A dict's items are its pairs."""
    if isinstance(collection, set | frozenset):
        return sorted(collection, key=repr)
    return list(collection.items() if isinstance(collection, dict) else collection)


def is_in_range(value: Any, type_: t.Type | None) -> bool:
    if isinstance(type_, t.Bounded) and isinstance(value, int):
        return type_.low <= value <= type_.high
    return True
