"""Guessing the fields of a log that cannot be read without them. A guess is only ever a hint."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final

from .fields import WHOLE_LINE, Fields, Steps, opened, plain_name
from .lines import TAGS

# Likelier names come first.
_STATES: Final = "state newstate nextstate stateafter poststate after post snapshot world vars"
_ACTIONS: Final = (
    "action actiontaken lastaction op operation cmd command event eventtype eventname transition "
    "name type kind method call msg message"
)
_RUNS: Final = "run runid traceid session sessionid episode caseid"
_DEEPEST: Final = 4
_SMALLEST_SCREEN: Final = 16

# For each path, what the lines that have it hold there, by their position.
_Columns = dict[Steps, dict[int, Any]]


def suggested(lines: Sequence[dict[str, Any]], *, by_name: bool = False) -> dict[str, str]:
    """Those of `state`, `action` and `run`; none if the lines seem to be no log.

    With `by_name`, a key is not taken for the action only because it holds words.
    """
    columns: _Columns = defaultdict(dict)
    for index, line in enumerate(lines):
        for steps, value in _parts(line, ()):
            columns[steps][index] = value
    objects = {steps: c for steps, c in columns.items() if _all_are(c, dict)}
    state = _best(objects, _STATES)
    outside = {steps: c for steps, c in columns.items() if not _overlap(steps, state)}
    action = _action(outside) or (None if by_name else _words(outside))
    if state is None:
        varied = (s for s, c in objects.items() if _varies(c) and not _overlap(s, action))
        state = max(varied, key=lambda steps: (len(objects[steps]), -len(steps)), default=None)
    if state is None and (action is None or all(_overlap(s, action) for s in columns)):
        return {}
    others = {s: c for s, c in outside.items() if not (_overlap(s, state) or _overlap(s, action))}
    run = _run(others, columns[action] if action else {})
    found = {"state": _path(state) or WHOLE_LINE, "action": _path(action)}
    return found | ({"run": _path(run)} if run else {})


def screen_path(lines: Sequence[dict[str, Any]]) -> str | None:
    """Where a line has what looks like a screen."""
    for steps, value in (part for line in lines for part in _parts(line, ())):
        while isinstance(value, list) and value and isinstance(value[0], list):
            if len(value) >= _SMALLEST_SCREEN <= len(value[0]) and type(value[0][0]) is int:
                return _path(steps)
            value = value[0]
    return None


def as_hint(fields: Fields) -> str:
    flags = " ".join(f"--field {shlex.quote(f'{key}={path}')}" for key, path in fields.items())
    return f"say where its keys are, perhaps with {flags}, or in the model with LOG_FIELDS"


def _path(steps: Steps | None) -> str:
    return ".".join(steps or ())


def _parts(value: dict[str, Any], above: Steps) -> Iterator[tuple[Steps, Any]]:
    for key, written in value.items():
        if key and written not in (None, ""):
            yield (steps := (*above, key)), (part := opened(written))
            if isinstance(part, dict) and len(steps) < _DEEPEST:
                yield from _parts(part, steps)


def _overlap(steps: Steps, other: Steps | None) -> bool:
    return other is not None and steps[: len(other)] == other[: len(steps)]


def _all_are(column: dict[int, Any], *kinds: type) -> bool:
    return all(type(value) in kinds for value in column.values())


def _varies(column: dict[int, Any]) -> bool:
    first, *others = column.values()
    return any(other != first for other in others)


def _best(columns: _Columns, names: str) -> Steps | None:
    ranks = {name: rank for rank, name in enumerate(names.split())}
    named = {s: ranks[name] for s in columns if (name := plain_name(s[-1])) in ranks}
    most = max((len(columns[steps]) for steps in named), default=0)

    def rank(steps: Steps) -> tuple[bool, bool, int, int]:
        return 2 * len(columns[steps]) < most, not _varies(columns[steps]), named[steps], len(steps)

    return min(named, key=rank, default=None)


def _action(columns: _Columns) -> Steps | None:
    names = _best({steps: c for steps, c in columns.items() if _all_are(c, str)}, _ACTIONS)
    if names and names[-1] in TAGS and names[:-1] in columns:
        # The object around the name has the action's arguments.
        return names[:-1]
    return names or _best(columns, "action actiontaken lastaction op operation cmd command")


def _words(columns: _Columns) -> Steps | None:
    """The commonest key that holds various words; of several, the outermost and first."""
    worded = (
        steps
        for steps, column in columns.items()
        if _varies(column) and all(type(x) is str and x.isidentifier() for x in column.values())
    )
    return max(worded, key=lambda steps: (len(columns[steps]), -len(steps)), default=None)


def _run(columns: _Columns, actions: dict[int, Any]) -> Steps | None:
    """A key with a run's name; else one whose every value is first seen with the same action."""
    ids = {steps: c for steps, c in columns.items() if _all_are(c, str, int)}
    counts = {}
    for steps, column in ids.items():
        firsts = {value: index for index, value in reversed(column.items())}
        openers = {repr(actions.get(index)) for index in firsts.values()}
        is_everywhere = actions and actions.keys() <= column.keys()
        if is_everywhere and 2 <= len(firsts) <= len(column) / 2 and len(openers) == 1:
            counts[steps] = len(column), len(firsts)
    return _best(ids, _RUNS) or max(counts, key=counts.__getitem__, default=None)
