"""Branching on which alternative a value is, and using a value as what an operation needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import logic, numbers
from ..ir.terms import Term
from ..lattice import is_hashable, members
from ..refusals import Refusal
from .emitter import Emitter, ErrorClass
from .environment import Binding, Outcomes, name_of, part_key
from .store import contents


def split(b: Emitter, term: Term, *, deep: bool = True) -> Outcomes:
    """An end for each alternative, with the value at that type."""
    type_ = term.type
    if not isinstance(type_, t.Optional | t.Union):
        return [(b.here(), term)]
    if isinstance(term, ir.Build):
        outcomes = [(b.here(), term.items[0] if term.items else ir.constant(None))]
    elif isinstance(type_, t.Optional):
        outcomes = b.arms(term, [("some", ir.Var(type_.value)), ("none", ir.constant(None))])
    else:
        outcomes = b.arms(term, [(member, ir.Var(member)) for member in type_.members])
    if not deep:
        return outcomes
    flattened = []
    for end, value in outcomes:
        b.resume(end)
        flattened += split(b, value)
    return flattened


def split_constants(b: Emitter, term: Term) -> Outcomes:
    """An end for each member of an enum or a Literal."""
    type_ = term.type
    if not isinstance(type_, t.Enum | t.Choice) or isinstance(term, ir.Const):
        return [(b.here(), term)]
    if len(type_.members) == 1:
        return [(b.here(), ir.Const(type_, type_.members[0]))]
    return b.arms(term, [(name, ir.Const(type_, name)) for name in type_.members])


def narrow(whole: Term, outcomes: Outcomes) -> Outcomes:
    """Records in each end that whatever stood for `whole` has the value given there."""
    if len(outcomes) == 1 and outcomes[0][1] is whole:
        return outcomes
    narrowed, part = [], part_key(whole)
    for end, value in outcomes:
        known = {
            key: replace(binding, term=value, narrowed_from=binding.original)
            for key, binding in end.variables.items()
            if binding.term is whole
        }
        if part and part[0] not in known:
            known[part[0]] = Binding(value, whole, root=part[1])
        if known and isinstance(value, ir.Var) and not value.name:
            value.name = name_of(next(iter(known)))
        narrowed.append((end.knowing(known), value))
    return narrowed


def each(b: Emitter, splitting: Callable[[], Outcomes], write: Callable[[Term], Term]) -> Term:
    """Writes an operation for each alternative.

    It is unknown in those that it does not suit, as `record["n"] + 1` is for a string, and
    refused if it suits none.
    """
    start, outcomes, refusals = b.here(), [], []
    for end, value in splitting():
        try:
            outcomes += b.outcome(end, partial(write, value))
        except Refusal as refusal:
            if refusal.code not in ("type", "unsupported"):
                raise
            refusals.append(refusal)
            b.attempt(end, b.give_up)
    if refusals and not outcomes:
        raise refusals[0]
    return b.choose(start, outcomes)


def by_case(b: Emitter, term: Term, write: Callable[[Term], Term], *, deep: bool = True) -> Term:
    return each(b, lambda: split(b, term, deep=deep), lambda value: write(plain(b, value)))


def by_constant(b: Emitter, term: Term, write: Callable[[Term], Term]) -> Term:
    return each(b, lambda: split_constants(b, term), write)


def has_cases(term: Term) -> bool:
    return len(members(term.type)) > 1


def plain(b: Emitter, term: Term) -> Term:
    """The value as expressions see it: without its declared range, and constant if its type is."""
    match b.reachable(term).type:
        case t.Bounded() if isinstance(term, ir.Const):
            return ir.constant(term.value)
        case t.Bounded():
            return b.op(numbers.UNBOUNDED, term)
        case t.Choice((only,)):
            return ir.constant(only)
        case t.NONE:
            return ir.constant(None)
    return term


def unwrapped(b: Emitter, term: Term, error: ErrorClass = TypeError) -> Term:
    """The value, for an operation that raises on `None`."""
    if term.type == t.NONE:
        b.fail(error)
    if isinstance(term.type, t.Optional):
        term = b.op(logic.UNWRAP, term, raises=(error,))
    return plain(b, term)


def present(b: Emitter, term: Term) -> Term:
    """The same, for an operation that looks into the value."""
    return contents(b, unwrapped(b, term))


def hashed(b: Emitter, key: Term) -> Term:
    """Of a value that may or may not be hashable, the alternatives that are. The others raise."""
    if len({is_hashable(one) for one in members(key.type)}) < 2:
        return key
    return by_case(b, key, lambda one: one if is_hashable(one.type) else b.fail(TypeError))


def in_each(b: Emitter, term: Term, write: Callable[[Term], Term]) -> Term:
    """Writes an operation that looks into the value, for each of its alternatives."""
    return by_case(b, unwrapped(b, term), lambda one: write(contents(b, one)))


def operand(b: Emitter, term: Term) -> Term:
    """The value as the number or the string that it acts as."""
    term = unwrapped(b, term)
    match term.type:
        case t.BOOL if isinstance(term, ir.Const):
            return ir.constant(int(bool(term.value)))
        case t.BOOL:
            return b.op(numbers.OF_BOOL, term)
        case t.Enum(mixin=t.Type() as base):
            return b.convert(b.enum_value(term), base)
        case t.Choice():
            return b.convert(term, t.STR)
        case t.Union():
            return by_case(b, term, partial(operand, b))
    return term
