"""Why a rule returned False: the line at which it did, and the comparison that failed.

The rule runs once more under a tracer, and then the parts of its `return` are evaluated one by one.
"""

import ast
import linecache
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import unwrap
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

from .._errors import Place
from .._imports.parser import parsed
from .._runner.crashes import USER_ERRORS, place_of, source_place
from .._runner.model import Function
from .._runner.tracer import traced
from .._text import clipped
from .differences import differences, shown
from .inputs import inputs_of
from .verdicts import Difference

_WIDEST = 160
_WIDEST_NAME = 60


@dataclass(frozen=True)
class Explanation:
    place: Place | None
    cause: str = "assert_ returns False"
    compared: tuple[Difference, ...] = ()
    inputs: Mapping[str, str] = field(default_factory=dict)


def explain(function: Function, arguments: tuple[Any, ...]) -> Explanation:
    try:
        path, line, names = _last_moment(function, arguments)
        statement = _returns(path, "".join(linecache.getlines(path))).get(line)
        if statement is None:
            return Explanation(source_place(path, line))
        return _explained(statement, names, unwrap(function))
    except USER_ERRORS:
        # A rule that acts otherwise the second time is violated all the same.
        return Explanation(place_of(function))


def returning_line(function: Function, arguments: tuple[Any, ...]) -> Place | None:
    """The `return` that a call reaches."""
    try:
        return source_place(*_last_moment(function, arguments)[:2])
    except USER_ERRORS:
        return place_of(function)


def _last_moment(function: Function, arguments: tuple[Any, ...]) -> tuple[str, int, dict[str, Any]]:
    """The file and line at which the function returns, and the names that it sees there."""
    plain = unwrap(function)
    moments = []

    def note(frame: FrameType, event: str) -> None:
        frame.f_trace_lines = False
        if event == "return":
            names = {**frame.f_globals, **frame.f_locals}
            moments.append((frame.f_code.co_filename, frame.f_lineno, names))

    with traced(note, lambda frame: frame.f_code is plain.__code__):
        plain(*arguments)
    return moments[-1]


@lru_cache(maxsize=64)
def _returns(path: str, source: str) -> dict[int, ast.expr]:
    """The returned expression, by each line of its statement."""
    return {
        line: node.value
        for node in ast.walk(parsed(Path(path), source))
        if isinstance(node, ast.Return) and node.value
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }


def _explained(node: ast.expr, names: dict[str, Any], function: FunctionType) -> Explanation:
    path = function.__code__.co_filename

    def value(part: ast.expr) -> Any:
        return eval(compile(ast.Expression(part), path, "eval"), names)

    match node:
        case ast.BoolOp(ast.And(), parts):
            return _explained(next(part for part in parts if not value(part)), names, function)
        case ast.IfExp(test, body, otherwise):
            return _explained(body if value(test) else otherwise, names, function)
        case ast.Constant():
            return Explanation(source_place(path, node.lineno))
    compared: tuple[Difference, ...] = ()
    match node:
        case ast.Compare(left, [ast.Eq()], [right]):
            name, one, other = _name_of(left, right), value(left), value(right)
            # The fields of a whole reading need no prefix.
            compared = differences(one, other, "" if name in ("w", "nw") else name)
        case ast.Compare(left, [_], [right]):
            compared = (Difference(_name_of(left, right), shown(value(left)), shown(value(right))),)
    text = ast.unparse(node)
    cause = f"`{text}` is false" if len(text) <= _WIDEST else "assert_ returns False"
    inputs = inputs_of(node, function, names)
    return Explanation(source_place(path, node.lineno), cause, compared, inputs)


def _name_of(left: ast.expr, right: ast.expr) -> str:
    """What the rule calls the thing that it compares."""
    return clipped(ast.unparse(right if isinstance(left, ast.Constant) else left), _WIDEST_NAME)
