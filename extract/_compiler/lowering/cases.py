"""Branching on which alternative a value is, and using a value as what an operation needs."""

from collections.abc import Callable
from functools import partial

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import members
from ..refusals import Refusal
from .builder import Builder, Outcomes


def split(b: Builder, term: Term, *, deep: bool = True) -> Outcomes:
    """An end for each alternative, with the value at that type."""
    type_ = term.type
    if not isinstance(type_, t.Optional | t.Union):
        return [(b.here(), term)]
    if isinstance(term, ir.Build):
        value = b.like(term.items[0], term) if term.items else ir.constant(None)
        outcomes = [(b.here(), value)]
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


def split_constants(b: Builder, term: Term) -> Outcomes:
    """An end for each member of an enum or a Literal."""
    type_ = term.type
    if not isinstance(type_, t.Enum | t.Choice) or isinstance(term, ir.Const):
        return [(b.here(), term)]
    if len(type_.members) == 1:
        return [(b.here(), ir.Const(type_, type_.members[0]))]
    return b.arms(term, [(name, ir.Const(type_, name)) for name in type_.members])


def each(b: Builder, splitting: Callable[[], Outcomes], lower: Callable[[Term], Term]) -> Term:
    """Lowers an operation for each alternative.

    It is unknown in those that it does not suit, as `record["n"] + 1` is for a string, and
    refused if it suits none.
    """
    start, outcomes, refusals = b.here(), [], []
    for end, value in splitting():
        try:
            outcomes += b.outcome(end, partial(lower, value))
        except Refusal as refusal:
            if refusal.code not in ("type", "unsupported"):
                raise
            refusals.append(refusal)
            b.attempt(end, partial(b.fail, "unknown"))
    if refusals and not outcomes:
        raise refusals[0]
    return b.choose(start, outcomes)


def by_case(b: Builder, term: Term, lower: Callable[[Term], Term], *, deep: bool = True) -> Term:
    return each(b, lambda: split(b, term, deep=deep), lambda value: lower(plain(b, value)))


def by_constant(b: Builder, term: Term, lower: Callable[[Term], Term]) -> Term:
    return each(b, lambda: split_constants(b, term), lower)


def has_cases(term: Term) -> bool:
    return len(members(term.type)) > 1


def plain(b: Builder, term: Term) -> Term:
    """The value as expressions see it: without its declared range, and constant if its type is."""
    match b.reachable(term).type:
        case t.Bounded() if isinstance(term, ir.Const):
            return ir.constant(term.value)
        case t.Bounded():
            return b.primitive(t.INT, "Between.val", term)
        case t.Choice((only,)):
            return ir.constant(only)
        case t.NONE:
            return ir.constant(None)
    return term


def present(b: Builder, term: Term) -> Term:
    """The value, for an operation that raises on `None`."""
    if term.type == t.NONE:
        b.fail()
    if not isinstance(term.type, t.Optional):
        return plain(b, term)
    return plain(b, b.like(b.fallible(term.type.value, "Py.unwrap", term), term))


def operand(b: Builder, term: Term) -> Term:
    """The value as the number or the string that it acts as."""
    term = present(b, term)
    match term.type:
        case t.BOOL if isinstance(term, ir.Const):
            return ir.constant(int(bool(term.value)))
        case t.BOOL:
            return b.primitive(t.INT, "Py.ofBool", term)
        case t.Enum(mixin=t.Type() as base):
            return b.convert(b.instances.enum_value(b, term), base)
        case t.Choice():
            return b.convert(term, t.STR)
        case t.Union():
            return by_case(b, term, partial(operand, b))
    return term
