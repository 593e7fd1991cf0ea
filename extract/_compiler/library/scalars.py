"""Getting the kind of number or string that an operation needs."""

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import NUMBERS
from ..lowering.builder import Builder
from ..lowering.cases import by_case, has_cases, operand
from ..refusals import mistyped


def _required(b: Builder, term: Term, *allowed: Type) -> Term:
    term = operand(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: _required(b, one, *allowed))
    if term.type not in allowed:
        wanted = allowed[0] if len(allowed) == 1 else "a number"
        raise mistyped(
            f"this needs {wanted}, not {term.type}", "convert the value, or test its type"
        )
    return term


def integer(b: Builder, term: Term) -> Term:
    return _required(b, term, t.INT)


def number(b: Builder, term: Term) -> Term:
    return _required(b, term, *NUMBERS)


def string(b: Builder, term: Term) -> Term:
    return _required(b, term, t.STR)


def optional_integer(b: Builder, term: Term | None) -> Term:
    if term is None or term.type == t.NONE:
        term = ir.constant(None)
    elif not isinstance(term.type, t.Optional):
        term = integer(b, term)
    return b.convert(term, t.Optional(t.INT))


def as_float(b: Builder, term: Term) -> Term:
    """`float(term)`, which raises for a number that is too large."""
    term = number(b, term)
    value = ir.known_int(term)
    if value is not None and abs(value) < 1 << 1000:
        return ir.constant(float(value))
    heads: dict[Type, str] = {
        t.INT: "Py.Real.ofInt",
        t.FRACTION: "Py.Real.ofFraction",
        t.NUMBER: "Number.toFloat",
    }
    return term if term.type == t.FLOAT else b.fallible(t.FLOAT, heads[term.type], term)


def as_fraction(b: Builder, term: Term) -> Term:
    """`Fraction(term)`, which raises for an infinity or NaN."""
    term = number(b, term)
    if term.type == t.INT:
        return b.primitive(t.FRACTION, "Py.Fraction.ofInt", term)
    if term.type == t.FRACTION:
        return term
    return b.fallible(t.FRACTION, "Number.exact", b.convert(term, t.NUMBER))


def require_at_least(b: Builder, low: int, term: Term) -> None:
    value = ir.known_int(term)
    inside = b.primitive(t.BOOL, "≤", ir.constant(low), term)
    b.require(inside if value is None else ir.constant(low <= value))


def require_nonzero(b: Builder, term: Term) -> None:
    value = ir.known_int(term)
    differs = b.primitive(t.BOOL, "!=", term, ir.constant(0))
    b.require(differs if value is None else ir.constant(value != 0))
