"""Writing a body into its caller: a generator, a lambda that a builtin calls, or a default."""

import ast
from collections.abc import Iterator
from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.conversion import items_of
from ..emitter.emitter import Consumer, Handler
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import holds_mutable, holds_reference
from ..library.table import require_steady
from ..refusals import mistyped
from ..sources.modules import Module
from ..sources.scopes import parameters
from ..syntax.functions import Function
from . import variables
from .frames import Frame, Inferrer

_DEEPEST = 40


def _callers(frame: Frame | None) -> Iterator[Frame]:
    while frame:
        yield frame
        frame = frame.caller


def _frame(b: Inferrer, function: Function, types: object, hint: Type | None) -> Frame:
    if len(list(_callers(b.frame))) > _DEEPEST:
        raise mistyped("this recursion passes ever deeper types", "keep each parameter to one type")
    scopes = b.guesses.scopes
    scope = scopes.setdefault((b.scope, b.at[1], b.depth, function, types), len(scopes) + 1)
    return Frame(function, scope, hint, caller=b.frame, suspended=b.live)


def _run(b: Inferrer, frame: Frame, arguments: dict[str, Term], captured: Term | None) -> Term:
    def write() -> None:
        variables.enter(b, arguments, captured)
        b.block(frame.function.node.body)

    start = b.here()
    with b.inside(frame):
        ends = b.attempt(start, write)
    return b.choose(start, [*frame.exits["return"], *((end, ir.constant(None)) for end in ends)])


def named(function: Function, arguments: list[Term]) -> dict[str, Term]:
    return dict(zip((one.arg for one in parameters(function.node)), arguments, strict=True))


def inlined(
    b: Inferrer,
    function: Function,
    arguments: list[Term],
    closure: Term | None = None,
    hint: Type | None = None,
) -> Term:
    frame = _frame(b, function, tuple(value.type for value in arguments), hint)
    return _run(b, frame, named(function, arguments), closure)


def value_in(b: Inferrer, module: Module, node: ast.expr, hint: Type | None = None) -> Term:
    """The value of an expression that stands outside any function."""
    return inlined(b, b.program.functions.of_expression(module, node), [], hint=hint)


def lasting(b: Inferrer, value: Term, *, is_made_once: bool = False) -> Term:
    require_steady(value.type)
    b.program.copied += [(value.type, b.at)] * (holds_reference(value.type) and not is_made_once)
    return b.op(logic.LASTING, value) if holds_mutable(value.type) else value


def generator(b: Inferrer, function: Function, arguments: list[Term], closure: Term | None) -> Term:
    captured, siblings = {}, tuple[tuple[str, object], ...]()
    if closure and isinstance(closure.type, t.Closure):
        names, siblings = [name for name, _ in closure.type.captured], closure.type.siblings
        captured = dict(zip(names, items_of(b, closure), strict=True))
    captured |= named(function, [b.atom(value) for value in arguments])
    return variables.with_captured(function, captured, siblings, is_generator=True)


def produce(b: Inferrer, source: Term, consume: Consumer, hint: Type | None) -> None:
    type_ = source.type
    assert isinstance(type_, t.Closure) and isinstance(type_.definition, Function)
    function = type_.definition
    if any(frame.running == type_ for frame in _callers(b.frame)):
        from_the_start = b.prelude("by_position", b.ahead(source))
        produce(b, from_the_start, consume, hint)
        return
    outer, live, handlers, at = b.frame, b.live, b.handlers, b.at

    def outside(value: Term) -> None:
        waiting, suspended = b.live - live, outer.suspended
        outer.suspended |= waiting
        try:
            with b.inside(outer):
                b.live, b.handlers, b.at = live | waiting, handlers, at
                consume(value)
        finally:
            outer.suspended = suspended

    frame = _frame(b, function, type_, hint)
    frame.running, frame.consumer = type_, outside
    values = dict(zip((name for name, _ in type_.captured), items_of(b, source), strict=True))
    arguments = {parameter.arg: values[parameter.arg] for parameter in parameters(function.node)}
    # Python turns a `StopIteration` that leaves a generator into a `RuntimeError`.
    guard, start = Handler((StopIteration,)), b.here()
    b.handlers += (guard,) * (function.module is not b.program.prelude)
    try:
        ends = b.attempt(start, partial(_run, b, frame, arguments, source))
    finally:
        b.handlers = handlers
    for end, error in guard.arrivals:
        is_certain = error.type == t.Error((StopIteration,))
        b.attempt(end, partial(b.fail, RuntimeError) if is_certain else b.give_up)
    b.merge(start, ends)


def yield_value(b: Inferrer, node: ast.expr | None) -> None:
    assert b.frame.consumer is not None
    value = b.result(node)
    # The reader may keep a function while this one's variables go on changing.
    variables.make_cells(b, [value.type])
    b.frame.consumer(value)
