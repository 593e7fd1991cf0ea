"""Runs as plain data, which a test can hold and a file can store.

ARC's actions are text, as on the command line. A system's own are written as its log writes them.
With choices, one is `{"action": …, "choosing": [1, 0]}`, and those of `start` have the action None.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Any

from .._errors import ExtractError, refused
from .._recordings.actions import format_action, parse_action
from .._recordings.episodes import Transition
from .._runner.crashes import USER_ERRORS
from .._runner.model import Model
from .._runner.project import Project
from .._runner.typed_json import TypedReader
from .._runner.values import named_parts
from .._vocabulary.chance import Chosen
from .machine import Machine, Run
from .parts import COLLECTIONS, items_of

_OFTEN = 4


def spelled(run: Run, model: Model) -> dict[str, Any]:
    """The keyword arguments of `extract.testing.play`."""
    spell = format_action if model.action_type is None else _logged

    def move(one: Any) -> Any:
        if type(one) is not Chosen:
            return spell(one)
        action = None if one.action is None else spell(one.action)
        return {"action": action, "choosing": list(one.choices)}

    start = {"start": _start(run.origin, model)} if run.origin else {}
    return {"level": run.level, **start, "actions": list(map(move, run.actions))}


def _start(origin: Transition, model: Model) -> str:
    path = os.path.relpath(origin.before.path.resolve(), model.root)
    return f"{Path(path).as_posix()}:{origin.before.line}"


def _logged(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value if type(value.value) is str else value.name
    if (fields := named_parts(value)) is not None:
        name, tag = type(value).__name__, "tag" if "type" in fields else "type"
        return (
            {tag: name} | {key: _logged(part) for key, part in fields.items()} if fields else name
        )
    if type(value) in COLLECTIONS:
        return list(map(_logged, items_of(value)))
    if isinstance(value, float) and value - value != 0:
        return {"inf": "Infinity", "-inf": "-Infinity"}.get(str(value), "NaN")
    if isinstance(value, Fraction):
        return str(value)
    return value if isinstance(value, int | float | str | None) else repr(value)


def run_of(
    project: Project, machine: Machine, level: int, actions: Iterable[Any], start: str | None
) -> Run:
    """The inverse of `spelled`."""
    if level not in machine.layouts:
        levels = ", ".join(map(str, machine.layouts)) or "none"
        raise _unplayable(f"level {level!r} has no layout (those that have one: {levels})")
    origin = None if start is None else _origin(project, level, start)
    return Run(level, tuple(_action(action, project.model) for action in actions), origin)


def _origin(project: Project, level: int, start: str) -> Transition:
    if project.model.observe is None:
        for transition in project.record.transitions:
            frame = transition.before
            is_state = project.readings.reading(frame) is not None and not frame.ends_game
            if (
                is_state
                and frame.shown_level == level
                and _start(transition, project.model) == start
            ):
                return transition
    raise _unplayable(f"the recordings have no state of level {level} at {start}")


def _action(action: Any, model: Model) -> Any:
    match action:
        case {"action": inner, "choosing": [*choices]} if all(type(n) is int for n in choices):
            return Chosen(None if inner is None else _action(inner, model), tuple(choices))
    try:
        if model.action_type is None:
            return parse_action(action if isinstance(action, str) else format_action(action))
        return TypedReader().read(_as_json(action), model.action_type, "an action")
    except USER_ERRORS as error:
        raise _unplayable(str(error)) from None


def _as_json(action: Any) -> Any:
    return action if isinstance(action, dict) else _logged(action)


def _unplayable(cause: str) -> ExtractError:
    return refused(cause, code="usage")


def pasted_test(name: str, module: str, call: str, root: Path, options: Mapping[str, Any]) -> str:
    """A pytest test that makes one call on the project."""
    arguments = [
        repr(shown_path(root)),
        *(f"{key}={_source(value)}" for key, value in options.items()),
    ]
    line = f"{call}({', '.join(arguments)})"
    if len(line) > 96:
        line = f"{call}(\n" + "".join(f"        {text},\n" for text in arguments) + "    )"
    function = call.split()[-1]
    name = "_".join("".join(c if c.isascii() and c.isalnum() else " " for c in name).split())
    return f"from {module} import {function}\n\n\ndef test_{name[:60]}():\n    {line}\n"


def repeats(actions: Iterable[Any]) -> Iterator[tuple[Any, int]]:
    """Each action, and how often it is taken in a row, where that is often."""
    for action, group in groupby(actions):
        count = len(list(group))
        yield from [(action, count)] if count >= _OFTEN else [(action, 1)] * count


def _source(value: Any) -> str:
    if not isinstance(value, list):
        return repr(value)
    lists = []
    for is_once, group in groupby(repeats(value), key=lambda pair: pair[1] == 1):
        if is_once:
            lists.append(repr([item for item, _ in group]))
        else:
            lists += [f"[{item!r}] * {count}" for item, count in group]
    return " + ".join(lists) or "[]"


def shown_path(path: Path) -> str:
    path, here = path.resolve(), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
