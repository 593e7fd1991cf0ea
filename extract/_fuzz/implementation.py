"""A real system, behind the adapter that a test gives, and its state in the model's terms."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from .._check.differences import differences, shown
from .._check.verdicts import Difference
from .._errors import refused
from .._portable import is_numpy
from .._runner.typed_json import Misfit, TypedReader
from .._runner.values import apart, by_fields, named_parts
from .._screens.pictures import Screen
from .._vocabulary.chance import Chosen, bare
from .._vocabulary.outcomes import Outcome
from .itf_values import hints_of, spelling


def takes_choices(function: Callable[..., Any]) -> bool:
    return "choices" in inspect.signature(function).parameters


def _told(function: Callable[..., Any], move: Any) -> dict[str, Any]:
    options = move.taken if isinstance(move, Chosen) else ()
    return {"choices": options} if takes_choices(function) else {}


class Implementation:
    """One run of it. It gets copies, so it cannot change what the model goes on with."""

    def __init__(self, system: Callable[..., Any], layout: Any, opening: Any) -> None:
        parameters = inspect.signature(system).parameters.values()
        first = [one for one in parameters if one.name != "choices"][:1]
        is_wanted = first and (first[0].name == "layout" or first[0].default is first[0].empty)
        self._adapter = system(*[apart(layout)] * bool(is_wanted), **_told(system, opening))
        for name in ("step", "state"):
            if not callable(getattr(self._adapter, name, None)):
                hint = "it needs step(action), which takes the action, and state()"
                raise refused(f"the system has no method {name}", hint=hint, code="usage")
        self.is_told_choices = takes_choices(self._adapter.step)

    def step(self, move: Any) -> Any:
        """Its outcome, or else its state."""
        result = self._adapter.step(apart(bare(move)), **_told(self._adapter.step, move))
        return result if isinstance(result, Outcome) else self.state()

    def state(self) -> Any:
        return self._adapter.state()

    def close(self) -> None:
        getattr(self._adapter, "close", lambda: None)()


@dataclass(frozen=True)
class Comparer:
    ignored: Collection[str]

    def differences(self, expected: Any, actual: Any) -> tuple[Difference, ...]:
        """The model's reading, screen or outcome, against the system's."""
        ours, theirs = _fields(expected), _fields(actual)
        if isinstance(expected, Outcome) or isinstance(actual, Outcome):
            sides = (s.name if isinstance(s, Outcome) else "goes on" for s in (expected, actual))
            return () if expected is actual else (Difference("the run", *sides),)
        if isinstance(expected, Screen) or ours is None or theirs is None:
            return differences(expected, actual, "state")
        if unknown := sorted(set(self.ignored) - ours.keys()):
            raise refused(f"the model's state has no field {unknown[0]!r} to ignore", code="usage")
        if not ours.keys() - set(self.ignored):
            raise refused("every field is ignored, so nothing would be compared", code="usage")
        hints, found = hints_of(type(expected)), list[Difference]()
        for name, value in ours.items():
            if name in theirs.keys() - self.ignored:
                found += _field_differences(name, value, theirs[name], hints.get(name))
            elif name not in self.ignored:
                found.append(Difference(name, shown(value), "shows no such field"))
        return tuple(found)


def _fields(state: Any) -> Mapping[str, Any] | None:
    is_named = isinstance(state, Mapping) and all(type(key) is str for key in state)
    return state if is_named else named_parts(state)


def _field_differences(name: str, ours: Any, theirs: Any, kind: Any) -> tuple[Difference, ...]:
    """The system may have types of its own, such as a list for the model's tuple."""
    if kind is not None and by_fields(ours) != by_fields(theirs):
        try:
            theirs = TypedReader().read(_as_logged(theirs), kind, name)
        except Misfit as misfit:
            return (Difference(name, shown(ours), f"{shown(theirs)} ({misfit})"),)
    return differences(ours, theirs, name)


def _as_logged(value: Any) -> Any:
    value = value.tolist() if is_numpy(value) else value
    if isinstance(value, Enum):
        return spelling(value)
    if (parts := named_parts(value)) is not None:
        tag = {"tag" if "type" in parts else "type": type(value).__name__}
        return tag | {key: _as_logged(part) for key, part in parts.items()}
    if isinstance(value, Mapping):
        pairs = [[_as_logged(key), _as_logged(part)] for key, part in value.items()]
        return dict(pairs) if all(type(key) is str for key, _ in pairs) else pairs
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return list(map(_as_logged, value))
    if isinstance(value, int | float | str | None):
        return value
    return str(value) if isinstance(value, Fraction) else repr(value)
