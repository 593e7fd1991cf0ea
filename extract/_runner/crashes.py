"""Exceptions in the user's code, told in the user's lines."""

import linecache
import sys
import traceback
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import dataclass
from inspect import unwrap
from pathlib import Path
from typing import Any, Final, Self

from .._errors import ExtractError, Place, refused
from .importer import without_prefix
from .tracer import is_written

# A model that calls `sys.exit(0)` must not end a check with success.
USER_ERRORS: Final = (Exception, SystemExit, GeneratorExit)
_MOST_CALLS = 6


def prints_aside() -> AbstractContextManager[Any]:
    """Send the model's prints to standard error: standard output is for the result."""
    return redirect_stdout(sys.stderr)


def source_place(path: str, line: int) -> Place:
    return Place(Path(path), line, source=linecache.getline(path, line).strip() or None)


def place_of(function: object) -> Place | None:
    """Where a function is defined."""
    code = getattr(unwrap(function), "__code__", None) if callable(function) else None
    return source_place(code.co_filename, code.co_firstlineno) if code else None


@dataclass(frozen=True)
class Crash:
    """An exception, and the model's calls that led to it, innermost last."""

    error: str
    trace: tuple[Place, ...]

    @classmethod
    def of(cls, error: BaseException) -> Self:
        trace = [
            source_place(frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if is_written(frame)
        ]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            message, text = error.msg, (error.text or "").rstrip() or None
            trace.append(Place(Path(error.filename), error.lineno, error.offset, source=text))
        name = type(error).__name__
        text = without_prefix(f"{name}: {message}" if message else name)
        return cls(text, tuple(dict.fromkeys(trace))[-_MOST_CALLS:])

    def refusal(self, doing: str, fallback: Place | None = None) -> ExtractError:
        """For code without which nothing can be judged."""
        place = self.trace[-1] if self.trace else fallback
        callers = ", from ".join(map(str, reversed(self.trace[:-1])))
        hint = f"reached from {callers}" if callers else None
        return refused(f"{doing}: {self.error}", place, hint, "model-raises")
