"""Indexing and slicing, to read and to change."""

from dataclasses import dataclass

from ... import _types as t
from ..emitter.cases import by_case, operand, plain
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.fit import wider
from ..emitter.growth import with_room
from ..ir import terms as ir
from ..ir.runtime import lists
from ..ir.terms import Term
from ..lattice import is_fixed, join
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from . import dicts
from .iteration import as_kind, drained, iterable, listed, storable
from .scalars import integer, optional_integer, require_nonzero
from .table import METHODS, kind_of, method, nearest, overloaded


@dataclass(frozen=True)
class Bounds:
    start: Term
    stop: Term
    step: Term


def _indexable(b: Emitter, container: Term, *kinds: str) -> Term:
    if is_fixed(container.type):
        kind = "list" if kind_of(container.type) == "list" else "tuple"
        return listed(b, [plain(b, one) for one in items_of(b, container)], kind)  # type: ignore[arg-type]
    if kind_of(container.type) not in kinds:
        raise mistyped(f"{container.type} cannot be indexed like this", "make it a list first")
    return container


@method("ctx", "get")
def _context_field(b: Emitter, context: Term, key: Term, default: Term | None = None, /) -> Term:
    record, name = context.type, ir.known(key)
    assert isinstance(record, t.Record)
    if not isinstance(name, str):
        raise unsupported(f"a computed key of {record}", "write the key out")
    if name not in record.fields:
        raise Refusal("name", f"{record} has no key {name!r}", nearest(name, record.fields))
    return b.part(context, list(record.fields).index(name))


def item(b: Emitter, container: Term, key: Term | Bounds) -> Term:
    if found := overloaded("item", b, container, key):
        return found
    if isinstance(key, Bounds):
        return _sliced(b, container, key)
    if result := b.method(container, "__getitem__", key):
        return result
    if own := METHODS.get((kind_of(container.type), "__getitem__")):
        return own(b, container, key) or key
    match type_ := container.type:
        case t.Record(is_mapping=True):
            return _context_field(b, container, key)
        case t.Dict():
            return plain(b, dicts.entry(b, container, key))
        case t.Closure(definition=Class(type=t.Enum() as enum)):
            entries = (ir.bundle([ir.constant(n), ir.Const(enum, n)]) for n in enum.members)
            return item(b, ir.Build(t.Dict(t.STR, enum), tuple(entries)), key)
        case t.STR | t.Choice() | t.Enum(mixin=t.STR):
            return b.op(lists.GET, iterable(b, container), integer(b, key))
    position = ir.known_int(key := integer(b, key))
    if is_fixed(type_) and position is not None:
        return plain(b, b.part(container, _position(b, container, position)))
    items = _indexable(b, container, "list", "tuple", "range", "deque")
    return plain(b, b.op(lists.GET, items, b.atom(key)))


def _position(b: Emitter, container: Term, position: int) -> int:
    count = len(t.parts(container.type))
    return position % count if -count <= position < count else b.fail(IndexError)


def _sliced(b: Emitter, container: Term, span: Bounds) -> Term:
    ends = (span.start, span.stop, span.step)
    if is_fixed(container.type) and all(isinstance(end, ir.Const) for end in ends):
        known = [None if end.type == t.NONE else ir.known_int(integer(b, end)) for end in ends]
        if known[2] == 0:
            b.fail(ValueError)
        items = items_of(b, container)[slice(*known)]
        is_list = kind_of(container.type) == "list"
        if is_list and len(items) < 2:
            return listed(b, items, "list")
        return ir.Build(t.Tuple(tuple(one.type for one in items), is_list), tuple(items))
    whole = operand(b, container)
    whole = whole if whole.type == t.STR else _indexable(b, whole, "list", "tuple", "range")
    start, stop = optional_integer(b, span.start), optional_integer(b, span.stop)
    is_whole = span.start.type == span.stop.type == t.NONE
    if span.step.type == t.NONE:
        return b.op(lists.COPY, whole) if is_whole else b.op(lists.SLICE, whole, start, stop)
    if is_whole and ir.known_int(span.step) == -1:
        return b.op(lists.REVERSE, whole)
    step = by_case(b, span.step, lambda s: ir.constant(1) if s.type == t.NONE else integer(b, s))
    require_nonzero(b, step := b.atom(step))
    return b.op(lists.STRIDE, whole, start, stop, step)


def changeable(container: Term, kinds: str = "list deque") -> t.Sequence:
    if not isinstance(container.type, t.Sequence) or kind_of(container.type) not in kinds.split():
        hint = "build a new value, or copy it into a list of one type of item"
        raise mistyped(f"{container.type} cannot be changed like this", hint)
    return container.type


def with_room_for(b: Emitter, items: Term, value: Term) -> tuple[Term, Term]:
    """A sequence and a value to put in it, at one type of item."""
    type_, value = changeable(items), storable(b, value)
    wanted = wider(type_.item, value)
    return with_room(b, items, t.Sequence(wanted, type_.kind)), b.convert(value, wanted)


def with_room_for_all(b: Emitter, items: Term, more: Term) -> tuple[Term, Term]:
    type_ = changeable(items)
    more = as_kind(b, more, type_.kind)
    wanted = wider(type_, more)
    return with_room(b, items, wanted), b.convert(more, wanted)


def store_item(b: Emitter, container: Term, key: Term | Bounds, value: Term) -> None:
    if overloaded("store", b, container, key, value):
        return
    type_ = container.type
    if isinstance(key, Term) and b.method(container, "__setitem__", key, value):
        return
    if isinstance(key, Bounds):
        changeable(container, "list")
        if key.step.type != t.NONE:
            more = as_kind(b, drained(b, value), "list")
            b.prelude("set_strided", container, key.start, key.stop, key.step, more)
            return
        items, more = with_room_for_all(b, container, drained(b, value))
        ends = optional_integer(b, key.start), optional_integer(b, key.stop)
        b.mutate(items, lists.SET_SLICE, *ends, more)
    elif isinstance(type_, t.Dict):
        dicts.store_entry(b, container, key, value)
    elif isinstance(type_, t.Tuple) and type_.is_list and (at := ir.known_int(key)) is not None:
        parts, position, value = list(type_.items), _position(b, container, at), storable(b, value)
        parts[position] = wider(parts[position], value)
        container = with_room(b, container, t.Tuple(tuple(parts), True))
        b.update(container, position, b.convert(value, parts[position]))
    else:
        items, value = with_room_for(b, _homogeneous(b, container), value)
        b.mutate(items, lists.SET, integer(b, key), value)


def _homogeneous(b: Emitter, container: Term) -> Term:
    """A list of mixed types that changes by a computed position needs one type for its items."""
    if isinstance(container.type, t.Tuple) and container.type.is_list:
        return with_room(b, container, join(container.type, t.Sequence(t.NEVER)))
    return container


def delete_item(b: Emitter, container: Term, key: Term | Bounds) -> None:
    if isinstance(key, Term) and b.method(container, "__delitem__", key):
        return
    if isinstance(key, Bounds) and key.step.type != t.NONE:
        changeable(container, "list")
        b.prelude("delete_strided", container, key.start, key.stop, key.step)
    elif isinstance(key, Bounds):
        store_item(b, container, key, listed(b, [], "list"))
    elif isinstance(container.type, t.Dict):
        is_lenient = container.type.kind == "Counter"
        dicts.pop_entry(b, container, key, ir.constant(0) if is_lenient else None)
    else:
        changeable(container)
        b.mutate(b.atom(container), lists.DELETE, integer(b, key))
