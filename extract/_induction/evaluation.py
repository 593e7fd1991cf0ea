"""The value of a candidate in a state. A row holds the state's variables, and the globals."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Final

from .._conjectures.tables import code_of
from .._runner.timer import Overrun
from .._types.numbers import unboxed

_LONGEST_RANGE: Final = 300
_RAISES: Final = object()
_TOO_LONG: Final = object()


class _TooLong(Exception):
    pass


def _short_range(*bounds: int) -> range:
    if (numbers := range(*bounds))[_LONGEST_RANGE:]:
        raise _TooLong
    return numbers


# A candidate may count up to any integer of the state, which the code itself never does.
BOUNDED: Final = {"range": _short_range}


@dataclass
class Allowance:
    """A count of evaluations, unlike a clock, runs out at the same point on every machine."""

    most: int
    used: int = 0


_allowance: Final = ContextVar[Allowance | None]("allowance", default=None)


@contextmanager
def within(allowance: Allowance) -> Iterator[None]:
    """An evaluation beyond it raises `Overrun`."""
    token = _allowance.set(allowance)
    try:
        yield
    finally:
        _allowance.reset(token)


def value_of(text: str, row: dict[str, Any]) -> Any:
    if allowance := _allowance.get():
        allowance.used += 1
        if allowance.used > allowance.most:
            raise Overrun
    try:
        return unboxed(eval(code_of(text), row))
    except _TooLong:
        return _TOO_LONG
    except Exception:  # A candidate is tried on values for which it was not meant.
        return _RAISES


def is_true(text: str, row: dict[str, Any]) -> bool:
    """What takes too long to decide is no evidence against it."""
    value = value_of(text, row)
    return value is True or value is _TOO_LONG
