"""Getting the kind of number or string that an operation needs."""

from collections.abc import Callable

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, operand
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import logic, numbers
from ..ir.terms import Term
from ..lattice import NUMBERS
from ..refusals import mistyped
from .table import overloaded


def _required(b: Emitter, term: Term, *allowed: Type) -> Term:
    term = operand(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: _required(b, one, *allowed))
    term = overloaded("number", b, term, t.FLOAT not in allowed) or term
    if term.type not in allowed:
        wanted = allowed[0] if t.FLOAT not in allowed else "a number"
        raise mistyped(
            f"this needs {wanted}, not {term.type}", "convert the value, or test its type"
        )
    return term


def integer(b: Emitter, term: Term) -> Term:
    """A number of mixed kind is unknown where it is no int."""
    return b.convert(_required(b, term, t.INT, t.NUMBER), t.INT)


def number(b: Emitter, term: Term) -> Term:
    return _required(b, term, *NUMBERS)


def string(b: Emitter, term: Term) -> Term:
    return _required(b, term, t.STR)


def optional_integer(b: Emitter, term: Term | None) -> Term:
    if term is None or term.type == t.NONE:
        term = ir.constant(None)
    elif not isinstance(term.type, t.Optional):
        term = integer(b, term)
    elif term.type != t.Optional(t.INT):
        term = by_case(b, term, lambda one: optional_integer(b, one))
    return b.convert(term, t.Optional(t.INT))


def as_float(b: Emitter, term: Term) -> Term:
    """`float(term)`, which raises for a number that is too large."""
    term = number(b, term)
    value = ir.known_int(term)
    if value is not None and abs(value) < 1 << 1000:
        return ir.constant(float(value))
    return term if term.type == t.FLOAT else b.op(numbers.TO_FLOAT[term.type], term)


def as_fraction(b: Emitter, term: Term) -> Term:
    """`Fraction(term)`, which raises for an infinity or NaN."""
    term = number(b, term)
    if term.type == t.INT:
        return b.op(numbers.FRACTION_OF_INT, term)
    return term if term.type == t.FRACTION else b.op(numbers.EXACT, b.convert(term, t.NUMBER))


def require_at_least(b: Emitter, low: int, term: Term) -> None:
    value = ir.known_int(term)
    inside = b.op(numbers.ORDERS["≤"], ir.constant(low), term)
    b.require(inside if value is None else ir.constant(low <= value), ValueError)


def require_nonzero(b: Emitter, term: Term) -> None:
    value = ir.known_int(term)
    differs = b.op(logic.UNEQUAL, term, ir.constant(0))
    b.require(differs if value is None else ir.constant(value != 0), ValueError)


def by_kind(b: Emitter, term: Term, answer: Callable[[Type], Term]) -> Term:
    """A constant that depends on the value's class. A number of mixed kind has one of three."""

    def one(value: Term) -> Term:
        if value.type != t.NUMBER:
            return answer(value.type)
        if len({ir.known(answer(kind)) for kind in numbers.IS_KIND}) == 1:
            return answer(t.INT)
        value = b.atom(value)

        def among(kind: Type, *others: Type) -> Term:
            if not others:
                return answer(kind)
            is_it = b.op(numbers.IS_KIND[kind], value)
            return b.select(is_it, lambda: answer(kind), lambda: among(*others))

        return among(*numbers.IS_KIND)

    return by_case(b, term, one)


def or_none(term: Term | None) -> Term:
    return term or ir.constant(None)


def integer_or_none(b: Emitter, term: Term | None) -> Term:
    term = or_none(term)
    return term if term.type in (t.NONE, t.Optional(t.INT)) else integer(b, term)
