"""The methods of lists, tuples and deques."""

from ... import _types as t
from ..emitter.cases import operand
from ..emitter.emitter import Emitter, Handler
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import lists, numbers
from ..ir.runtime.logic import negation
from ..ir.terms import Term
from ..lattice import holds_mutable, holds_reference
from .comparison import same_item
from .iteration import as_kind, each_item, is_stepped, iterable, search
from .reductions import sorted_items
from .scalars import integer
from .subscripts import changeable, with_room_for, with_room_for_all
from .table import ATTRIBUTES, DICTS, method


@method("list tuple range deque NamedTuple", "count")
def _count(b: Emitter, container: Term, wanted: Term, /) -> Term:
    wanted, ints = b.atom(wanted), t.Sequence(t.INT)
    hits = mapped(b, iterable(b, container), lambda x: operand(b, same_item(b, x, wanted)), ints)
    return b.op(lists.SUM, hits)


@method("list tuple deque NamedTuple", "index")
def _index_between(
    b: Emitter, items: Term, wanted: Term, start: Term | None = None, stop: Term | None = None, /
) -> Term:
    if start is None:
        return _index(b, items, wanted)
    bounds = integer(b, start), integer(b, stop) if stop else ir.constant(None)
    return b.prelude("index_between", as_kind(b, iterable(b, items), "list"), wanted, *bounds)


@method("range", "index")
def _index(b: Emitter, container: Term, wanted: Term, /) -> Term:
    wanted, items = b.atom(wanted), iterable(b, container)
    pairs = t.Sequence(t.Tuple((t.INT, *t.parts(items.type))), "tuple")

    def judge(pair: Term) -> tuple[Term, Term]:
        return same_item(b, b.part(pair, 1), wanted), b.part(pair, 0)

    numbered = b.op(lists.ENUMERATE, items, ir.constant(0), result=pairs)
    return search(b, numbered, judge, lambda: b.fail(ValueError))


def _add(b: Emitter, primitive: Primitive, container: Term, value: Term, *before: Term) -> None:
    items, value = with_room_for(b, container, value)
    b.mutate(items, primitive, *before, value)
    trim(b, items, lists.FIRST_FEW if primitive is lists.PUSH_LEFT else lists.LAST_FEW)


def trim(b: Emitter, items: Term, kept: Primitive = lists.LAST_FEW) -> None:
    """Holds a deque to its `maxlen`."""
    if (most := changeable(items).maxlen) is not None:
        b.mutate(items, kept, ir.constant(most))


ATTRIBUTES["deque", "maxlen"] = lambda b, items: ir.constant(changeable(items).maxlen)
method("list deque", "append")(lambda b, items, value, /: _add(b, lists.PUSH, items, value))
method("deque", "appendleft")(lambda b, items, value, /: _add(b, lists.PUSH_LEFT, items, value))


@method("list deque", "insert")
def _insert(b: Emitter, container: Term, position: Term, value: Term, /) -> None:
    if (most := changeable(container).maxlen) is not None:
        size = b.op(lists.LEN, container)
        b.require(b.op(numbers.ORDERS["<"], size, ir.constant(most)), IndexError)
    _add(b, lists.INSERT, container, value, integer(b, position))


@method("list deque", "extend")
def extend(b: Emitter, container: Term, source: Term, /) -> None:
    container = b.atom(container)
    if is_stepped(source):
        # Each item is in the list before the next is computed.
        each_item(b, source, lambda item: _add(b, lists.PUSH, container, item))
        return
    items, more = with_room_for_all(b, container, iterable(b, source))
    b.mutate(items, lists.APPEND, more)
    trim(b, items)


@method("list", "pop")
def _pop(b: Emitter, container: Term, position: Term | None = None, /) -> Term:
    changeable(items := b.atom(container))
    position = b.atom(integer(b, position)) if position else ir.constant(-1)
    value = b.op(lists.GET, items, position)
    b.mutate(items, lists.DELETE, position, taken=value)
    return value


method("deque", "pop")(lambda b, container: _pop(b, container))


@method("deque", "popleft")
def _pop_left(b: Emitter, container: Term) -> Term:
    value = b.op(lists.GET, items := b.atom(container), ir.constant(0))
    b.mutate(items, lists.TAIL, taken=value)
    return value


@method("list deque", "remove")
def _remove(b: Emitter, container: Term, wanted: Term, /) -> None:
    changeable(items := b.atom(container))
    b.mutate(items, lists.DELETE, _index(b, items, wanted))


@method("list deque", "reverse")
def _reverse(b: Emitter, container: Term) -> None:
    changeable(container)
    b.mutate(b.atom(container), lists.REVERSE)


@method(f"list deque set {DICTS}", "clear")
def _clear(b: Emitter, container: Term) -> None:
    if isinstance(container.type, t.Tuple):
        changeable(container)
    b.mutate(b.atom(container), lists.CLEAR)


@method("list", "sort")
def _sort(
    b: Emitter, container: Term, *, key: Term | None = None, reverse: Term | None = None
) -> None:
    changeable(container := b.atom(container))
    items = b.atom(as_kind(b, container, "list"))
    if key is None or not (holds_mutable(key.type) or holds_reference(key.type)):
        b.rearrange(container, sorted_items(b, items, key=key, reverse=reverse))
        return
    # CPython's list is empty while it is sorted, and in no known order after a key has raised.
    # So a handler gets nothing: the ends that it gathers stay open, and are unknown.
    b.mutate(container, lists.CLEAR)
    outer, unknown = b.handlers, Handler(tuple(c for one in b.handlers for c in one.classes))
    b.handlers = (unknown,) if outer else ()
    try:
        result = b.atom(sorted_items(b, items, key=key, reverse=reverse))
    finally:
        b.handlers = outer
    b.require(negation(b.op(lists.NON_EMPTY, container)), ValueError)
    b.rearrange(container, result)
