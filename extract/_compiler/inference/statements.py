"""Statements, by their kind of node."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from ... import _types as t
from ..emitter.emitter import Unreachable
from ..emitter.environment import Binding
from ..ir import terms as ir
from ..ir.terms import Term
from ..refusals import REWRITES, unsupported
from ..sources import scopes
from ..syntax import nodes
from . import assignment, conditions, errors, inlining, loops, variables
from .frames import Inferrer


def block(b: Inferrer, body: list[ast.stmt]) -> None:
    outer, frame = b.live, b.frame
    try:
        for statement in body:
            b.live = frame.live(frame.function.liveness.during[statement])
            if b.guarded(statement, partial(_statement, b, statement)).type == t.REFUSED:
                _skip(b, statement)
    finally:
        b.live = outer


def _statement(b: Inferrer, statement: ast.stmt) -> Term:
    if not (write := _KINDS.get(type(statement))):
        raise unsupported(
            *REWRITES.get(type(statement).__name__, ("this statement", "do without it"))
        )
    write(b, statement)
    return ir.constant(None)


def _skip(b: Inferrer, statement: ast.stmt) -> None:
    """Goes on after a refused statement, and looks for more refusals inside it."""
    refused = ir.Const(t.REFUSED, None)
    for name in scopes.bindings([statement]):
        b.variables[b.frame.key(name)] = Binding(refused)
    if isinstance(statement, ast.With):
        b.block(statement.body)
    if isinstance(statement, ast.Return | ast.Raise):
        _leave(b, "return", refused)


def _leave(b: Inferrer, way: str, value: Term) -> NoReturn:
    b.frame.exits[way].append((b.here(), value))
    raise Unreachable


def _return(b: Inferrer, statement: ast.Return) -> NoReturn:
    value = b.result(statement.value)
    if b.frame.consumer:
        value = ir.constant(None)
    elif not b.frame.caller:
        b.instance.returns[b.cursor] = b.spot(statement.value or statement)
    _leave(b, "return", value)


def _evaluate(b: Inferrer, statement: ast.Expr) -> None:
    if isinstance(statement.value, ast.Yield):
        inlining.yield_value(b, statement.value.value)
    elif not isinstance(statement.value, ast.Constant):
        b.expression(statement.value)


_KINDS: dict[type, Callable[[Inferrer, Any], object]] = {
    ast.Pass: lambda b, statement: None,
    ast.Nonlocal: lambda b, statement: None,
    ast.Expr: _evaluate,
    ast.Assign: assignment.assign_statement,
    ast.AnnAssign: assignment.assign_statement,
    ast.AugAssign: assignment.augmented,
    ast.Delete: assignment.delete,
    ast.If: conditions.if_statement,
    nodes.Cases: conditions.if_statement,
    ast.For: loops.for_statement,
    nodes.Clause: loops.for_statement,
    ast.While: loops.while_statement,
    ast.Break: lambda b, statement: _leave(b, "break", ir.constant(None)),
    ast.Continue: lambda b, statement: _leave(b, "continue", ir.constant(None)),
    ast.Return: _return,
    ast.Raise: errors.raise_statement,
    ast.Try: errors.try_statement,
    ast.FunctionDef: variables.define,
}
