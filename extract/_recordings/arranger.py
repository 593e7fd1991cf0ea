"""Giving a log's lines our own shape, by its fields."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final

from .cells import is_blank
from .episodes import UNNAMED
from .fields import (
    ABSENT,
    COMPOUND,
    KEYS,
    Fields,
    Steps,
    find,
    opened,
    steps_of,
    with_part,
    without_part,
)
from .lines import Line, as_text

OWN_PATHS: Final = {key: key for key in KEYS}
_NO_PARTS: Final[Mapping[str, Any]] = {}


def never_found(fields: Fields, lines: Iterable[dict[str, Any]]) -> set[str]:
    """The keys whose paths no line has. It reads no further than it must."""
    missing = {key: steps_of(path) for key, path in fields.items() if path}
    for line in lines:
        missing = {key: steps for key, steps in missing.items() if find(line, steps) is ABSENT}
        if not missing:
            break
    return set(missing)


class Arranger:
    """Takes the lines of one log in order."""

    def __init__(
        self,
        usual: Fields,
        named: Fields,
        *,
        names_actions: bool,
        has_cells: bool,
        is_partial: bool,
        is_step: Callable[[Any], bool],
    ) -> None:
        """`usual` has the paths of the keys that are not named.

        `is_step` is asked about the action of a run's first line. If not, the line opens the run.
        """
        paths = {**usual, **named}
        self._paths = {key: steps_of(path) for key, path in paths.items() if path}
        # A value that is the whole line may well have a level of its own, as a tank has.
        if () in self._paths.values() and "level" not in named and "layout" not in paths:
            self._paths.pop("level", None)
        self._inner = {key: self._inner_parts(key) for key in COMPOUND if key in self._paths}
        self._named, self._names_actions, self._has_cells = named, names_actions, has_cells
        self._is_partial, self._is_step = is_partial, is_step
        self._open_runs: set[str] = set()

    def _inner_parts(self, key: str) -> dict[str, Steps]:
        """The other keys that lie inside this one, and are to be left out of it."""
        own = self._paths[key]
        return {
            other: steps[len(own) :]
            for other, steps in self._paths.items()
            if steps != own and steps[: len(own)] == own
            if not own or other.partition(".")[0] in COMPOUND
        }

    def line(self, value: dict[str, Any], given: Mapping[str, Any] = _NO_PARTS) -> Line:
        """`given` has the keys that the format keeps elsewhere."""
        line = Line(**{k: v for k, v in given.items() if k not in self._named} | self._parts(value))
        is_step = self._is_partial and line.action is not None
        if line.state is None and line.outcome is None and not is_step:
            return line
        if (run := as_text(line.run)) in self._open_runs:
            line.action = line.action if self._names_actions else UNNAMED
        elif line.action is None or not self._is_step(line.action):
            line.action, line.state = None, {} if line.state is None else line.state
        (self._open_runs.discard if line.outcome else self._open_runs.add)(run)
        return line

    def _parts(self, value: dict[str, Any]) -> dict[str, Any]:
        paths = self._paths.items()
        found = {key: part for key, steps in paths if (part := find(value, steps)) is not ABSENT}
        # Logs have outcomes of their own, such as "success".
        if "outcome" not in self._named and not _is_outcome(found.get("outcome")):
            found.pop("outcome", None)
        parts = {key: part for key, part in found.items() if "." not in key}
        for key in self._inner.keys() & parts.keys():
            parts[key] = opened(parts[key])
            for other, steps in self._inner[key].items():
                parts[key] = without_part(parts[key], steps) if other in found else parts[key]
        for name, part in found.items():
            head, *below = name.split(".")
            if below:
                parts[head] = with_part(parts.get(head, ABSENT), tuple(below), part)
        if parts.get("outcome") == "":
            del parts["outcome"]
        if self._has_cells:
            return {key: part for key, part in parts.items() if not is_blank(part, str)}
        return parts


def _is_outcome(value: Any) -> bool:
    return isinstance(value, str) and value.lower() in ("won", "lost", "")
