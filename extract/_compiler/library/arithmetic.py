"""Unary and binary operators."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import NUMBERS, family, is_unordered, join
from ..lowering.builder import Builder
from ..lowering.cases import by_case, has_cases, operand, present
from ..lowering.conversion import accepts, items_of
from ..lowering.ownership import require_lasting
from ..refusals import Refusal, mistyped, unsupported
from . import tables
from .iterables import iterable, to_set
from .scalars import as_float, as_fraction, integer, require_at_least

# The symbol, the special method's name, and the operation on Python's own numbers.
_OPERATORS: dict[type, tuple[str, str, Callable[..., Any]]] = {
    ast.Add: ("+", "add", operator.add),
    ast.Sub: ("-", "sub", operator.sub),
    ast.Mult: ("*", "mul", operator.mul),
    ast.Div: ("/", "truediv", operator.truediv),
    ast.FloorDiv: ("//", "floordiv", operator.floordiv),
    ast.Mod: ("%", "mod", operator.mod),
    ast.Pow: ("**", "pow", operator.pow),
    ast.LShift: ("<<", "lshift", operator.lshift),
    ast.RShift: (">>", "rshift", operator.rshift),
    ast.BitAnd: ("&", "and", operator.and_),
    ast.BitOr: ("|", "or", operator.or_),
    ast.BitXor: ("^", "xor", operator.xor),
    ast.MatMult: ("@", "matmul", operator.matmul),
}
_NAMES = {"+": "add", "-": "sub", "*": "mul", "/": "div", "//": "floorDiv", "%": "mod"}
_BITS = {"&": "Py.bitAnd", "|": "Py.bitOr", "^": "Py.bitXor"}
_LOGIC = {"&": "&&", "|": "||", "^": "!="}
_NEGATIONS: dict[t.Type, str] = {
    t.INT: "neg",
    t.FLOAT: "Float.neg",
    t.FRACTION: "Py.Fraction.neg",
    t.NUMBER: "Number.neg",
}


def unary(b: Builder, sign: ast.unaryop, term: Term) -> Term:
    term = present(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: unary(b, sign, one))
    special = {ast.USub: "__neg__", ast.Invert: "__invert__"}.get(type(sign), "")
    if result := b.method(term, special):
        return result
    term = operand(b, term)
    value = ir.known(term)
    if isinstance(sign, ast.Invert):
        term = integer(b, term)
        return (
            ir.constant(~value) if isinstance(value, int) else b.primitive(t.INT, "Py.bitNot", term)
        )
    if term.type not in NUMBERS:
        raise mistyped(f"{term.type} has no sign", "use a number")
    if isinstance(sign, ast.UAdd):
        return term
    if isinstance(value, int | float):
        return ir.constant(-value)
    return b.primitive(term.type, _NEGATIONS[term.type], term)


def binary(b: Builder, sign: ast.operator, left: Term, right: Term) -> Term:
    symbol, special, fold = _OPERATORS[type(sign)]
    left = present(b, left)
    if has_cases(left):
        right = b.atom(right)
        return by_case(b, left, lambda one: binary(b, sign, one, right))
    if result := b.method(left, f"__{special}__", right):
        return result
    if symbol == "%" and family(left.type) == t.STR:
        raise unsupported("formatting with `%`", "use an f-string")
    right = present(b, right)
    if has_cases(right):
        left = b.atom(left)
        return by_case(b, right, lambda one: binary(b, sign, left, one))
    if left.type == right.type == t.BOOL and symbol in _LOGIC:
        return b.primitive(t.BOOL, _LOGIC[symbol], left, right)
    left, right = operand(b, left), operand(b, right)
    if left.type in NUMBERS and right.type in NUMBERS:
        return _folded(symbol, fold, left, right) or _on_numbers(b, symbol, left, right)
    if result := _on_containers(b, symbol, left, right):
        return result
    raise _undefined(symbol, left, right)


def _undefined(symbol: str, left: Term, right: Term) -> Refusal:
    cause = f"`{symbol}` is not translated for {left.type} and {right.type}"
    return mistyped(cause, "convert one side, so that both are of one kind")


def _folded(symbol: str, fold: Callable[..., Any], left: Term, right: Term) -> Term | None:
    first, second = ir.known_int(left), ir.known_int(right)
    if first is None or second is None or symbol == "@":
        return None
    if symbol in ("**", "<<", ">>") and not (0 <= second <= 256 and abs(first) < 1 << 256):
        return None
    try:
        return ir.constant(fold(first, second))
    except ArithmeticError:
        return None


def _on_numbers(b: Builder, symbol: str, left: Term, right: Term) -> Term:
    kinds = {left.type, right.type}
    if kinds == {t.INT} and symbol != "@":
        return _on_integers(b, symbol, left, right)
    if symbol == "**" and (left.type, right.type) == (t.FRACTION, t.INT):
        return b.fallible(t.FRACTION, "Py.Fraction.power", left, right)
    if symbol == "**":
        hint = "multiply, or use math.sqrt; powers of floats differ between platforms"
        raise unsupported(f"`**` for {left.type} and {right.type}", hint)
    if symbol not in _NAMES:
        raise _undefined(symbol, left, right)
    name, is_total = _NAMES[symbol], symbol in "+-*"
    if t.FLOAT in kinds:
        left, right = as_float(b, left), as_float(b, right)
        if is_total or (symbol == "/" and ir.known(right)):
            return b.primitive(t.FLOAT, f"Float.{name}", left, right)
        return b.fallible(t.FLOAT, f"Py.Real.{name}", left, right)
    if t.NUMBER in kinds:
        sides = (b.convert(side, t.NUMBER) for side in (left, right))
        return b.fallible(t.NUMBER, f"Number.{name}", *sides)
    is_safe_division = symbol == "/" and ir.known(right)
    left, right = as_fraction(b, left), as_fraction(b, right)
    if is_total or is_safe_division:
        return b.primitive(
            t.FRACTION, f"Py.Fraction.{name if is_total else 'quotient'}", left, right
        )
    return b.fallible(t.INT if symbol == "//" else t.FRACTION, f"Py.Fraction.{name}", left, right)


def _on_integers(b: Builder, symbol: str, left: Term, right: Term) -> Term:
    known = ir.known_int(right)
    match symbol:
        case "+" | "-" | "*":
            return b.primitive(t.INT, symbol, left, right)
        case "&" | "|" | "^":
            return b.primitive(t.INT, _BITS[symbol], left, right)
        case "/":
            return b.fallible(t.FLOAT, "Py.Real.quotient", left, right)
        case "//" | "%" if known is not None and known > 0:
            return b.primitive(t.INT, symbol[0], left, right)
        case "//" | "%" if known:
            return b.primitive(t.INT, "Int.fdiv" if symbol == "//" else "Int.fmod", left, right)
        case "//" | "%":
            return b.fallible(
                t.INT, "Py.floorDiv" if symbol == "//" else "Py.floorMod", left, right
            )
        case "**" if known is not None and known >= 0:
            return b.primitive(t.INT, "Py.power", left, right)
        case "**" if known is not None:
            hint = "divide instead: 1 / x ** n"
            raise unsupported("a negative power, which is a float from the platform's `pow`,", hint)
        case "**":
            return b.fallible(t.INT, "Py.checkedPower", left, right)
    right = b.atom(right)
    require_at_least(b, 0, right)
    return b.primitive(t.INT, "Py.shiftLeft" if symbol == "<<" else "Py.shiftRight", left, right)


def _kind(term: Term) -> object:
    return "tuple" if getattr(term.type, "is_tuple", False) else family(term.type)


def _is_keys(term: Term) -> bool:
    return isinstance(term, ir.Apply) and term.head == "Py.keys" and _kind(term) == "view"


def _on_containers(b: Builder, symbol: str, left: Term, right: Term) -> Term | None:
    if symbol in tables.SET_OPERATORS and _is_keys(left):
        left = to_set(b, left, frozen=False)
    if (
        symbol in tables.SET_OPERATORS
        and _is_keys(right)
        and left.type == t.Set(t.parts(right.type)[0])
    ):
        right = to_set(b, right, frozen=False)
    kinds = (_kind(left), _kind(right))
    repeatable = (t.STR, "list", "tuple")
    if symbol == "*" and left.type == t.INT and kinds[1] in repeatable:
        return _repeated(b, right, left)
    if symbol == "*" and right.type == t.INT and kinds[0] in repeatable:
        return _repeated(b, left, right)
    if kinds[0] != kinds[1]:
        return None
    if symbol == "+" and kinds[0] in repeatable:
        return concatenated(b, left, right)
    if kinds[0] == t.Set and symbol in tables.SET_OPERATORS:
        return tables.combined(b, tables.SET_OPERATORS[symbol], left, right)
    if kinds[0] == t.Dict and symbol == "|":
        return tables.merged_dicts(b, left, right)
    return None


def _repeated(b: Builder, items: Term, count: Term) -> Term:
    # Each copy holds the same objects, so none of them is fresh.
    items = items if items.type == t.STR else iterable(b, items)
    require_lasting(items)
    repeated = b.primitive(items.type, "Py.times", items, count)
    return b.holding(repeated, b.retyped(items, items.type))


def concatenated(b: Builder, left: Term, right: Term) -> Term:
    if left.type == t.STR:
        texts = ir.known(left), ir.known(right)
        if isinstance(texts[0], str) and isinstance(texts[1], str):
            return ir.constant(texts[0] + texts[1])
        return b.primitive(t.STR, "++", left, right)
    if _kind(left) == "tuple" and not any(isinstance(s.type, t.Sequence) for s in (left, right)):
        return b.holding(ir.bundle([*items_of(b, left), *items_of(b, right)]), left, right)
    left, right = (
        s if accepts(left.type, s) and isinstance(left.type, t.Sequence) else iterable(b, s)
        for s in (left, right)
    )
    type_ = left.type if accepts(left.type, right) else join(left.type, right.type)
    if is_unordered(right.type):
        type_ = t.Sequence(t.parts(type_)[0], "bag")
    left, right = b.convert(left, type_), b.convert(right, type_)
    return b.holding(b.primitive(type_, "++", left, right), left, right)
