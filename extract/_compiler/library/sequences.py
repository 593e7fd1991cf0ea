"""The methods of lists, tuples and deques."""

import ast

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lowering.builder import Builder
from ..lowering.cases import operand
from ..lowering.ownership import require_lasting
from ..refusals import unsupported
from .arithmetic import concatenated
from .comparison import same_item
from .iterables import as_kind, in_order, iterable
from .scalars import integer
from .searching import sorted_items
from .subscripts import with_room_for
from .table import Callback, Changed, Items, function, method, mutator


def _listed(b: Builder, container: Term) -> Term:
    if not isinstance(container.type, t.Sequence):
        raise unsupported(f"changing {container.type}, a list of mixed types,", "build a new list")
    return container


def _in_order(b: Builder, container: Term) -> Term:
    return in_order(b, _listed(b, container), "this change")


@method("list tuple range deque NamedTuple", "count")
def _count(b: Builder, container: Term, wanted: Term, /) -> Term:
    wanted = b.atom(wanted)
    hits = b.mapped(iterable(b, container), lambda one: operand(b, same_item(b, one, wanted)))
    return b.primitive(t.INT, "Py.sum", b.convert(hits, t.Sequence(t.INT)))


@method("list tuple range deque NamedTuple", "index")
def _index(b: Builder, container: Term, wanted: Term, /) -> Term:
    wanted, items = b.atom(wanted), in_order(b, container, "this position")
    test = b.function(t.parts(items.type), lambda one: same_item(b, one, wanted), t.BOOL)
    found = b.pure(b.traversal(t.Optional(t.INT), "Py.indexWhere", items, test))
    return b.fallible(t.INT, "Py.unwrap", found)


@method("list deque set frozenset dict", "copy")
def _copy(b: Builder, container: Term) -> Term:
    return b.holding(b.retyped(container, container.type), container)


@function("copy.copy")
def _shallow_copy(b: Builder, value: Term, /) -> Term:
    require_lasting(value)
    return _copy(b, value) if isinstance(value.type, t.Sequence | t.Set | t.Dict) else value


@function("copy.deepcopy")
def _deep_copy(b: Builder, source: ast.expr, /) -> Term:
    """A row that stands twice in the original also stands twice in the copy."""
    value = b.expression(source)
    owner = b.variables.get(source.id) if isinstance(source, ast.Name) else None
    copied = _shallow_copy(b, value)
    shared = min(b.shared(copied), owner.shared) if owner else b.shared(copied)
    return b.fresh(b.retyped(copied, copied.type), shared)


@mutator("list deque", "append")
def _append(b: Builder, container: Term, value: Term, /) -> Changed:
    items, value = with_room_for(b, _listed(b, container), value)
    return Changed(b.primitive(items.type, "Py.push", items, value), b.shared(value))


@mutator("deque", "appendleft")
def _append_left(b: Builder, container: Term, value: Term, /) -> Changed:
    items, value = with_room_for(b, container, value)
    return Changed(b.primitive(items.type, "List.cons", value, items), b.shared(value))


@mutator("list deque", "extend")
def _extend(b: Builder, container: Term, items: Items, /) -> Changed:
    type_ = _listed(b, container).type
    assert isinstance(type_, t.Sequence)
    # The container's own items stay where they are, so only the new ones count as stored.
    own = b.fresh(b.retyped(container, type_))
    result = concatenated(b, own, as_kind(b, items, "list" if type_.kind == "bag" else type_.kind))
    return Changed(result, b.shared(result))


@mutator("list deque", "insert")
def _insert(b: Builder, container: Term, position: Term, value: Term, /) -> Changed:
    items, value = with_room_for(b, _in_order(b, container), value)
    inserted = b.primitive(items.type, "Py.insertAt", items, integer(b, position), value)
    return Changed(inserted, b.shared(value))


@mutator("list", "pop")
def _pop(b: Builder, container: Term, position: Term | None = None, /) -> Changed:
    items = _in_order(b, container)
    position = b.atom(integer(b, position)) if position else ir.constant(-1)
    value = b.fallible(t.parts(items.type)[0], "Py.get", items, position)
    return Changed(b.fallible(items.type, "Py.delete", items, position), result=value)


@mutator("deque", "pop")
def _pop_right(b: Builder, container: Term) -> Changed:
    return _pop(b, container)


@mutator("deque", "popleft")
def _pop_left(b: Builder, container: Term) -> Changed:
    value = b.fallible(t.parts(container.type)[0], "Py.get", container, ir.constant(0))
    return Changed(b.primitive(container.type, "List.tail", container), result=value)


@mutator("list deque", "remove")
def _remove(b: Builder, container: Term, wanted: Term, /) -> Changed:
    position = _index(b, _listed(b, container), wanted)
    return Changed(b.fallible(container.type, "Py.delete", container, position))


@mutator("list deque", "reverse")
def _reverse(b: Builder, container: Term) -> Changed:
    return Changed(b.primitive(container.type, "Py.reverse", _listed(b, container)))


@mutator("list deque set dict", "clear")
def _clear(b: Builder, container: Term) -> Changed:
    if isinstance(container.type, t.Tuple):
        _listed(b, container)
    return Changed(ir.Build(container.type, ()))


@mutator("list", "sort")
def _sort(
    b: Builder, container: Term, *, key: Callback | None = None, reverse: Term | None = None
) -> Changed:
    return Changed(sorted_items(b, _listed(b, container), key=key, reverse=reverse))
