"""Going through the items of any value.

A generator's body is written into whatever reads it, so it is as lazy as Python's. Other iterators
are computed at once, as lists; ownership sees to it that nothing changes what they would read
later.
"""

from collections.abc import Callable
from functools import partial, reduce

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, operand, plain, present
from ..emitter.conversion import items_of
from ..emitter.emitter import Consumer, Emitter, Unreachable
from ..emitter.environment import Binding, Outcomes
from ..emitter.fit import accepts, common_type
from ..emitter.loops import collected, for_each
from ..ir import terms as ir
from ..ir.runtime import lists, tables, text
from ..ir.terms import Term
from ..lattice import has_special, is_generator, is_single_use, members
from ..refusals import mistyped, unsupported
from ..sources.classes import Class
from .table import Spread, is_spread, kind_of, overloaded


def is_stepped(term: Term) -> bool:
    """Whether it matters how many of its items are read, and when."""
    is_own = has_special(term.type, "__iter__", "__getitem__")
    return is_own or any(is_generator(x) or kind_of(x) == "cursor" for x in members(term.type))


def own_items(b: Emitter, instance: Term) -> Term:
    """What a loop over an instance of a user's class reads."""
    found = b.method(instance, "__iter__") or b.prelude("indexed_from_zero", instance)
    return b.prelude("asked_for_each", found) if has_special(found.type, "__next__") else found


def iterable(b: Emitter, term: Term) -> Term:
    """The items as a sequence, for a reader that may stop early."""
    term = present(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: as_kind(b, iterable(b, one), "view"))
    if found := overloaded("iterable", b, term):
        return found
    if has_special(term.type, "__iter__", "__getitem__"):
        return iterable(b, own_items(b, term))
    match type_ := term.type:
        case t.Sequence(kind="cursor"):
            hint = "if each reader should get every item, make it a list"
            raise unsupported("an iterator that is read again, in this place,", hint)
        case t.Sequence():
            return term
        case t.Closure(is_generator=True):
            return b.ahead(term)
        case t.Tuple() | t.Record(is_tuple=True):
            items = listed(b, [plain(b, item) for item in items_of(b, term)], "tuple")
            if getattr(type_, "is_list", False):
                view = t.Sequence(t.parts(items.type)[0], "view")
                return b.op(lists.READ_FROM, items, term, result=view)
            return items
        case t.Set(item):
            return b.op(tables.UNORDERED, term, result=t.Sequence(item, "view"))
        case t.Dict(key):
            return b.op(tables.KEYS, term, result=t.Sequence(key, "view"))
        case t.STR | t.Choice() | t.Enum(mixin=t.STR):
            return b.op(text.CHARS, operand(b, term), result=t.Sequence(t.STR, "tuple"))
        case t.Closure(definition=Class(type=t.Enum() as enum)):
            return listed(b, [ir.Const(enum, name) for name in enum.members], "tuple")
    raise mistyped(f"{type_} cannot be iterated", "use a list, a tuple or a range")


def each_item(b: Emitter, source: Term, consume: Consumer, hint: Type | None = None) -> None:
    def one(value: Term) -> Term:
        if has_special(value.type, "__iter__", "__getitem__"):
            value = own_items(b, value)
        if kind_of(value.type) == "cursor":
            value = b.prelude("stepped", value)
        if is_generator(value.type):
            b.produce(value, consume, hint)
        else:
            for_each(
                b,
                iterable(b, value),
                consume,
                (b.at[1], value.type) if is_stepped(source) else None,
            )
        return ir.constant(None)

    by_case(b, source, one) if is_stepped(source) else one(source)


def drained(b: Emitter, source: Term, hint: Type | None = None) -> Term:
    """The items as a sequence, for a reader that goes to their end."""
    if isinstance(source, Spread):
        return source
    if not is_stepped(source):
        return iterable(b, source)
    if kind_of(source.type) == "cursor":
        cursor = b.atom(present(b, source))
        items = as_kind(b, cursor, "list")
        b.mutate(cursor, lists.CLEAR)
        return items

    def produce(collect: Consumer) -> None:
        each_item(b, source, lambda item: collect(storable(b, item)), hint)

    return collected(b, produce, hint)


def storable(b: Emitter, value: Term) -> Term:
    """For a place from which it can be read again: an iterator must then keep its position."""
    if not is_single_use(value.type):
        return value
    if has_cases(value):
        return by_case(b, value, lambda one: storable(b, one))
    return as_kind(b, iterable(b, value), "cursor")


def as_kind(b: Emitter, items: Term, kind: t.SequenceKind) -> Term:
    """A new container of the same items."""
    type_ = t.Sequence(t.parts(items.type)[0], kind)
    if isinstance(items, ir.Build):
        return ir.Build(type_, items.items)
    return b.op(lists.COPY, items, result=type_)


def listed(b: Emitter, items: list[Term], kind: t.SequenceKind, item: Type | None = None) -> Term:
    items = [storable(b, value) for value in items]
    item = item if item and all(accepts(item, value) for value in items) else common_type(items)
    return ir.Build(t.Sequence(item, kind), tuple(b.convert(value, item) for value in items))


def spread(b: Emitter, arguments: tuple[Term, ...]) -> Term:
    """The arguments of a call as one tuple, with the items of each `Spread` among them."""
    if not is_spread(arguments):
        return listed(b, list(arguments), "tuple")
    pieces = [
        as_kind(b, drained(b, one.items), "tuple")
        if isinstance(one, Spread)
        else listed(b, [one], "tuple")
        for one in arguments
    ]
    type_ = common_type(pieces)
    return reduce(partial(b.op, lists.APPEND), [b.convert(piece, type_) for piece in pieces])


def search(
    b: Emitter,
    source: Term,
    judge: Callable[[Term], tuple[Term, Term]],
    otherwise: Callable[[], Term],
    hint: Type | None = None,
) -> Term:
    """`judge` gives a condition and a value. The first item to meet it gives the value."""
    start = b.here()
    outcomes: Outcomes = []

    def consume(item: Term) -> None:
        condition, value = judge(item)
        yes, no = b.branch(condition)
        outcomes.extend((end, value) for end in yes)
        if not no:
            raise Unreachable
        b.resume(no[0])

    def exhausted() -> Term:
        each_item(b, source, consume, hint)
        return otherwise()

    last = b.outcome(start, exhausted)
    return b.choose(start, outcomes + last)


def folded(b: Emitter, items: Term, start: Term, step: Callable[[Term, Term], Term]) -> Term:
    key, live = f"total#fold{sum(key.startswith('total#fold') for key in b.live)}", b.live

    def consume(item: Term) -> None:
        total = b.atom(storable(b, step(b.variables[key].term, item)))
        b.variables[key] = Binding(total)

    b.variables[key], b.live = Binding(b.atom(storable(b, start))), live | {key}
    for_each(b, items, consume, (b.at[1], start.type, items.type))
    b.live = live
    return b.variables.pop(key).term
