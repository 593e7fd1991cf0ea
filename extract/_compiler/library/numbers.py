"""Functions and methods on numbers."""

import ast
import math
from functools import reduce

from ... import _types as t
from ..emitter.cases import by_case, has_cases, operand
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import numbers, text
from ..ir.terms import Term
from .arithmetic import binary
from .comparison import truth
from .iteration import folded, spread
from .libm import rounding
from .scalars import as_float, as_fraction, integer, number, string
from .table import ATTRIBUTES, SPREADING, function, is_spread, method


@function("abs")
def _abs(b: Emitter, value: Term, /) -> Term:
    value = number(b, value)
    return b.op(numbers.ABSOLUTES[value.type], value)


@function("bool")
def _bool(b: Emitter, value: Term | None = None, /) -> Term:
    return truth(b, value) if value else ir.constant(False)


def whole(b: Emitter, name: str, value: Term) -> Term:
    value = number(b, value)
    if value.type == t.INT:
        return value
    return rounding(b, value, lambda one: b.op(numbers.WHOLES[name], as_fraction(b, one)))


@function("int")
def _int(b: Emitter, value: Term | None = None, /, base: Term | None = None) -> Term:
    value = operand(b, value or ir.constant(0))
    if has_cases(value):
        return by_case(b, value, lambda one: _int(b, one, base))
    if base is None and value.type != t.STR:
        return whole(b, "trunc", value)
    return b.op(text.PARSE_INT, string(b, value), integer(b, base or ir.constant(10)))


@function("float")
def _float(b: Emitter, value: Term | None = None, /) -> Term:
    value = operand(b, value or ir.constant(0))
    if has_cases(value):
        return by_case(b, value, lambda one: _float(b, one))
    if value.type != t.STR:
        return as_float(b, value)
    written = ir.known(value)
    if not isinstance(written, str):
        return b.op(text.PARSE_FLOAT, value)
    try:
        return ir.constant(float(written))
    except ValueError:
        b.fail(ValueError)


@function("fractions.Fraction")
def _fraction(b: Emitter, numerator: Term | None = None, denominator: Term | None = None) -> Term:
    numerator = numerator or ir.constant(0)
    if denominator is None:
        return as_fraction(b, numerator)
    for side in (numerator, denominator):
        if side.type != t.FRACTION:
            integer(b, side)
    return binary(b, ast.Div(), as_fraction(b, numerator), denominator)


@function("round")
def _round(b: Emitter, number: Term, ndigits: Term | None = None) -> Term:
    if ndigits is None or ndigits.type == t.NONE:
        return whole(b, "round", number)
    if has_cases(ndigits):
        return by_case(b, ndigits, lambda one: _round(b, number, one))
    digits = b.atom(integer(b, ndigits))
    return rounding(b, number, lambda one: _to_digits(b, one, digits))


def _to_digits(b: Emitter, value: Term, digits: Term) -> Term:
    value = number(b, value)
    if value.type == t.FLOAT:
        return b.op(numbers.ROUND_FLOAT, value, digits)
    if value.type == t.NUMBER:
        return b.op(numbers.ROUND_NUMBER, digits, value)
    rounded = b.op(numbers.ROUND_FRACTION, as_fraction(b, value), digits)
    return rounded if value.type == t.FRACTION else whole(b, "trunc", rounded)


@function("divmod")
def _divmod(b: Emitter, left: Term, right: Term, /) -> Term:
    left, right = b.atom(number(b, left)), b.atom(number(b, right))
    return ir.bundle([binary(b, sign, left, right) for sign in (ast.FloorDiv(), ast.Mod())])


@function("pow")
def _pow(b: Emitter, base: Term, exp: Term, mod: Term | None = None) -> Term:
    if mod is None or mod.type == t.NONE:
        return binary(b, ast.Pow(), base, exp)
    if has_cases(mod):
        return by_case(b, mod, lambda one: _pow(b, base, exp, one))
    return b.op(numbers.POWER_MOD, *(integer(b, side) for side in (base, exp, mod)))


def _to_whole(name: str) -> None:
    function(f"math.{name}")(lambda b, value, /: whole(b, name, value))


def _of_many(name: str, primitive: Primitive, empty: int) -> None:
    @function(f"math.{name}")
    def of_many(b: Emitter, *values: Term) -> Term:
        def step(result: Term, value: Term) -> Term:
            return b.op(primitive, result, integer(b, value))

        if is_spread(values):
            return folded(b, spread(b, values), ir.constant(empty), step)
        first: Term = ir.constant(empty)
        return reduce(step, values, first)

    SPREADING.add(of_many)


def _float_test(name: str, test: Primitive) -> None:
    function(f"math.{name}")(lambda b, value, /: b.op(test, as_float(b, value)))


for _name in ("floor", "ceil", "trunc"):
    _to_whole(_name)
_of_many("gcd", numbers.GCD, math.gcd())
_of_many("lcm", numbers.LCM, math.lcm())
for _name, _test in numbers.FLOAT_TESTS.items():
    _float_test(_name, _test)


@function("math.isqrt")
def _isqrt(b: Emitter, value: Term, /) -> Term:
    return b.op(numbers.ISQRT, integer(b, value))


@function("math.factorial")
def _factorial(b: Emitter, value: Term, /) -> Term:
    return b.op(numbers.FACTORIAL, integer(b, value))


@function("math.comb")
def _comb(b: Emitter, count: Term, chosen: Term, /) -> Term:
    return b.op(numbers.COMB, integer(b, count), integer(b, chosen))


@function("math.sqrt")
def _sqrt(b: Emitter, value: Term, /) -> Term:
    return b.op(numbers.SQRT, as_float(b, value))


@function("math.fabs")
def _fabs(b: Emitter, value: Term, /) -> Term:
    return _abs(b, as_float(b, value))


@function("math.copysign")
def _copysign(b: Emitter, size: Term, sign: Term, /) -> Term:
    return b.op(numbers.COPY_SIGN, as_float(b, size), as_float(b, sign))


method("int", "bit_length")(lambda b, value: b.op(numbers.BIT_LENGTH, value))
method("int", "bit_count")(lambda b, value: b.op(numbers.BIT_COUNT, value))
method("float", "is_integer")(lambda b, value: b.op(numbers.IS_INTEGER, value))
ATTRIBUTES["Fraction", "numerator"] = lambda b, value: b.op(numbers.WHOLES["numerator"], value)
ATTRIBUTES["Fraction", "denominator"] = lambda b, value: b.op(numbers.WHOLES["denominator"], value)


@method("int", "is_integer")
def _is_integer(b: Emitter, value: Term) -> Term:
    return ir.constant(True) if b.python >= (3, 12) else b.fail(AttributeError)


function("intrinsic.real")(lambda b, value, /: as_float(b, value))
