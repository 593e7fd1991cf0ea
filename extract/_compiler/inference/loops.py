"""`for` and `while`."""

import ast
import copy
from collections.abc import Callable
from functools import partial

from ... import _types as t
from ..emitter.cases import unwrapped
from ..emitter.environment import Binding, Ends
from ..emitter.loops import repeat
from ..ir import terms as ir
from ..ir.terms import Term
from ..library.iteration import each_item, is_stepped, iterable
from ..library.table import DICTS, kind_of
from . import names
from .assignment import assign
from .frames import Given, Inferrer

_STEPWISE = {"keys": "each_key", "values": "each_value", "items": "each_entry"}


def _round(b: Inferrer, body: list[ast.stmt], begin: Callable[[], object]) -> tuple[Ends, Ends]:
    """The ends that go on to another round, and those that leave."""

    def write() -> None:
        begin()
        b.block(body)

    exits = b.frame.exits
    outer = exits.pop("continue", []), exits.pop("break", [])
    try:
        again = b.attempt(b.here(), write)
        return again + [end for end, _ in exits["continue"]], [end for end, _ in exits["break"]]
    finally:
        exits["continue"], exits["break"] = outer


def _is_written(b: Inferrer) -> bool:
    return type(b.at[1]) in (ast.For, ast.While)


def while_statement(b: Inferrer, statement: ast.While) -> None:
    def write(_: Term) -> tuple[Ends, Ends]:
        ended: Ends = []

        def begin() -> None:
            start = b.here()
            true, false = b.test(statement.test)
            ended.extend(false)
            b.merge(start, true)

        b.live = b.frame.live(liveness.during[statement])
        again, leaving = _round(b, statement.body, begin)
        return again, ended + leaving

    liveness = b.frame.function.liveness
    b.live = b.frame.live(liveness.carried[statement])
    repeat(b, statement, None, write, is_written=_is_written(b))


def for_statement(b: Inferrer, statement: ast.For) -> None:
    is_stepwise = statement in b.decisions.stepwise
    source = _stepwise(b, statement.iter) if is_stepwise else b.expression(statement.iter)
    liveness = b.frame.function.liveness

    def write(item: Term) -> tuple[Ends, Ends]:
        b.live |= b.frame.live(liveness.during[statement])
        return _round(b, statement.body, lambda: assign(b, statement.target, b.reachable(item)))

    if is_stepped(source):
        _through_generator(b, statement, source, write)
        return
    items = (
        b.guarded(statement.iter, partial(iterable, b, source))
        if source.type != t.REFUSED
        else source
    )
    items = ir.Const(t.Sequence(t.REFUSED), None) if items.type == t.REFUSED else items
    b.live = b.frame.live(liveness.carried[statement])
    repeat(b, statement, items, write, is_written=_is_written(b))


def _through_generator(
    b: Inferrer, statement: ast.For, source: Term, write: Callable[[Term], tuple[Ends, Ends]]
) -> None:
    def consume(item: Term) -> None:
        top, live = b.here(), b.live
        again, leaving = write(item)
        broken.extend(leaving)
        b.merge(top, again, live)

    frame, broken = b.frame, list[object]()
    # The generator stays among the variables, so that an assignment to one that it reads is
    # noticed.
    holder, suspended = frame.key(f"generator#{id(statement)}"), frame.suspended
    b.variables[holder], frame.suspended = Binding(source), suspended | {holder}
    start, b.live = b.here(), frame.live(frame.function.liveness.carried[statement])
    try:
        ends = b.attempt(start, partial(each_item, b, source, consume))
    finally:
        frame.suspended = suspended
    b.merge(start, ends + broken, frame.live(frame.function.liveness.after[statement]))  # type: ignore[operator]
    b.variables.pop(holder, None)


def _stepwise(b: Inferrer, node: ast.expr) -> Term:
    """The iterable as a generator, which looks each item up when its round begins."""
    whole, inner, name = copy.copy(node), node, "by_position"
    match whole:
        case ast.Call(callee, [first, *others]) if names.external(b, callee) in (
            "enumerate",
            "zip",
        ):
            if not isinstance(first, ast.Starred):
                whole.args = [Given(_stepwise(b, first)), *others]
            return b.expression(whole)
        case ast.Call(callee, [only], []) if names.external(b, callee) == "reversed":
            value, name = b.expression(only), "backwards"
            whole.args = [Given(value)]
        case ast.Call(ast.Attribute(owner, method), [], []) if method in _STEPWISE:
            value, name = b.expression(owner), _STEPWISE[method]
            whole.func = ast.Attribute(Given(value), method)
        case _:
            value = b.expression(inner)
            whole = Given(value)
    kind = kind_of(value.type.value if isinstance(value.type, t.Optional) else value.type)
    kind = "dict" if kind in DICTS.split() else kind
    kind = "list" if kind == "ndarray" else kind
    name = "each_key" if (name, kind) == ("by_position", "dict") else name
    if kind == ("dict" if name in _STEPWISE.values() else "list"):
        return b.prelude(name, unwrapped(b, value))
    return b.expression(whole)
