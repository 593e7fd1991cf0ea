"""Keeps a game's play from depending on where its objects lie in memory, or on random names.

A world is copied from step to step, and stored for Lean. That changes every `id`, and can change
the order of a set. So in play a set is gone through in sorted order, as in Lean, and `id` of an
object is that object.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum
from types import SimpleNamespace
from typing import Any, Final
from uuid import UUID

from .._imports.orders import IN_ORDER, POPPED
from .._portable import attributes, is_itself_only

_IS_SETTING_UP = ContextVar("is_setting_up", default=False)


@contextmanager
def setting_up() -> Iterator[None]:
    """Sets keep CPython's order meanwhile, so that all comes out as on the real engine."""
    token = _IS_SETTING_UP.set(True)
    try:
        yield
    finally:
        _IS_SETTING_UP.reset(token)


@contextmanager
def naming(numbers: Iterator[int] | None = None) -> Iterator[None]:
    """The engine names an unnamed sprite at random. Here those of the set-up get these numbers, and
    all those of play one name, which a game that reads no name cannot tell."""

    def name() -> object:
        return UUID(int=next(numbers)) if numbers and _IS_SETTING_UP.get() else "unnamed sprite"

    engine = sys.modules["arcengine.sprites"].__dict__
    real, engine["uuid"] = engine["uuid"], SimpleNamespace(uuid4=name)
    try:
        yield
    finally:
        engine["uuid"] = real


def _rank(item: Any) -> Any:
    if isinstance(item, Enum):
        return list(type(item)).index(item)
    return tuple(map(_rank, item)) if isinstance(item, tuple) else item


def _in_order(items: Any) -> Any:
    if type(items) in (set, frozenset) and not _IS_SETTING_UP.get():
        with suppress(TypeError):
            return sorted(items, key=_rank)
    return items


def _popped(items: Any) -> Any:
    if type(items) is not set or not items or _IS_SETTING_UP.get():
        return items.pop()
    items.remove(first := next(iter(_in_order(items))))
    return first


def _identity(value: object) -> object:
    return value if is_itself_only(value) and attributes(value) is not None else id(value)


BUILTINS: Final = {IN_ORDER: _in_order, POPPED: _popped, "id": _identity}
