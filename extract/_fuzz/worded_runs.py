"""The run that a claim's counterexample spells. Findings are stored, so they hold only text."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from .._errors import refused
from .._recordings.actions import format_action
from .._runner.driver import Driver, Raised
from .._runner.project import Project
from .._vocabulary.chance import Chosen
from .machine import Machine, Run
from .plain_runs import run_of
from .simulation import MOST_BRANCHES

_CHOOSING = " choosing "


def worded_run(project: Project, level: int, texts: Sequence[str]) -> Run:
    """`texts` are the moves as `format_action` gives them."""
    machine, driver = Machine(project), Driver(project.model)
    layout, waiting, moves = machine.layouts[level], list(texts), []
    if waiting and waiting[0].startswith(f"start{_CHOOSING}"):
        move, world = _branch(waiting.pop(0), driver.starts(layout))
        moves.append(move)
    else:
        _, world = next(driver.starts(layout))
    for text in waiting:
        if isinstance(world, Raised):
            break
        name = text.partition(_CHOOSING)[0]
        written = name if project.model.action_type is None else _as_logged(text)
        (action,) = run_of(project, machine, level, [written], None).actions
        branches = driver.branches(layout, world, action)
        move, world = next(branches) if text == format_action(action) else _branch(text, branches)
        moves.append(move)
    return Run(level, tuple(moves))


def _branch(text: str, branches: Iterable[tuple[Any, Any]]) -> tuple[Any, Any]:
    for move, result in islice(branches, MOST_BRANCHES):
        by_position = replace(move, taken=()) if isinstance(move, Chosen) else move
        if text in (format_action(move), format_action(by_position)):
            return move, result
    raise refused(f"cannot play {text} again, so no trace is written")


def _as_logged(text: str) -> Any:
    """The action with which the text begins. A string in it may hold any words."""
    parts = text.split(_CHOOSING)
    for count in range(1, len(parts) + 1):
        try:
            return _value(ast.parse(_CHOOSING.join(parts[:count]), mode="eval").body)
        except (SyntaxError, ValueError):
            continue
    raise refused(f"cannot read the action {text}, so no trace is written")


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Attribute(attr=member):
            return member
        case ast.Call(ast.Name("Fraction"), parts):
            return "/".join(str(_value(part)) for part in parts)
        case ast.Call(ast.Name("frozenset" | "set"), items):
            return _value(items[0]) if items else []
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [], keywords):
            fields = {str(one.arg): _value(one.value) for one in keywords}
            return {"tag" if "type" in fields else "type": name, **fields}
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return list(map(_value, items))
        case ast.Dict(keys, items):
            return [[_value(key), _value(item)] for key, item in zip(keys, items, strict=True)]
        case ast.Name("nan" | "inf" as number):
            return number
    return ast.literal_eval(node or "None")
