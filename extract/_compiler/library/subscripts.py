"""Indexing and slicing, to read and to change."""

import ast
from dataclasses import dataclass

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import is_fixed, is_unordered, join
from ..lowering.builder import Builder
from ..lowering.cases import by_case, has_cases, operand, plain, present
from ..lowering.conversion import accepts, items_of
from ..refusals import Refusal, mistyped, order_dependent, unsupported
from ..sources.classes import Class
from . import tables
from .iterables import in_order, iterable
from .scalars import integer, optional_integer, require_nonzero
from .table import Changed, nearest


@dataclass(frozen=True)
class Bounds:
    start: Term
    stop: Term
    step: Term


def bounds(b: Builder, node: ast.Slice) -> Bounds:
    parts = (node.lower, node.upper, node.step)
    return Bounds(*(b.expression(part) if part else ir.constant(None) for part in parts))


def subscript(b: Builder, node: ast.Subscript) -> Term:
    container = b.expression(node.value)
    if isinstance(node.slice, ast.Slice):
        span = bounds(b, node.slice)
        return by_case(b, present(b, container), lambda one: sliced(b, one, span))
    key = b.expression(node.slice)
    key = b.atom(key) if has_cases(container) else key
    return by_case(b, present(b, container), lambda one: item(b, one, key))


def _indexable(b: Builder, container: Term, *kinds: str) -> Term:
    items = iterable(b, container) if is_fixed(container.type) else container
    if is_unordered(items.type):
        raise order_dependent("which item this is")
    if getattr(items.type, "kind", None) not in kinds:
        raise mistyped(f"{container.type} cannot be indexed like this", "make it a list first")
    return items


def context_field(record: t.Record, key: Term) -> str:
    name = ir.known(key)
    if not isinstance(name, str):
        raise unsupported(f"a computed key of {record}", "write the key out")
    if name not in record.fields:
        raise Refusal("name", f"{record} has no key {name!r}", nearest(name, record.fields))
    return name


def item(b: Builder, container: Term, key: Term) -> Term:
    if result := b.method(container, "__getitem__", key):
        return result
    match type_ := container.type:
        case t.Record(is_mapping=True):
            return ir.part(container, context_field(type_, key))
        case t.Dict():
            container, key = tables.keyed_alike(b, container, key)
            return plain(b, b.fallible(type_.value, "Py.dictGet", container, key))
        case t.Closure(definition=Class(type=t.Enum() as enum)):
            entries = [
                ir.bundle([ir.constant(name), ir.Const(enum, name)]) for name in enum.members
            ]
            return item(b, ir.Build(t.Dict(t.STR, enum), tuple(entries)), key)
        case t.STR | t.Choice() | t.Enum(mixin=t.STR):
            return b.fallible(t.STR, "Py.get", iterable(b, container), integer(b, key))
    position = ir.known_int(key := integer(b, key))
    if is_fixed(type_) and position is not None:
        if not -len(t.parts(type_)) <= position < len(t.parts(type_)):
            b.fail()
        return plain(b, ir.part(container, position % len(t.parts(type_))))
    items = _indexable(b, container, "list", "tuple", "range", "deque")
    return plain(b, b.fallible(t.parts(items.type)[0], "Py.get", items, key))


def sliced(b: Builder, container: Term, span: Bounds) -> Term:
    ends = (span.start, span.stop, span.step)
    if is_fixed(container.type) and all(isinstance(end, ir.Const) for end in ends):
        known = [None if end.type == t.NONE else ir.known_int(integer(b, end)) for end in ends]
        if known[2] == 0:
            b.fail()
        items = items_of(b, container)[slice(*known)]
        is_list = getattr(container.type, "is_list", False)
        return ir.Build(t.Tuple(tuple(one.type for one in items), is_list), tuple(items))
    whole = operand(b, container)
    whole = whole if whole.type == t.STR else _indexable(b, whole, "list", "tuple", "range")
    start, stop = optional_integer(b, span.start), optional_integer(b, span.stop)
    is_whole = span.start.type == span.stop.type == t.NONE
    if span.step.type == t.NONE:
        result = (
            b.retyped(whole, whole.type)
            if is_whole
            else b.primitive(whole.type, "Py.slice", whole, start, stop)
        )
    elif is_whole and ir.known_int(span.step) == -1:
        result = b.primitive(whole.type, "Py.reverse", whole)
    else:
        step = by_case(
            b, span.step, lambda s: ir.constant(1) if s.type == t.NONE else integer(b, s)
        )
        require_nonzero(b, step := b.atom(step))
        result = b.primitive(whole.type, "Py.stride", whole, start, stop, step)
    return b.holding(result, whole)


def with_room_for(b: Builder, items: Term, value: Term) -> tuple[Term, Term]:
    """A sequence and a value to put in it, at one type of item."""
    assert isinstance(items.type, t.Sequence)
    item_type = items.type.item
    item_type = item_type if accepts(item_type, value) else join(item_type, value.type)
    return b.convert(items, t.Sequence(item_type, items.type.kind)), b.convert(value, item_type)


def _changeable(b: Builder, container: Term, *kinds: str) -> Term:
    if is_unordered(container.type):
        raise order_dependent("which item this is")
    if getattr(container.type, "kind", None) not in kinds:
        hint = "build a new value, or copy it into a list of one type of item"
        raise mistyped(f"{container.type} cannot be changed like this", hint)
    return container


def with_item(b: Builder, container: Term, key: Term, value: Term) -> Changed:
    if isinstance(container.type, t.Dict):
        return tables.with_entry(b, container, key, value)
    position = ir.known_int(key)
    if isinstance(container.type, t.Tuple) and container.type.is_list and position is not None:
        item(b, container, key)
        parts = items_of(b, container)
        parts[position] = value
        changed = ir.Build(t.Tuple(tuple(part.type for part in parts), True), tuple(parts))
        return Changed(changed, b.shared(value))
    items, value = with_room_for(b, _changeable(b, container, "list", "deque"), value)
    return Changed(b.fallible(items.type, "Py.set", items, integer(b, key), value), b.shared(value))


def without_item(b: Builder, container: Term, key: Term) -> Changed:
    if isinstance(container.type, t.Dict):
        return tables.pop_entry(b, container, key)
    items = _changeable(b, container, "list", "deque")
    return Changed(b.fallible(items.type, "Py.delete", items, integer(b, key)))


def with_slice(b: Builder, container: Term, span: Bounds, source: Term) -> Changed:
    if span.step.type != t.NONE:
        raise unsupported("changing a slice with a step", "assign the items in a loop")
    items, source = _changeable(b, container, "list"), in_order(b, source, "this list")
    type_ = t.Sequence(join(t.parts(items.type)[0], t.parts(source.type)[0]))
    source = b.convert(
        b.holding(b.retyped(source, t.Sequence(t.parts(source.type)[0])), source), type_
    )
    ends = optional_integer(b, span.start), optional_integer(b, span.stop)
    changed = b.primitive(type_, "Py.setSlice", b.convert(items, type_), *ends, source)
    return Changed(changed, b.shared(source))
