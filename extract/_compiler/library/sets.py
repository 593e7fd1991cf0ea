"""Sets and frozensets."""

from functools import partial

from ... import _types as t
from ..emitter.arrays import as_key
from ..emitter.cases import present
from ..emitter.emitter import Emitter
from ..emitter.fit import wider
from ..emitter.growth import with_room
from ..emitter.loops import for_each
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import lists, tables
from ..ir.terms import Term
from ..lattice import join, require_key
from ..refusals import mistyped
from .iteration import folded, iterable, spread
from .table import CONTAINERS, SPREADING, Items, Spread, function, is_spread, kind_of, method


def to_set(b: Emitter, items: Term | None, frozen: bool) -> Term:
    if items is None:
        return ir.Build(t.Set(t.NEVER, frozen), ())
    items = as_key(b, items)
    require_key(item := t.parts(items.type)[0])
    primitive = tables.ORDERED if ir.made_by(items) is tables.UNORDERED else tables.TO_SET
    return b.op(primitive, items, result=t.Set(item, frozen))


@function("set")
def _set(b: Emitter, items: Items | None = None, /) -> Term:
    return to_set(b, items, frozen=False)


@function("frozenset")
def _frozenset(b: Emitter, items: Items | None = None, /) -> Term:
    return to_set(b, items, frozen=True)


CONTAINERS.update((_set, _frozenset))


def views_as_sets(b: Emitter, left: Term, right: Term) -> tuple[Term, Term]:
    """A dict's keys, and its items, act as a set beside another set or such a view."""
    are_views = [ir.made_by(side) in (tables.KEYS, tables.ITEMS) for side in (left, right)]
    if not all(
        view or isinstance(side.type, t.Set)
        for view, side in zip(are_views, (left, right), strict=True)
    ):
        return left, right
    return _as_set(b, left), _as_set(b, right)


def _as_set(b: Emitter, term: Term) -> Term:
    term = present(b, term)
    return term if isinstance(term.type, t.Set) else to_set(b, iterable(b, term), frozen=False)


def _with_items(b: Emitter, container: Term, item: t.Type) -> Term:
    return b.convert(container, t.with_parts(container.type, (item,)))


def _alike(b: Emitter, left: Term, right: Term) -> tuple[Term, Term]:
    """Two sets, at one type of item."""
    right = _as_set(b, right)
    item = join(*t.parts(left.type), *t.parts(right.type))
    return _with_items(b, left, item), _with_items(b, right, item)


def combined(b: Emitter, symbol: str, left: Term, right: Term) -> Term:
    return b.op(tables.SET_OPERATORS[symbol], *_alike(b, left, right))


def combine_in_place(b: Emitter, symbol: str, container: Term, other: Term) -> None:
    other = _as_set(b, other)
    require_key(item := join(*t.parts(container.type), *t.parts(other.type)))
    container = with_room(b, container, t.Set(item))
    b.mutate(container, tables.SET_OPERATORS[symbol], _with_items(b, other, item))


def _operation(name: str, update: str, symbol: str) -> None:
    def operation(b: Emitter, container: Term, *others: Items) -> Term:
        check(others)
        with_row = partial(combined, b, symbol)
        for other in others:
            if isinstance(other, Spread):
                rows = spread(b, (other,))
                container = folded(b, rows, b.op(lists.COPY, container), with_row)
            else:
                container = combined(b, symbol, container, other)
        return b.op(lists.COPY, container)

    def in_place(b: Emitter, container: Term, *others: Items) -> None:
        check(others)
        for other in others:
            if isinstance(other, Spread):
                for_each(b, spread(b, (other,)), partial(combine_in_place, b, symbol, container))
            else:
                combine_in_place(b, symbol, container, other)

    def unbound(b: Emitter, *sets: Term) -> Term:
        """`set.union(*parts)`"""
        if not is_spread(sets[:1]):
            return operation(b, _a_set(b, sets[0] if sets else ir.constant(None)), *sets[1:])
        rows = b.atom(spread(b, sets))
        first = b.op(lists.GET, rows, ir.constant(0), raises=(TypeError,))
        rest = b.op(lists.TAIL, rows)
        return operation(b, _a_set(b, first), Spread(rest.type, rest))

    def check(others: tuple[Term, ...]) -> None:
        if symbol == "^" and (len(others) != 1 or is_spread(others)):
            raise mistyped(f"{name} takes one argument", "give it one")

    if symbol == "&":
        # Unlike the others, an intersection may stop reading an iterator early.
        operation.__annotations__["others"] = in_place.__annotations__["others"] = Term
    method("set frozenset", name)(operation)
    method("set", update)(in_place)
    if symbol != "^":
        function(f"set.{name}")(unbound)
    SPREADING.update((operation, in_place, unbound))


def _a_set(b: Emitter, term: Term) -> Term:
    if kind_of(term.type) != "set":
        raise mistyped(f"this needs a set, not {term.type}", "wrap it in set(...)")
    return present(b, term)


_operation("union", "update", "|")
_operation("intersection", "intersection_update", "&")
_operation("difference", "difference_update", "-")
_operation("symmetric_difference", "symmetric_difference_update", "^")


@method("set frozenset", "issubset")
def _is_subset(b: Emitter, container: Term, other: Items, /) -> Term:
    return b.op(tables.SUBSET, *_alike(b, container, other))


@method("set frozenset", "issuperset")
def _is_superset(b: Emitter, container: Term, other: Term, /) -> Term:
    return b.op(tables.SUBSET, *reversed(_alike(b, container, other)))


@method("set frozenset", "isdisjoint")
def _is_disjoint(b: Emitter, container: Term, other: Term, /) -> Term:
    return b.op(tables.DISJOINT, *_alike(b, container, other))


def _change(
    b: Emitter, primitive: Primitive, container: Term, value: Term, must_hold: bool
) -> None:
    value = as_key(b, value)
    require_key(item := wider(t.parts(container.type)[0], value))
    container, value = with_room(b, container, t.Set(item)), b.convert(value, item)
    if must_hold:
        b.require(b.op(lists.CONTAINS, container, value := b.atom(value)), KeyError)
    b.mutate(container, primitive, value)


method("set", "add")(lambda b, items, value, /: _change(b, tables.SET_ADD, items, value, False))
method("set", "discard")(lambda b, items, value, /: _change(b, tables.DISCARD, items, value, False))
method("set", "remove")(lambda b, items, value, /: _change(b, tables.DISCARD, items, value, True))
