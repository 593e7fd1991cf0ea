"""The builtins that make one sequence or iterator from others."""

from functools import partial, reduce

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, in_each, operand, present
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.environment import Outcomes
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Term
from ..lattice import has_special, is_generator, is_single_use
from ..refusals import mistyped, unsupported
from ..sources.classes import Class
from .iteration import as_kind, drained, is_stepped, iterable, own_items, search, storable
from .scalars import integer, require_nonzero
from .table import CONTAINERS, SPREADING, Items, Spread, function, is_spread, kind_of, known_flag

NOTHING = t.Sequence(t.NEVER, "iterator")


def _container(name: str, kind: t.SequenceKind) -> None:
    @function(name)
    def build(b: Emitter, items: Items | None = None, /) -> Term:
        return as_kind(b, items or ir.Build(NOTHING, ()), kind)

    CONTAINERS.add(build)


_container("list", "list")
_container("tuple", "tuple")


@function("collections.deque")
def _deque(b: Emitter, iterable: Items | None = None, maxlen: Term | None = None) -> Term:
    items = iterable or ir.Build(NOTHING, ())
    if maxlen is None or maxlen.type == t.NONE:
        return as_kind(b, items, "deque")
    if (most := ir.known_int(maxlen)) is None or most < 0:
        hint = "leave it out, and after each append call popleft() if the deque is too long"
        raise unsupported("a `maxlen` that is computed", hint)
    kept = b.op(lists.LAST_FEW, items, maxlen)
    return as_kind(b, kept, t.Sequence.bounded_kind(most))


CONTAINERS.add(_deque)


@function("len")
def _len(b: Emitter, value: Term, /) -> Term:
    value = present(b, value)
    if has_cases(value):
        return by_case(b, value, lambda one: _len(b, one))
    if is_single_use(value.type) or is_stepped(value):
        raise mistyped("an iterator has no length", "wrap it in list(...)")
    match value.type:
        case t.Tuple() | t.Record(is_tuple=True):
            return ir.constant(len(t.parts(value.type)))
        case t.Closure(definition=Class(type=t.Enum(members=names))):
            return ir.constant(len(names))
        case t.Sequence() | t.Set() | t.Dict():
            return b.op(lists.LEN, value)
    text = operand(b, value)
    if text.type != t.STR:
        raise mistyped(f"{value.type} has no length", "use a container or a string")
    known = ir.known(text)
    return ir.constant(len(known)) if isinstance(known, str) else b.op(lists.LEN, text)


@function("range")
def _range(b: Emitter, first: Term, stop: Term | None = None, step: Term | None = None, /) -> Term:
    ends = [integer(b, first), integer(b, stop)] if stop else [ir.constant(0), integer(b, first)]
    type_ = t.Sequence(t.INT, "range")
    if step is None:
        return b.op(lists.RANGE, *ends, result=type_)
    require_nonzero(b, step := b.atom(integer(b, step)))
    return b.op(lists.RANGE_BY, *ends, step, result=type_)


def iterator_of(b: Emitter, item: Type, primitive: Primitive, *arguments: Term) -> Term:
    return b.op(primitive, *arguments, result=t.Sequence(item, "iterator"))


@function("iter")
def started(b: Emitter, source: Term, sentinel: Term | None = None, /) -> Term:
    if sentinel:
        return b.prelude("called_until", source, sentinel)
    if has_special(source.type, "__iter__", "__getitem__"):
        return in_each(b, source, lambda one: b.method(one, "__iter__") or own_items(b, one))
    return source if is_stepped(source) else as_kind(b, iterable(b, source), "iterator")


@function("next")
def _next(b: Emitter, source: Term, default: Term | None = None, /) -> Term:
    def exhausted() -> Term:
        return default or b.fail(StopIteration)

    def take(cursor: Term) -> Term:
        item = b.op(lists.GET, cursor, ir.constant(0), raises=(StopIteration,))
        b.mutate(cursor, lists.TAIL, taken=item)
        return item

    def first(one: Term) -> Term:
        if has_special(one.type, "__next__"):
            asked = (
                b.prelude("asked_for_next", one, default) if default else b.method(one, "__next__")
            )
            return asked or exhausted()
        if kind_of(one.type) == "cursor":
            cursor = b.atom(one)
            return b.select(b.op(lists.NON_EMPTY, cursor), partial(take, cursor), exhausted)
        if not is_single_use(one.type):
            raise mistyped(f"{one.type} is no iterator", "wrap it in iter(...)")
        return search(b, one, lambda item: (ir.constant(True), item), exhausted)

    return in_each(b, source, first)


@function("intrinsic.has_more")
def _has_more(b: Emitter, cursor: Term, /) -> Term:
    return in_each(b, cursor, partial(b.op, lists.NON_EMPTY))


@function("intrinsic.next_of_each")
def _next_of_each(b: Emitter, cursors: Term, /) -> Term:
    """A tuple of an item from each, or None at the first that has none."""
    start, items = b.here(), []
    outcomes: Outcomes = []
    for position in range(len(t.parts(cursors.type))):
        cursor = b.part(cursors, position)
        (more,), (empty,) = b.branch(_has_more(b, cursor))
        outcomes.append((empty, ir.constant(None)))
        b.resume(more)
        items.append(b.atom(_next(b, cursor)))
    return b.choose(start, [*outcomes, (b.here(), ir.bundle(items))])


@function("intrinsic.next_or_filler")
def _next_or_filler(b: Emitter, cursors: Term, filler: Term, /) -> Term:
    return ir.bundle([b.atom(_next(b, one, filler)) for one in items_of(b, cursors)])


function("intrinsic.ahead")(lambda b, source, /: iterable(b, source))


@function("intrinsic.live_keys")
def _live_keys(b: Emitter, table: Term, /) -> Term:
    table = present(b, table)
    return b.op(tables.LIVE_KEYS, table, result=t.Sequence(t.parts(table.type)[0], "view"))


@function("enumerate")
def _enumerate(b: Emitter, /, iterable: Term, start: Term | None = None) -> Term:
    return _numbered(b, iterable, integer(b, start) if start else ir.constant(0))


def _numbered(b: Emitter, source: Term, first: Term) -> Term:
    if is_stepped(source):
        return b.prelude("numbered", source, first)
    items = iterable(b, source)
    return iterator_of(b, t.Tuple((t.INT, *t.parts(items.type))), lists.ENUMERATE, items, first)


@function("reversed")
def _reversed(b: Emitter, source: Term, /) -> Term:
    if is_single_use(source.type) or is_stepped(source) or "set" in kind_of(source.type):
        raise mistyped(f"{source.type} cannot be reversed", "wrap it in list(...)")
    items = iterable(b, source)
    return iterator_of(b, t.parts(items.type)[0], lists.REVERSE, items)


def tuples(b: Emitter, primitive: Primitive, sources: list[Term]) -> Term:
    """Nested pairs are the Lean form of longer tuples."""
    item = t.Tuple(tuple(t.parts(source.type)[0] for source in sources))
    if not sources:
        raise unsupported("this call without arguments", "write the result out")
    if len(sources) == 1:
        return iterator_of(b, item, lists.COPY, sources[0])
    return iterator_of(b, item, primitive, sources[0], tuples(b, primitive, sources[1:]))


@function("zip")
def _zip(b: Emitter, *given: Term, strict: Term | None = None) -> Term:
    is_strict = known_flag(strict, "strict")
    if is_spread(given):
        return _transposed(b, given, is_strict)
    lazy = [position for position, one in enumerate(given) if is_generator(one.type)]
    if lazy and lazy[0] > 0 and not is_strict:
        before, after = cursors_of(b, given[: lazy[0]]), cursors_of(b, given[lazy[0] + 1 :])
        return b.prelude("zipped_around", before, given[lazy[0]], after)
    has_cursor = any(is_stepped(one) and not is_generator(one.type) for one in given)
    if given and (has_cursor or is_stepped(given[0])):
        return b.prelude("zipped", given[0], cursors_of(b, given[1:]), ir.constant(is_strict))
    sources = [iterable(b, source) for source in given]
    if not is_strict or len(sources) < 2:
        return tuples(b, lists.ZIP, sources)
    sources = [b.atom(source) for source in sources]
    first, *others = (b.op(lists.LEN, source) for source in sources)
    is_uneven = reduce(partial(b.op, logic.OR), [b.op(logic.UNEQUAL, first, n) for n in others])
    return b.prelude("then_raising", tuples(b, lists.ZIP, sources), is_uneven)


SPREADING.add(_zip)


def cursors_of(b: Emitter, sources: tuple[Term, ...]) -> Term:
    return ir.bundle([b.atom(storable(b, started(b, source))) for source in sources])


def _transposed(b: Emitter, given: tuple[Term, ...], is_strict: bool) -> Term:
    if len(given) > 1 or not isinstance(given[0], Spread):
        raise unsupported("`*` beside other arguments of zip", "put them all in one list")
    rows = b.atom(mapped(b, drained(b, given[0].items), lambda row: iterable(b, row)))
    cell = next(iter(t.parts(t.parts(rows.type)[0])), None)
    if cell is None:
        return ir.Build(NOTHING, ())
    columns = iterator_of(b, t.Sequence(cell, "tuple"), lists.TRANSPOSE, rows)
    if not is_strict:
        return columns
    return b.prelude("then_raising", columns, logic.negation(b.op(lists.RECTANGULAR, rows)))


@function("map")
def _map(b: Emitter, change: Term, source: Term, /, *others: Term) -> Term:
    if others:
        return b.prelude("star_mapped", change, _zip(b, source, *others))
    return b.prelude("mapped", change, source)


@function("filter")
def _filter(b: Emitter, keep: Term, source: Term, /) -> Term:
    return (
        b.prelude("truthy", source) if keep.type == t.NONE else b.prelude("filtered", keep, source)
    )
