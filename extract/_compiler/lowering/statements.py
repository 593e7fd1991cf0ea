"""Statements. A refused one is noted and skipped, so that one run finds them all."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from ... import _types as t
from .. import ir
from ..ir import Term
from ..refusals import REWRITES, AlreadyRefused, Refusal, unsupported
from ..sources import scopes
from . import assignment, closures, conditions, effects, loops, ownership, patterns
from .builder import Builder, Given
from .environment import Binding, End


def block(b: Builder, body: list[ast.stmt]) -> None:
    outer = b.live, b.live_after, b.movable, b.last_uses, b.reads, b.captures
    try:
        for statement in body:
            _begin(b, statement)
            start = b.here()
            try:
                _lowered(b, statement)
            except (Refusal, AlreadyRefused) as refusal:
                _skip(b, statement, refusal, start)
    finally:
        b.live, b.live_after, b.movable, b.last_uses, b.reads, b.captures = outer


def refuse_declarations(b: Builder, body: list[ast.stmt]) -> None:
    """These change the meaning of the whole function, even where they are never reached."""
    for node in scopes.in_scope(body):
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Global):
            b.instance.note(unsupported(*REWRITES[type(node).__name__]), node)


def _begin(b: Builder, statement: ast.stmt) -> None:
    liveness = b.instance.liveness
    b.live, b.live_after = liveness.during[statement], liveness.after[statement]
    b.reads, b.captures, b.movable, b.last_uses = {}, set(), frozenset(), frozenset()
    once = frozenset(
        name for name, uses in Counter(scopes.mentions([statement])).items() if uses == 1
    )
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr | ast.Return):
        # A variable's last use hands its value over, which makes no alias.
        b.movable = once - (b.live_after - set(scopes.bindings([statement])))
        b.last_uses = once - b.live_after
    elif isinstance(statement, ast.For):
        b.last_uses = once - liveness.carried[statement]


def _lowered(b: Builder, statement: ast.stmt) -> None:
    if lower := _LOWERINGS.get(type(statement)):
        lower(b, statement)
        return
    raise unsupported(*REWRITES.get(type(statement).__name__, ("this statement", "remove it")))


def _skip(b: Builder, statement: ast.stmt, refusal: Exception, start: End) -> None:
    b.instance.is_refused = True
    if isinstance(refusal, Refusal):
        b.instance.note(refusal, statement)
    b.resume(End(ir.Hole(), start.variables))
    for name in scopes.changed_names([statement]):
        b.variables[name] = Binding(ir.constant(None), is_refused=True)
    if isinstance(statement, ast.Return):
        b.fail()
    if isinstance(statement, ast.If | ast.For | ast.While | ast.Match):
        _look_inside(b, statement)


def _look_inside(b: Builder, statement: ast.stmt) -> None:
    """Finds the refusals in the bodies of a statement whose head was refused."""
    after = b.here()
    b.loops.append(loops.Loop({}))
    for owner in [statement, *getattr(statement, "cases", ())]:
        for body in (getattr(owner, "body", []), getattr(owner, "orelse", [])):
            b.attempt(End(ir.Hole(), after.variables), partial(b.block, body))
    b.loops.pop()
    b.resume(after)


def finish(b: Builder, node: ast.expr | None) -> NoReturn:
    """`return`"""
    instance, node = b.instance, node or Given(ir.constant(None))
    if instance.forced_result == t.BOOL:
        value: Term = conditions.truth_value(b, node)
    else:
        value = b.expression(node, instance.forced_result or instance.annotated_result)
    if not isinstance(value.type, t.Closure):
        ownership.require_lasting(value)
    try:
        value = effects.returned(b, value) if instance.changes else instance.returned(b, value)
    except Refusal as refusal:
        refusal.node = refusal.node or (node if hasattr(node, "lineno") else None)
        raise
    if b.loops:
        loops.finish_round(b, "done", value)
    b.close(value)


def _assert(b: Builder, statement: ast.Assert) -> None:
    start = b.here()
    true, false = b.test(statement.test)
    for end in false:
        b.attempt(end, b.fail)
    b.merge(start, true)


def _define(b: Builder, statement: ast.FunctionDef) -> None:
    b.variables[statement.name] = closures.local_function(b, statement)


def _evaluate(b: Builder, statement: ast.Expr) -> None:
    if not isinstance(statement.value, ast.Constant):
        b.expression(statement.value)


_LOWERINGS: dict[type, Callable[[Builder, Any], object]] = {
    ast.Pass: lambda b, statement: None,
    ast.Nonlocal: lambda b, statement: None,
    ast.Expr: _evaluate,
    ast.Assign: assignment.assign_statement,
    ast.AnnAssign: assignment.assign_statement,
    ast.AugAssign: assignment.augmented,
    ast.Delete: assignment.delete,
    ast.If: conditions.if_statement,
    ast.Match: patterns.match_statement,
    ast.For: loops.loop_statement,
    ast.While: loops.loop_statement,
    ast.Break: lambda b, statement: loops.leave(b, "stop"),
    ast.Continue: lambda b, statement: loops.leave(b, "next"),
    ast.Return: lambda b, statement: finish(b, statement.value),
    ast.Raise: lambda b, statement: b.fail(),
    ast.Assert: _assert,
    ast.FunctionDef: _define,
}
