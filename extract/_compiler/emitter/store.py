"""Shared objects. Each stands in its pool's table, and whatever refers to it holds its number."""

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import tables
from ..ir.terms import Term
from ..lattice import join, join_all, members
from ..refusals import unsupported
from .emitter import Emitter
from .fit import accepts


def contents(b: Emitter, term: Term) -> Term:
    """The object, for an operation that looks into it or changes it."""
    if not isinstance(term.type, t.Ref):
        return term
    return b.op(tables.LOAD, b.decisions.table(term.type), term, result=term.type.content)


def make_room(b: Emitter, reference: t.Ref, content: Type) -> None:
    pool = reference.pool.root
    wider = join(pool.content, content)
    b.decisions.is_stale |= wider != pool.content
    pool.content = wider


def allocated(b: Emitter, value: Term, reference: t.Ref) -> Term:
    """Moves an object into a table. Ownership sees to it that nothing else refers to it."""
    if not accepts(reference.content, value):
        make_room(b, reference, value.type)
    value, table = b.convert(value, reference.content), b.decisions.table(reference)
    number = b.op(tables.NEXT_REF, table, result=reference)
    b.mutate(table, tables.ALLOCATE, value)
    return number


def merged(b: Emitter, term: Term, target: t.Ref) -> Term:
    """Two references that can stand for each other are to one pool."""
    assert isinstance(term.type, t.Ref)
    gone, kept = term.type.pool.root, target.pool.root
    gone.merged_into, b.decisions.is_stale = kept, True
    make_room(b, target, gone.content)
    return term if isinstance(term, ir.Var) else b.retyped(term, target)


def without_references(type_: Type, enclosing: tuple[Type, ...] = ()) -> Type:
    """The type of a snapshot, in which each reference is replaced by what it refers to."""
    if type_ in enclosing:
        raise unsupported("a container that holds itself, in this place", "take its parts")
    if isinstance(type_, t.Ref):
        return without_references(type_.content, (*enclosing, type_))
    if isinstance(type_, t.Scalar):
        return t.Scalar(type_.classes)
    if isinstance(type_, t.Optional | t.Union):
        return join_all(without_references(member, enclosing) for member in members(type_))
    return t.with_parts(type_, tuple(without_references(p, enclosing) for p in t.parts(type_)))
