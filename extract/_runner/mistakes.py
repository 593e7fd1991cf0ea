"""Finding the usual mistakes in what a model defines and returns."""

import inspect
import reprlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_origin, is_typeddict

from .._errors import ExtractError, Place, refused
from .crashes import place_of
from .importer import without_prefix
from .model import Function


def mistake(cause: str, place: Place | None, hint: str | None = None) -> ExtractError:
    return refused(cause, place, hint, "bad-model")


def described(value: object) -> str:
    if value is None or isinstance(value, bool):
        return repr(value)
    return without_prefix(f"{type(value).__name__} {reprlib.repr(value)}")


def near_miss(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that looks like a misspelling of a name."""
    from difflib import get_close_matches

    by_lower = {candidate.lower(): candidate for candidate in candidates}
    found = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.75)
    return by_lower[found[0]] if found else None


def checked_function(value: object, name: str, parameters: tuple[str, ...], path: Path) -> Function:
    form = f"def {name}({', '.join(parameters)})"
    if not callable(value):
        raise mistake(f"{name} must be a function, not {described(value)}", Place(path), form)
    if inspect.iscoroutinefunction(value):
        raise mistake(f"{name} must not be async", place_of(value), form)
    try:
        inspect.signature(value).bind(*parameters)
    except TypeError:
        count = f"{len(parameters)} argument{'s' * (len(parameters) != 1)}"
        raise mistake(f"{name} must take {count}", place_of(value) or Place(path), form) from None
    return value


def checked_type(value: Any, name: str, path: Path) -> type:
    if is_typeddict(value) or get_origin(value) is dict:
        return dict
    if not isinstance(value, type):
        hint = f"write `@dataclass` above `class {name}`"
        raise mistake(f"{name} must be a class, not {described(value)}", Place(path), hint)
    return value


def wrong_result(function: Function, name: str, value: object, wanted: str) -> ExtractError:
    hint = "is a `return` missing?" if value is None else None
    cause = f"{name} must return {wanted}, but returned {described(value)}"
    return mistake(cause, place_of(function), hint)


def mutation(function: Function, name: str, what: str) -> ExtractError:
    hint = "change a copy, made with copy.deepcopy(...)"
    return mistake(f"{name} changes {what} in place", place_of(function), hint)
