"""Taking a value out of the tables with all that it refers to, and putting one in.

That is how shared objects leave and enter a translation, and how they are copied deeply.
`_types/graphs.py` says how they are numbered.
"""

import ast
from collections.abc import Callable
from functools import cache, partial

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Term
from ..lattice import holds_reference
from .cases import each, split
from .emitter import Emitter
from .environment import Ends
from .growth import made_at
from .loops import for_each, mapped, repeat

_NUMBERING = t.Cell(t.Basic("numbering", "Py.Numbering"))


def _relinked(b: Emitter, change: Callable[[Term], Term], term: Term) -> Term:
    """The value with each of its references changed, from left to right."""
    inner, type_ = partial(_relinked, b, change), term.type
    if not holds_reference(type_):
        return term
    match type_:
        case t.Ref():
            return b.atom(change(b.atom(term)))
        case t.Unset(held):
            none = ir.Build(t.Unset(t.NEVER), (), "none")
            cases = partial(b.arms, term, [("some", ir.Var(held)), ("none", none)])
        case t.Optional() | t.Union():
            cases = partial(split, b, term, deep=False)
        case t.Set(item):
            return b.op(tables.TO_SET, mapped(b, term, inner, t.Sequence(item)), result=type_)
        case t.Container():
            return mapped(b, term, inner, type_)
        case _:
            whole = b.atom(term)
            return ir.Build(type_, tuple(inner(b.part(whole, n)) for n in range(len(type_.parts))))
    return each(b, cases, lambda one: b.convert(inner(one), type_))


def _of_its_pool(b: Emitter, terms: dict[t.Pool, Term], reference: Term) -> Term:
    if (pool := t.pools_in(reference.type)[0]) not in terms:
        # A field has changed since the graph's type was found.
        b.decisions.is_stale = True
        b.give_up()
    return terms[pool]


def _untracked(b: Emitter, term: Term) -> Term:
    return b.op(logic.UNTRACKED, term)


def exported(b: Emitter, root: Term, graph: t.Graph) -> Term:
    return b.helper(("graph", graph), partial(_export, graph), root)


def _export(graph: t.Graph, b: Emitter, root: Term) -> Term:
    stores = {pool: b.decisions.table(t.Ref(pool)) for pool in graph.pools}
    numbers = {p: b.op(tables.NO_NUMBERS, one, result=_NUMBERING) for p, one in stores.items()}
    found = {p: b.let(ir.Build(t.Sequence(p.content), ()), "objects") for p in graph.pools}

    def number(reference: Term) -> Term:
        b.mutate(own := _of_its_pool(b, numbers, reference), tables.MEET, reference)
        return b.op(tables.NUMBER_OF, own, reference, result=reference.type)

    def read(pool: t.Pool) -> None:
        reference = b.op(tables.FIRST_UNREAD, numbers[pool], result=t.Ref(pool))
        b.mutate(numbers[pool], tables.ADVANCE)
        content = b.op(tables.LOAD, stores[pool], reference, result=pool.content)
        b.mutate(
            found[pool], lists.PUSH, _untracked(b, _relinked(b, number, _untracked(b, content)))
        )

    def round_(_: Term) -> tuple[Ends, Ends]:
        again: Ends = []
        for pool in graph.pools:
            (yes,), (no,) = b.branch(b.op(tables.HAS_UNREAD, numbers[pool]))
            again += b.attempt(yes, partial(read, pool))
            b.resume(no)
        return again, [b.here()]

    root = b.atom(_relinked(b, number, _untracked(b, root)))
    repeat(b, None, None, round_)
    return _untracked(b, ir.Build(graph, (root, *found.values())))


def imported(b: Emitter, graph: Term) -> Term:
    """The root, once new objects stand in the tables."""
    return b.helper(("root", graph.type), _import, graph)


@cache
def _maker(pool: t.Pool) -> ast.AST:
    """Stands for the expression that made the objects which come from outside."""
    return ast.Name(str(pool.number))


def _import(b: Emitter, whole: Term) -> Term:
    graph = whole.type
    assert isinstance(graph, t.Graph)
    stores = {pool: b.decisions.table(t.Ref(pool)) for pool in graph.pools}
    firsts = {p: b.op(tables.NEXT_REF, one, result=t.Ref(p)) for p, one in stores.items()}

    def moved(reference: Term) -> Term:
        return b.op(tables.REF_AT, _of_its_pool(b, firsts, reference), reference)

    def allocate(pool: t.Pool, content: Term) -> None:
        relinked = _untracked(b, _relinked(b, moved, _untracked(b, content)))
        new = made_at(b, _maker(pool), relinked, is_entry=True)
        b.decisions.make_room(t.Ref(pool), new.type)
        b.mutate(stores[pool], tables.ALLOCATE, new)

    for position, pool in enumerate(graph.pools, 1):
        for_each(b, b.part(whole, position), partial(allocate, pool))
    return _untracked(b, _relinked(b, moved, _untracked(b, b.part(whole, 0))))


def deep_copy(b: Emitter, value: Term) -> Term:
    value = b.atom(value)
    copy = imported(b, exported(b, value, graph_of(value.type)))
    return b.op(logic.STANDING_FOR, b.op(logic.DEEP_COPY, value), copy)


def graph_of(root: Type) -> t.Graph:
    return t.Graph(root, t.pools_in(root))
