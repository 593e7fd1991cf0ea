"""Taking a value out of the tables with all that it refers to, and putting one in.

That is how shared objects leave and enter a translation, and how they are copied deeply.
`_types/graphs.py` says how they are numbered.
"""

import ast
from collections.abc import Callable
from functools import cache, partial, reduce

from ... import _types as t
from ..._types import Type
from ..ir import terms as ir
from ..ir.runtime import logic, tables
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

    def content(pool: t.Pool, reference: Term) -> Term:
        return _untracked(b, b.op(tables.LOAD, stores[pool], reference, result=pool.content))

    def meet(reference: Term) -> Term:
        b.mutate(_of_its_pool(b, numbers, reference), tables.MEET, reference)
        return reference

    def number(reference: Term) -> Term:
        own = _of_its_pool(b, numbers, reference)
        return b.op(tables.NUMBER_OF, own, reference, result=reference.type)

    def read_next(pool: t.Pool, _: Term) -> tuple[Ends, Ends]:
        def read() -> None:
            reference = b.op(tables.FIRST_UNREAD, numbers[pool], result=t.Ref(pool))
            b.mutate(numbers[pool], tables.ADVANCE)
            _relinked(b, meet, content(pool, reference))

        (yes,), no = b.branch(b.op(tables.HAS_UNREAD, numbers[pool]))
        return b.attempt(yes, read), no

    def sweep(_: Term) -> tuple[Ends, Ends]:
        # A loop for each pool: the kernel is slow on a state whose parts are mostly passed on.
        for pool in leading_on:
            repeat(b, None, None, partial(read_next, pool))
        unread = [b.op(tables.HAS_UNREAD, numbers[pool]) for pool in leading_on]
        return b.branch(reduce(partial(b.op, logic.OR), unread))

    def objects(pool: t.Pool) -> Term:
        def renumbered(reference: Term) -> Term:
            return _untracked(b, _relinked(b, number, content(pool, reference)))

        met = b.op(tables.MET, numbers[pool], result=t.Sequence(t.Ref(pool)))
        return mapped(b, met, renumbered, t.Sequence(pool.content))

    _relinked(b, meet, root := b.atom(_untracked(b, root)))
    if leading_on := [pool for pool in graph.pools if holds_reference(pool.content)]:
        repeat(b, None, None, sweep)
    parts = [b.atom(_relinked(b, number, root)), *(b.atom(objects(pool)) for pool in graph.pools)]
    return _untracked(b, ir.Build(graph, tuple(parts)))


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
