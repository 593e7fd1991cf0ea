"""Functions and methods on numbers."""

import ast
import math

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lowering.builder import Builder
from ..lowering.cases import by_case, has_cases, operand
from ..lowering.conditions import truth_value
from ..refusals import unsupported
from .arithmetic import binary
from .scalars import as_float, as_fraction, integer, number, string
from .table import ATTRIBUTES, function, method

_ABSOLUTE: dict[t.Type, str] = {
    t.INT: "Py.abs",
    t.FLOAT: "Float.abs",
    t.FRACTION: "Py.Fraction.abs",
    t.NUMBER: "Number.abs",
}


@function("abs")
def _abs(b: Builder, value: Term, /) -> Term:
    value = number(b, value)
    return b.primitive(value.type, _ABSOLUTE[value.type], value)


@function("bool")
def _bool(b: Builder, value: ast.expr | None = None, /) -> Term:
    return truth_value(b, value) if value else ir.constant(False)


def _whole(b: Builder, name: str, value: Term) -> Term:
    value = number(b, value)
    return (
        value
        if value.type == t.INT
        else b.primitive(t.INT, f"Py.Fraction.{name}", as_fraction(b, value))
    )


@function("int")
def _int(b: Builder, value: Term | None = None, /, base: Term | None = None) -> Term:
    value = operand(b, value or ir.constant(0))
    if has_cases(value):
        return by_case(b, value, lambda one: _int(b, one, base))
    if base is None and value.type != t.STR:
        return _whole(b, "trunc", value)
    radix = ir.known_int(base) if base else 10
    if radix is None or not 2 <= radix <= 36:
        raise unsupported("this base", "write a number from 2 to 36")
    return b.fallible(t.INT, "Py.parseInt", string(b, value), ir.constant(radix))


@function("float")
def _float(b: Builder, value: Term | None = None, /) -> Term:
    value = operand(b, value or ir.constant(0))
    if value.type != t.STR:
        return as_float(b, value)
    text = ir.known(value)
    if not isinstance(text, str):
        raise unsupported("reading a float from text", "read the digits with int(...), and divide")
    try:
        return ir.constant(float(text))
    except ValueError:
        b.fail()


@function("fractions.Fraction")
def _fraction(b: Builder, numerator: Term | None = None, denominator: Term | None = None) -> Term:
    numerator = numerator or ir.constant(0)
    if denominator is None:
        return as_fraction(b, numerator)
    for side in (numerator, denominator):
        if side.type != t.FRACTION:
            integer(b, side)
    return binary(b, ast.Div(), as_fraction(b, numerator), denominator)


@function("round")
def _round(b: Builder, number_: Term, /, ndigits: Term | None = None) -> Term:
    if ndigits is None or ndigits.type == t.NONE:
        return _whole(b, "round", number_)
    if isinstance(ndigits.type, t.Optional):
        raise unsupported("digits that may be None", "test for None first")
    value, digits = number(b, number_), integer(b, ndigits)
    if value.type == t.FLOAT:
        return b.fallible(t.FLOAT, "Py.Real.roundTo", value, digits)
    if value.type == t.NUMBER:
        return b.fallible(t.NUMBER, "Number.roundTo", digits, value)
    rounded = b.primitive(t.FRACTION, "Py.Fraction.roundTo", as_fraction(b, value), digits)
    return rounded if value.type == t.FRACTION else _whole(b, "trunc", rounded)


@function("divmod")
def _divmod(b: Builder, left: Term, right: Term, /) -> Term:
    left, right = b.atom(number(b, left)), b.atom(number(b, right))
    return ir.bundle([binary(b, sign, left, right) for sign in (ast.FloorDiv(), ast.Mod())])


@function("pow")
def _pow(b: Builder, base: Term, exp: Term, mod: Term | None = None) -> Term:
    if mod is None or mod.type == t.NONE:
        return binary(b, ast.Pow(), base, exp)
    if isinstance(mod.type, t.Optional):
        raise unsupported("a modulus that may be None", "test for None first")
    return b.fallible(t.INT, "Py.powerMod", *(integer(b, side) for side in (base, exp, mod)))


def _rounding(name: str) -> None:
    function(f"math.{name}")(lambda b, value, /: _whole(b, name, value))


def _of_many(name: str, empty: int) -> None:
    @function(f"math.{name}")
    def of_many(b: Builder, *values: Term) -> Term:
        result: Term = ir.constant(empty)
        for value in values:
            result = b.primitive(t.INT, f"Py.{name}", result, integer(b, value))
        return result


def _float_test(python: str, lean: str) -> None:
    function(f"math.{python}")(lambda b, value, /: b.primitive(t.BOOL, lean, as_float(b, value)))


def _operator(name: str, sign: ast.operator) -> None:
    function(f"operator.{name}")(lambda b, left, right, /: binary(b, sign, left, right))


for _name in ("floor", "ceil", "trunc"):
    _rounding(_name)
_of_many("gcd", math.gcd())
_of_many("lcm", math.lcm())
_float_test("isnan", "Float.isNaN")
_float_test("isinf", "Float.isInf")
_float_test("isfinite", "Float.isFinite")
_operator("add", ast.Add())
_operator("mul", ast.Mult())
_operator("xor", ast.BitXor())


@function("math.isqrt")
def _isqrt(b: Builder, value: Term, /) -> Term:
    return b.fallible(t.INT, "Py.isqrt", integer(b, value))


@function("math.factorial")
def _factorial(b: Builder, value: Term, /) -> Term:
    return b.fallible(t.INT, "Py.factorial", integer(b, value))


@function("math.comb")
def _comb(b: Builder, count: Term, chosen: Term, /) -> Term:
    return b.fallible(t.INT, "Py.comb", integer(b, count), integer(b, chosen))


@function("math.sqrt")
def _sqrt(b: Builder, value: Term, /) -> Term:
    return b.fallible(t.FLOAT, "Py.Real.sqrt", as_float(b, value))


@function("math.fabs")
def _fabs(b: Builder, value: Term, /) -> Term:
    return _abs(b, as_float(b, value))


@function("math.copysign")
def _copysign(b: Builder, size: Term, sign: Term, /) -> Term:
    return b.fallible(t.FLOAT, "Py.Real.copySign", as_float(b, size), as_float(b, sign))


@method("int", "bit_length")
def _bit_length(b: Builder, value: Term) -> Term:
    return b.primitive(t.INT, "Py.bitLength", value)


@method("int", "bit_count")
def _bit_count(b: Builder, value: Term) -> Term:
    return b.primitive(t.INT, "Py.bitCount", value)


@method("float", "is_integer")
def _is_integer(b: Builder, value: Term) -> Term:
    return b.primitive(t.BOOL, "Py.Real.isInteger", value)


ATTRIBUTES["Fraction", "numerator"] = lambda b, value: b.primitive(
    t.INT, "Py.Fraction.numerator", value
)
ATTRIBUTES["Fraction", "denominator"] = lambda b, value: b.primitive(
    t.INT, "Py.Fraction.denominator", value
)
