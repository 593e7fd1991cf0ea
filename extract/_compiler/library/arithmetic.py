"""Unary and binary operators."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from ... import _types as t
from ..emitter.cases import by_case, has_cases, operand, present, unwrapped
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.fit import accepts
from ..ir import terms as ir
from ..ir.runtime import libm, lists, logic, numbers, tables
from ..ir.terms import Term
from ..lattice import NUMBERS, family, has_special, join
from ..refusals import Refusal, mistyped, unsupported
from .dicts import as_class_of, merged_dicts
from .iteration import as_kind, iterable
from .libm import agreed
from .scalars import as_float, as_fraction, integer, require_at_least
from .sets import combined, to_set, views_as_sets
from .specials import either_side
from .table import METHODS, kind_of, overloaded

# The symbol, the special method's name, and the operation on Python's own numbers.
OPERATORS: dict[type, tuple[str, str, Callable[..., Any]]] = {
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
_TOTAL = {
    "+": numbers.ADD,
    "-": numbers.SUB,
    "*": numbers.MUL,
    "&": numbers.BIT_AND,
    "|": numbers.BIT_OR,
    "^": numbers.BIT_XOR,
}
_LOGIC = {"&": logic.AND, "|": logic.OR, "^": logic.UNEQUAL}


def unary(b: Emitter, sign: ast.unaryop, term: Term) -> Term:
    term = present(b, term)
    if has_cases(term):
        return by_case(b, term, lambda one: unary(b, sign, one))
    if found := overloaded("unary", b, sign, term):
        return found
    special = {ast.USub: "__neg__", ast.Invert: "__invert__"}.get(type(sign), "__pos__")
    if result := b.method(term, special):
        return result
    if kind_of(term.type) == "Counter" and not isinstance(sign, ast.Invert):
        return b.prelude("positive_counts", term, ir.constant(isinstance(sign, ast.USub)))
    term = operand(b, term)
    value = ir.known(term)
    if isinstance(sign, ast.Invert):
        term = integer(b, term)
        return ir.constant(~value) if isinstance(value, int) else b.op(numbers.BIT_NOT, term)
    if term.type not in NUMBERS:
        raise mistyped(f"{term.type} has no sign", "use a number")
    if isinstance(sign, ast.UAdd):
        return term
    if isinstance(value, int | float):
        return ir.constant(-value)
    return b.op(numbers.NEGATIONS[term.type], term)


def binary(b: Emitter, sign: ast.operator, left: Term, right: Term) -> Term:
    symbol, special, fold = OPERATORS[type(sign)]
    left = unwrapped(b, left)
    if has_cases(left):
        right = b.atom(right)
        return by_case(b, left, lambda one: binary(b, sign, one, right))
    names = f"__{special}__", f"__r{special}__"
    is_formatted = symbol == "%" and family(left.type) == t.STR
    if has_special(left.type, names[0]) or (has_special(right.type, names[1]) and not is_formatted):
        left = b.atom(left)
        return by_case(
            b, right, lambda x: either_side(b, left, names, x, lambda: b.fail(TypeError))
        )
    if result := b.method(left, names[0], right):
        return result
    if own := METHODS.get((kind_of(left.type), f"__{special}__")):
        return own(b, left, right) or left
    left, right = present(b, left), present(b, right)
    if has_cases(right):
        left = b.atom(left)
        return by_case(b, right, lambda one: binary(b, sign, left, one))
    if found := overloaded("binary", b, sign, left, right):
        return found
    if left.type == right.type == t.BOOL and symbol in _LOGIC:
        return b.op(_LOGIC[symbol], left, right)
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


def _on_numbers(b: Emitter, symbol: str, left: Term, right: Term) -> Term:
    kinds = {left.type, right.type}
    if kinds == {t.INT} and symbol != "@":
        return _on_integers(b, symbol, left, right)
    if symbol == "**" and (left.type, right.type) == (t.FRACTION, t.INT):
        return b.op(numbers.FRACTION_POWER, left, right)
    if symbol == "**":
        return _power(b, left, right)
    kind = next(one for one in (t.FLOAT, t.NUMBER, t.FRACTION, t.INT) if one in kinds)
    if symbol not in numbers.ARITHMETIC.get(kind, ()):
        raise _undefined(symbol, left, right)
    primitive = numbers.ARITHMETIC[kind][symbol]
    if kind == t.NUMBER:
        return b.op(primitive, b.convert(left, kind), b.convert(right, kind))
    if symbol == "/" and ir.known(right):
        primitive = numbers.FLOAT_DIV if kind == t.FLOAT else numbers.FRACTION_DIV
    widen = as_float if kind == t.FLOAT else as_fraction
    return b.op(primitive, widen(b, left), widen(b, right))


def _power(b: Emitter, base: Term, exponent: Term) -> Term:
    if t.FLOAT in (base.type, exponent.type):
        return agreed(b, libm.POWER, as_float(b, base), as_float(b, exponent))
    if exponent.type == t.FRACTION:
        raise unsupported("a power whose exponent is a Fraction", "wrap that in float(...)")
    return agreed(b, libm.NUMBER_POWER, b.convert(base, t.NUMBER), b.convert(exponent, t.NUMBER))


def _on_integers(b: Emitter, symbol: str, left: Term, right: Term) -> Term:
    known, is_division = ir.known_int(right), symbol == "//"
    match symbol:
        case "/":
            return b.op(numbers.QUOTIENT, left, right)
        case "//" | "%" if known is not None and known > 0:
            return b.op(numbers.DIV if is_division else numbers.MOD, left, right)
        case "//" | "%" if known:
            return b.op(numbers.SIGNED_DIV if is_division else numbers.SIGNED_MOD, left, right)
        case "//" | "%":
            return b.op(numbers.FLOOR_DIV if is_division else numbers.FLOOR_MOD, left, right)
        case "**" if known is not None and known < 0:
            return _power(b, as_float(b, left), right)
        case "**" if known is None and b.decisions.has_negative_powers:
            return _power(b, left, right)
        case "**":
            return b.op(numbers.CHECKED_POWER if known is None else numbers.POWER, left, right)
        case "<<" | ">>":
            require_at_least(b, 0, right := b.atom(right))
            return b.op(numbers.SHIFT_LEFT if symbol == "<<" else numbers.SHIFT_RIGHT, left, right)
    return b.op(_TOTAL[symbol], left, right)


def _kind(term: Term) -> object:
    return "tuple" if getattr(term.type, "is_tuple", False) else family(term.type)


def _on_containers(b: Emitter, symbol: str, left: Term, right: Term) -> Term | None:
    if symbol in tables.SET_OPERATORS:
        # With a view on either side, the result is never a frozenset.
        if ir.made_by(right) in (tables.KEYS, tables.ITEMS) and kind_of(left.type) == "frozenset":
            left = to_set(b, iterable(b, left), frozen=False)
        left, right = views_as_sets(b, left, right)
    kinds = (_kind(left), _kind(right))
    repeatable = (t.STR, "list", "tuple")
    if symbol == "*" and left.type == t.INT and kinds[1] in repeatable:
        return b.op(lists.TIMES, _sequence(b, right), left)
    if symbol == "*" and right.type == t.INT and kinds[0] in repeatable:
        return b.op(lists.TIMES, _sequence(b, left), right)
    if kind_of(left.type) == kind_of(right.type) == "Counter" and symbol in ("+", "-", "|", "&"):
        return b.prelude("combined_counts", left, right, ir.constant(symbol))
    if symbol == "|" and isinstance(left.type, t.Dict) and isinstance(right.type, t.Dict):
        return merged_dicts(b, _in_merged_class(b, left, right), right)
    if kinds[0] != kinds[1]:
        return None
    if symbol == "+" and kinds[0] in repeatable:
        return concatenated(b, left, right)
    if kinds[0] == t.Set and symbol in tables.SET_OPERATORS:
        return combined(b, symbol, left, right)
    return None


def _in_merged_class(b: Emitter, left: Term, right: Term) -> Term:
    """`|` gives the class of the first side that is a defaultdict or an OrderedDict."""
    special = (x.type for x in (left, right) if kind_of(x.type) in ("defaultdict", "OrderedDict"))
    return as_class_of(b, next(special, t.Dict(t.NEVER, t.NEVER)), left)


def _sequence(b: Emitter, term: Term) -> Term:
    if isinstance(term.type, t.Sequence) or term.type == t.STR:
        return term
    return as_kind(b, iterable(b, term), "list" if _kind(term) == "list" else "tuple")


def concatenated(b: Emitter, left: Term, right: Term) -> Term:
    if left.type == t.STR:
        texts = ir.known(left), ir.known(right)
        if isinstance(texts[0], str) and isinstance(texts[1], str):
            return ir.constant(texts[0] + texts[1])
        return b.op(lists.APPEND, left, right)
    if _kind(left) == "tuple" and not any(isinstance(s.type, t.Sequence) for s in (left, right)):
        return ir.bundle([*items_of(b, left), *items_of(b, right)])
    left = _sequence(b, left)
    right = right if accepts(left.type, right) else _sequence(b, right)
    type_ = left.type if accepts(left.type, right) else join(left.type, right.type)
    return b.op(lists.APPEND, b.convert(left, type_), b.convert(right, type_))
