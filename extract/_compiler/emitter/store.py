"""Shared objects. Each stands in its pool's table, and whatever refers to it holds its number."""

from collections.abc import Callable

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import logic, tables
from ..ir.terms import Term
from ..lattice import join_all, members, record_of
from .emitter import Emitter
from .fit import accepts


def loaded(b: Emitter, term: Term) -> Term:
    if not isinstance(term.type, t.Ref):
        return term
    return b.op(tables.LOAD, b.decisions.table(term.type), term, result=term.type.content)


def contents(b: Emitter, term: Term) -> Term:
    """The container, for an operation that looks into it. An instance's methods need its name."""
    record = record_of(term.type)
    return term if record and not record.is_tuple else loaded(b, term)


def allocated(b: Emitter, value: Term, reference: t.Ref) -> Term:
    """Moves an object into a table. Ownership sees to it that nothing else refers to it."""
    if not accepts(reference.content, value):
        b.decisions.make_room(reference, value.type)
    value, table = b.convert(value, reference.content), b.decisions.table(reference)
    number = b.op(tables.NEXT_REF, table, result=reference)
    b.mutate(table, tables.ALLOCATE, value)
    return number


def once(b: Emitter, key: object, type_: Type, make: Callable[[], Term]) -> Term:
    """The value that its first use made, which waits in a table of its own."""
    reference = b.decisions.reference((key, type_), t.Tuple((type_,)))
    table, first = b.decisions.table(reference), ir.Const(reference, 0)

    def store() -> None:
        b.mutate(table, tables.ALLOCATE, ir.bundle([b.convert(make(), type_)]))

    b.when(b.op(logic.SAME_FORM, b.op(tables.NEXT_REF, table, result=reference), first), store)
    return b.part(loaded(b, first), 0)


def merged(b: Emitter, term: Term, target: t.Ref) -> Term:
    """Two references that can stand for each other are to one pool."""
    b.decisions.pooled(target, term.type)
    return term if isinstance(term, ir.Var) else b.retyped(term, target)


def without_references(type_: Type) -> Type:
    """The type of a snapshot of containers. Instances stay, as do containers inside themselves."""
    if isinstance(type_, t.Ref):
        is_kept = record_of(type_) or type_.pool.root in t.pools_in(type_.content)
        return type_ if is_kept else without_references(type_.content)
    if isinstance(type_, t.Scalar):
        return t.Scalar(type_.classes)
    if isinstance(type_, t.Optional | t.Union):
        return join_all(map(without_references, members(type_)))
    return t.with_parts(type_, tuple(map(without_references, t.parts(type_))))
