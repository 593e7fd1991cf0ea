"""Shallow and deep copies."""

from ... import _types as t
from ..emitter.cases import by_case
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.graphs import deep_copy, graph_of
from ..emitter.store import loaded
from ..ir import terms as ir
from ..ir.runtime import lists, logic
from ..ir.terms import Term
from ..lattice import has_special, holds_mutable, holds_reference, is_lazy, is_object
from ..refusals import unsupported
from .table import DICTS, function, method


@method(f"list deque set frozenset {DICTS}", "copy")
def _copy(b: Emitter, container: Term) -> Term:
    if isinstance(container.type, t.Tuple):
        return ir.Build(container.type, tuple(items_of(b, container)))
    return b.op(lists.COPY, container)


def _inside(value: Term) -> list[t.Type]:
    return t.within(graph_of(value.type))


def _require_copyable(value: Term) -> None:
    if any(is_lazy(one) or (isinstance(one, t.Closure) and one.parts) for one in _inside(value)):
        hint = "if it may be read to its end now, wrap it in list(...)"
        raise unsupported("copying an iterator, a view or a function", hint)


@function("copy.copy")
def _shallow_copy(b: Emitter, x: Term) -> Term:
    def one(given: Term) -> Term:
        if answer := b.method(given, "__copy__"):
            return answer
        if isinstance((found := loaded(b, given)).type, t.Record) and is_object(found.type):
            return ir.Build(found.type, tuple(items_of(b, found)))
        return _copy(b, found) if found.type.is_mutable else given

    _require_copyable(x)
    is_plain = not (holds_mutable(x.type) or holds_reference(x.type))
    return x if is_plain and not has_special(x.type, "__copy__") else by_case(b, x, one)


@function("copy.deepcopy")
def _deep_copy(b: Emitter, x: Term) -> Term:
    _require_copyable(value := x)
    if any(has_special(one, "__deepcopy__") for one in _inside(value)):
        hint = "give that method a plain name, and call it"
        raise unsupported("a deep copy of an object with its own `__deepcopy__`", hint)
    if holds_reference(value.type):
        return deep_copy(b, value)
    return b.op(logic.DEEP_COPY, value) if holds_mutable(value.type) else value
