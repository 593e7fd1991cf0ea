"""Shallow and deep copies."""

from ... import _types as t
from ..emitter.cases import by_case
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import lists, logic
from ..ir.terms import Term
from ..lattice import holds_mutable, holds_reference, is_lazy
from ..refusals import Refusal, unsupported
from .table import DICTS, function, method


@method(f"list deque set frozenset {DICTS}", "copy")
def _copy(b: Emitter, container: Term) -> Term:
    if isinstance(container.type, t.Tuple):
        return ir.Build(container.type, tuple(items_of(b, container)))
    return b.op(lists.COPY, container)


def _require_copyable(value: Term) -> None:
    if any(is_lazy(inner) or isinstance(inner, t.Closure) for inner in t.within(value.type)):
        raise unsupported("copying an iterator, a view or a function", "wrap it in list(...)")


@function("copy.copy")
def _shallow_copy(b: Emitter, x: Term) -> Term:
    def one(given: Term) -> Term:
        found = contents(b, given)
        return _copy(b, found) if found.type.is_mutable else given

    _require_copyable(x)
    is_plain = not (holds_mutable(x.type) or holds_reference(x.type))
    return x if is_plain else by_case(b, x, one)


@function("copy.deepcopy")
def _deep_copy(b: Emitter, x: Term) -> Term:
    _require_copyable(value := x)
    if holds_reference(value.type):
        cause = "this copies a container that is changed under two names"
        raise Refusal("alias", cause, "copy each part, with list(...) or .copy()")
    return b.op(logic.DEEP_COPY, value) if holds_mutable(value.type) else value
