"""A game's tables of sprites and levels, written out from their live values.

Like a first world they reach Lean as data, so the code that builds them need not be translated.
They are written as Python, which the compiler reads in the place of the game's own statements.
"""

from dataclasses import is_dataclass
from enum import Enum
from math import isfinite
from typing import Any

import numpy
from arcengine import Level, Sprite

from .._portable import attributes, is_itself_only
from .._screens import pictures
from .reach import Reach

_HEADING = "import extract\nimport intrinsic\nimport numpy\n"


class _NotData(Exception):
    """Such a constant is translated from its source, or refused there."""


def is_table(value: object, depth: int = 3) -> bool:
    """Whether a global holds the engine's objects."""
    if isinstance(value, dict | list | tuple) and depth:
        items = value.values() if isinstance(value, dict) else value
        return any(is_table(item, depth - 1) for item in items)
    return isinstance(value, Sprite | Level)


def written(name: str, value: Any, reach: Reach) -> str | None:
    """The statements that define as much of a table as play can see."""
    writer = _Writer(reach)
    try:
        text = writer.text(reach.table(name, value))
    except (_NotData, RecursionError):
        return None
    return "\n".join([*sorted(writer.imports), f"{name} = {text}\n"])


def module_text(definitions: list[str]) -> str:
    lines = (line for one in definitions for line in one.splitlines())
    return _HEADING + "".join(f"{line}\n" for line in dict.fromkeys(lines))


class _Writer:
    def __init__(self, reach: Reach) -> None:
        self.imports: set[str] = set()
        self._reach, self._met = reach, set[int]()

    def text(self, value: Any) -> str:
        if type(value) in (int, bool, str, type(None)) or (
            type(value) is float and isfinite(value)
        ):
            return repr(value)
        if isinstance(value, Enum):
            return f"{self._class(type(value))}.{value.name}"
        if type(value) is tuple:
            return f"({''.join(f'{self.text(item)}, ' for item in value)})"
        if type(value) is list:
            return f"[{', '.join(map(self.text, value))}]"
        if type(value) is dict:
            return f"{{{', '.join(f'{self.text(k)}: {self.text(v)}' for k, v in value.items())}}}"
        if type(value) is numpy.ndarray and value.size:
            return _array(value)
        if type(value) in (set, frozenset):
            return f"{type(value).__name__}([{', '.join(sorted(map(self.text, value)))}])"
        # An object that stands twice would become two.
        if (held := attributes(value)) is None or (
            is_itself_only(value) and id(value) in self._met
        ):
            raise _NotData
        self._met.add(id(value))
        if is_itself_only(value) and not is_dataclass(value):
            held = self._reach.attributes(held, of_level=isinstance(value, Level))
        parts = [f"{name}={self.text(one)}" for name, one in held.items()]
        return f"intrinsic.instance({', '.join([self._class(type(value)), *parts])})"

    def _class(self, kind: type) -> str:
        package, _, inside = kind.__module__.partition(".")
        # The project's modules run under a package of their own.
        home = kind.__module__ if package == "arcengine" else inside
        if kind.__qualname__ != kind.__name__ or not home:
            raise _NotData
        self.imports.add(f"from {home} import {kind.__name__} as {kind.__name__}_")
        return f"{kind.__name__}_"


def _array(cells: Any) -> str:
    """As a picture where it can be, since that is packed already."""
    if cells.dtype == numpy.int8 and cells.ndim == 2 and -1 <= cells.min() <= cells.max() <= 15:
        return f"extract.to_numpy(extract.{pictures.Sprite.from_rows(cells)!r})"
    return f"numpy.array({cells.tolist()}, dtype=numpy.{cells.dtype})"
