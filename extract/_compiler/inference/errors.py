"""`raise` and `try`.

Outside `try`, an exception is only `raised`. Inside, each step that can raise what a handler may
catch is a branch to that handler, with the variables as they are there. No later pass knows of
exceptions.
"""

import ast
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from ... import _types as t
from ..emitter.cases import by_case
from ..emitter.emitter import ErrorClass, Handler, Unreachable
from ..emitter.environment import End, Ends, Outcomes
from ..ir import terms as ir
from ..ir.terms import Term
from ..refusals import mistyped, unsupported
from ..sources.modules import Defined
from ..sources.scopes import in_scope
from ..syntax import nodes
from . import names, variables
from .frames import Inferrer


def made(b: Inferrer, node: ast.Call, error: ErrorClass) -> Term:
    for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
        _for_its_effects(b, argument)
    if node.keywords:
        # Only a few classes take them, and the others raise a TypeError.
        b.give_up()
    return ir.Const(t.Error((error,)), None)


def _for_its_effects(b: Inferrer, node: ast.expr) -> None:
    """A message is never read, so an f-string is not formatted."""
    match node:
        case ast.BinOp(left, ast.Add(), right) if _is_piece(left) or _is_piece(right):
            _for_its_effects(b, left)
            _for_its_effects(b, right)
        case ast.Call(_, [value, *_]) if _is_piece(node):
            b.expression(value)
        case _:
            b.expression(node)


def _is_piece(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_piece(node.left) or _is_piece(node.right)
    return getattr(getattr(node, "func", None), "id", None) == nodes.BUILTIN + nodes.PIECE


def raise_statement(b: Inferrer, statement: ast.Raise) -> NoReturn:
    raised = statement.exc
    if raised is None:
        rethrow(b, b.frame.errors[-1] if b.frame.errors else ir.Const(t.Error(()), None))
    callee = raised.func if isinstance(raised, ast.Call) else raised
    if not b.is_tried:
        error = names.error_class(b, names.global_symbol(b, callee))
        if error or not isinstance(raised, ast.Name):
            arguments = getattr(raised, "args", [])
            b.instance.skips_messages |= not all(isinstance(a, ast.Constant) for a in arguments)
            b.instance.skips_messages |= not error or statement.cause is not None
            b.instance.skips_messages |= hasattr(error, "symbol")
            b.fail(error or Exception)
    value = b.expression(raised)
    if statement.cause:
        b.expression(statement.cause)
    rethrow(b, value)


def rethrow(b: Inferrer, value: Term) -> NoReturn:
    def one(error: Term) -> Term:
        if isinstance(getattr(error.type, "definition", None), type):
            error = b.apply(error)
        if (found := b.class_of(error.type)) and found.is_exception:
            own = names.error_class(b, Defined(found.module, found.type.name, found.statement))
            b.throw(ir.Build(t.Error((own or Exception,), (error.type,)), (b.atom(error),)))
        if not isinstance(error.type, t.Error):
            raise mistyped(f"{error.type} is no exception", "raise one, such as ValueError(...)")
        b.throw(error if error.type.instance else ir.Const(error.type, None))

    by_case(b, value, one)
    raise Unreachable


def _classes(b: Inferrer, node: ast.expr | None) -> tuple[ErrorClass, ...]:
    if node is None:
        return (BaseException,)
    if isinstance(node, ast.Tuple):
        return tuple(one for option in node.elts for one in _classes(b, option))
    if error := names.error_class(b, names.global_symbol(b, node)):
        return (error,)
    raise unsupported("this class in `except`", "name a builtin exception, or one of yours", node)


def _attempt(b: Inferrer, start: End, handler: Handler, write: Callable[[], object]) -> Ends:
    outer, b.handlers = b.handlers, (*b.handlers, handler)
    try:
        return b.attempt(start, write)
    finally:
        b.handlers = outer


def try_statement(b: Inferrer, statement: ast.Try) -> None:
    live = b.frame.live(b.frame.function.liveness.after[statement])
    if statement.finalbody:
        _finally(b, statement, live)
    else:
        _handled(b, statement, live)


def _handled(b: Inferrer, statement: ast.Try, live: frozenset[str]) -> None:
    clauses = [(clause, _classes(b, clause.type)) for clause in statement.handlers]
    handler = Handler(
        tuple(one for _, classes in clauses for one in classes), b.module is not b.program.prelude
    )
    start = b.here()
    ends = _attempt(b, start, handler, partial(b.block, statement.body))
    finished = [end for one in ends for end in b.attempt(one, partial(b.block, statement.orelse))]
    left = handler.arrivals
    for clause, classes in clauses:
        caught, left = _sorted_out(b, left, classes)
        finished += b.attempt(start, partial(_handle, b, start, caught, clause))
    for end, error in left:
        b.attempt(end, partial(b.throw, error))
    b.merge(start, finished, live)


def _sorted_out(
    b: Inferrer, arrivals: Outcomes, classes: tuple[ErrorClass, ...]
) -> tuple[Outcomes, Outcomes]:
    """Those that the clause catches, and those that it does not. Any other is unknown."""
    sides: tuple[Outcomes, Outcomes] = ([], [])
    for end, error in arrivals:
        assert isinstance(error.type, t.Error)
        possible = error.type.classes
        matches = {issubclass(one, classes) for one in possible} or {BaseException in classes, True}
        if len(matches) > 1:
            b.attempt(end, b.give_up)
        else:
            sides[False in matches].append((end, error))
    return sides


def _handle(b: Inferrer, start: End, caught: Outcomes, clause: ast.ExceptHandler) -> None:
    if not caught:
        raise Unreachable
    b.frame.errors.append(error := b.choose(start, caught))
    try:
        if clause.name:
            variables.bind(b, clause.name, by_case(b, error, partial(_instance, b)))
        b.block(clause.body)
    finally:
        b.frame.errors.pop()
    if clause.name:
        del b.variables[b.frame.key(clause.name)]


def _instance(b: Inferrer, error: Term) -> Term:
    return b.part(error, 0) if t.parts(error.type) else error


def unless(
    b: Inferrer, error: ErrorClass, write: Callable[[], Term], instead: Callable[[], Term]
) -> Term:
    """A value, or another if that raises this."""
    start, handler, values = b.here(), Handler((error,), is_written=True), []
    ends = _attempt(b, start, handler, lambda: values.append(write()))
    caught, left = _sorted_out(b, handler.arrivals, (error,))
    for end, other in left:
        b.attempt(end, partial(b.throw, other))
    outcomes = [outcome for end, _ in caught for outcome in b.outcome(end, instead)]
    return b.choose(start, [*zip(ends, values, strict=False), *outcomes])


def _finally(b: Inferrer, statement: ast.Try, live: frozenset[str]) -> None:
    """The last block is written once for each way in which control leaves the rest."""
    if any(isinstance(node, ast.Yield) for node in in_scope([statement])):
        raise unsupported("`yield` under `finally`", "let the generator's reader clean up")
    frame, start, handler = b.frame, b.here(), Handler((BaseException,), is_written=True)
    outer, frame.exits = frame.exits, defaultdict(list)
    try:
        ends = _attempt(b, start, handler, partial(_handled, b, statement, b.live))
    finally:
        exits, frame.exits = frame.exits, outer

    def leaving(outcomes: Outcomes) -> Term:
        value = b.atom(b.choose(start, outcomes))
        b.block(statement.finalbody)
        return value

    for way, outcomes in exits.items():
        outer[way] += b.outcome(start, partial(leaving, outcomes)) if outcomes else []
    if handler.arrivals:
        b.attempt(start, lambda: rethrow(b, leaving(handler.arrivals)))
    finished = [
        end for one in ends for end in b.attempt(one, partial(b.block, statement.finalbody))
    ]
    b.merge(start, finished, live)
