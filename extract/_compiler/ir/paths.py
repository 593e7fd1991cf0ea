"""Paths into a value, which name the objects inside it.

A path follows the Lean form: all items of a list share one step, a long tuple is nested pairs, and
the alternatives of a union stand where the union does.
"""

from collections.abc import Callable, Iterator
from typing import Final

from ... import _types as t
from ..._types import Type
from ..lattice import is_lazy

Path = tuple[str | int, ...]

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
        if inner.is_mutable:
            found[path] = None
        if is_lazy(inner):
            found[*path, READS] = None
    return tuple(found)


def changed_at(type_: Type, path: Path, change: Callable[[Type], Type]) -> Type:
    """The type with `change` applied to each mutable object at the path."""
    if not path and type_.is_mutable:
        return change(type_)
    parts = tuple(
        changed_at(part, path[len(step) :], change) if leads_to(step, path) else part
        for step, part in zip(type_.steps(), t.parts(type_), strict=True)
    )
    return type_ if parts == t.parts(type_) else t.with_parts(type_, parts)
