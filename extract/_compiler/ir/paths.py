"""Paths into a value, which name the objects inside it.

A path follows the Lean form: all items of a list share one step, a long tuple is nested pairs, and
the alternatives of a union stand where the union does.
"""

from collections.abc import Callable, Iterator
from typing import Final

from ... import _types as t
from ..._types import Type
from ..lattice import is_lazy, is_object

Path = tuple[str | int, ...]
# A class, its field, and how many containers lie between that and a place. Outside classes, None.
Slot = tuple[t.Record | None, str, int]
Widen = Callable[[t.Record, str, Type], None]

# Containers can hold their own kind, so slots must end somewhere.
_DEEPEST = 8
ITEM: Final = "[]"
# Not a part: it stands for the containers that an iterator has yet to read.
READS: Final = "<reads>"


def leads_to(start: Path, path: Path) -> bool:
    return path[: len(start)] == start


def reachable(type_: Type, start: Path = ()) -> Iterator[tuple[Path, Type]]:
    yield start, type_
    for step, part in zip(type_.steps(), t.parts(type_), strict=True):
        if not isinstance(part, t.Basic):
            yield from reachable(part, start + step)


def objects(type_: Type) -> tuple[Path, ...]:
    """Where a value has mutable objects, and where it has iterators that read such."""
    found: dict[Path, None] = {}
    for path, inner in reachable(type_):
        if is_object(inner):
            found[path] = None
        if is_lazy(inner):
            found[*path, READS] = None
    return tuple(found)


def slots(root: Type) -> Iterator[tuple[t.Pool | None, Path, Slot, Type]]:
    """Each object that is a part of the value, or of an entry of a table that the value reaches."""
    seen: set[tuple[t.Pool, Slot]] = set()
    pending: list[tuple[t.Pool | None, Path, Slot, Type]] = [(None, (), (None, "", 0), root)]
    for pool, path, slot, type_ in pending:
        if is_object(type_):
            yield pool, path, slot, type_
        whole, home, start = type_, pool, path
        if isinstance(type_, t.Ref) and (type_.pool.root, slot) not in seen:
            seen.add((home := type_.pool.root, slot))
            whole, start = type_.content, (ITEM,)
        for number, (step, part) in enumerate(zip(whole.steps(), t.parts(whole), strict=True)):
            inner: Slot = (*slot[:2], min(slot[2] + bool(step), _DEEPEST))
            if isinstance(whole, t.Record):
                inner = (
                    (None, "", 0) if whole.is_mapping else (whole, list(whole.fields)[number], 0)
                )
            pending.append((home, start + step, inner, part))


def changed_at(type_: Type, path: Path, change: Callable[[Type], Type], widen: Widen) -> Type:
    """The type with `change` applied to each object at the path. A class changes by `widen`."""
    if not path and is_object(type_):
        return change(type_)
    parts = tuple(
        changed_at(part, path[len(step) :], change, widen) if leads_to(step, path) else part
        for step, part in zip(type_.steps(), t.parts(type_), strict=True)
    )
    if isinstance(type_, t.Record):
        for (name, old), new in list(zip(type_.fields.items(), parts, strict=True)):
            if new != old:
                widen(type_, name, new)
    return type_ if parts == t.parts(type_) else t.with_parts(type_, parts)
