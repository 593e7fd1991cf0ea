"""Arithmetic, comparisons and truth, on arrays and on NumPy's scalars."""

import ast
from collections.abc import Callable
from functools import partial

from .... import _types as t
from ...._types.dtypes import WEAK, Names, promoted, strong
from ...array_types import in_python, is_scalar, may_be_scalar
from ...emitter.arrays import as_scalar, classes_of, dtype_named, tagged, value_of
from ...emitter.cases import by_case, has_cases, operand, plain
from ...emitter.emitter import Emitter
from ...emitter.growth import made_at
from ...emitter.store import contents
from ...ir import terms as ir
from ...ir.runtime import arrays, logic
from ...ir.terms import Term
from ...lattice import NUMBERS, members
from ...refusals import mistyped, unsupported
from .. import arithmetic, comparison
from ..scalars import integer
from ..table import method, overload
from .operands import (
    BOOLS,
    any_rank,
    array,
    by_value,
    checked,
    choice,
    classes,
    dtype_given,
    either,
    finished,
    flag_as_int,
    floats,
    is_array,
    is_numpy,
    is_sequence,
    lifted,
    like,
    made,
    numpy,
    ranks,
    scalar,
)

_OPS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "floorDiv", ast.Mod: "mod",
    ast.Pow: "pow", ast.LShift: "shiftLeft", ast.RShift: "shiftRight", ast.BitAnd: "and",
    ast.BitOr: "or", ast.BitXor: "xor",
}  # fmt: skip
_TESTS: dict[type, str] = {
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
_SIGNS: dict[type, str] = {ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"}
_FLOATS = (t.FLOAT, t.NP_FLOAT)
_FLAGS = (t.BOOL, t.NP_BOOL)


def _dtypes(op: str, left: Term, right: Term) -> Names:
    found = promoted(classes(left), classes(right))
    has_no_loop = op in ("floorDiv", "mod", "pow", "shiftLeft", "shiftRight")
    return found - BOOLS | {"int8"} if has_no_loop and "bool" in found else found


def elementwise(b: Emitter, op: str, left: Term, right: Term, *, is_operator: bool = False) -> Term:
    left, right = (b.atom(either(b, side)) for side in (left, right))
    lift = partial(lifted, b, primitive=arrays.OPERAND if is_operator else arrays.ARGUMENT)
    sides, dtypes = (lift(left, right), lift(right, left)), strong(_dtypes(op, left, right))
    result = made(b, arrays.BINARY, choice(b, "Op", op), *sides, ranks=ranks(*sides), dtypes=dtypes)
    return finished(b, result)


def tested(b: Emitter, test: str, left: Term, right: Term) -> Term:
    sides = by_value(b, left), by_value(b, right)
    how = choice(b, "Test", test)
    return finished(b, made(b, arrays.COMPARE, how, *sides, ranks=ranks(*sides), dtypes=BOOLS))


def product(b: Emitter, left: Term, right: Term, /) -> Term:
    left, right = array(b, left), array(b, right)
    found = {i + j - 2 for i in ranks(left) & {1, 2} for j in ranks(right) & {1, 2}}
    dtypes = _dtypes("mul", left, right)
    return finished(b, made(b, arrays.MATMUL, left, right, ranks=found, dtypes=dtypes))


@overload("binary")
def _binary(b: Emitter, sign: ast.operator, left: Term, right: Term) -> Term | None:
    if not (is_numpy(left.type) or is_numpy(right.type)):
        return None
    op, sides = _OPS.get(type(sign)), (left, right)
    is_float = isinstance(sign, ast.Div) or any(one.type in (*_FLOATS, t.NUMBER) for one in sides)
    if is_float:
        return _on_floats(b, sign, left, right)
    if op is None:
        return product(b, left, right)
    if any(is_array(side.type) for side in sides):
        return elementwise(b, op, left, right, is_operator=True)
    if op == "mul" and any(is_sequence(one.type) or one.type == t.STR for one in sides):
        plain_sides = (integer(b, one) if is_numpy(one.type) else one for one in sides)
        return arithmetic.binary(b, sign, *plain_sides)
    if all(side.type in _FLAGS for side in sides):
        if op not in ("and", "or", "xor"):
            hint = "if a count is meant, wrap them in int(...); or else use `and` and `or`"
            raise unsupported("arithmetic on two booleans that may be NumPy's", hint)
        return b.retyped(arithmetic.binary(b, sign, *(value_of(b, s) for s in sides)), t.NP_BOOL)
    return _on_scalars(b, op, _as_scalar(b, left, right), _as_scalar(b, right, left))


def _as_scalar(b: Emitter, term: Term, other: Term) -> Term:
    """Beside one of Python's integers, a bool of Python's acts as an int."""
    theirs = getattr(other.type, "classes", {WEAK})
    if term.type in _FLAGS and WEAK in theirs:
        is_pythons = term.type == t.BOOL and "bool" not in theirs
        own = frozenset([WEAK] if is_pythons else [WEAK, "bool"])
        return b.retyped(flag_as_int(b, term), t.Scalar(own))
    if found := scalar(b, term):
        return found
    raise mistyped(f"{term.type} and {other.type} do not mix", "convert one side with int(...)")


def _on_scalars(b: Emitter, op: str, left: Term, right: Term) -> Term:
    if not (found := _dtypes(op, left, right)):
        raise unsupported("mixing uint64 with a signed type", "if no float is meant, use int(...)")
    is_tagged = len(found) > 1 and any(getattr(s.type, "is_tagged", False) for s in (left, right))
    primitive = arrays.TAGGED_ARITHMETIC if is_tagged else arrays.ARITHMETIC
    sides = tagged(b, left), tagged(b, right)
    return b.op(primitive, choice(b, "Op", op), *sides, result=t.Scalar(found, is_tagged))


def _as_number(b: Emitter, term: Term) -> Term:
    """Python's own, to be mixed with a float."""
    if isinstance(term.type, t.Array):
        if not may_be_scalar(term.type):
            raise floats("this operator")
        term = as_scalar(b, term)
    term = operand(b, value_of(b, term) if is_scalar(term.type) else term)
    if term.type not in (t.INT, t.FLOAT, t.NUMBER):
        raise mistyped(f"{term.type} does not mix with NumPy's scalars", "convert with int(...)")
    known = ir.known_int(term)
    is_small = known is not None and abs(known) < 1 << 53
    return b.op(arrays.EXACT, term) if term.type == t.INT and not is_small else term


def _on_floats(b: Emitter, sign: ast.operator, left: Term, right: Term) -> Term:
    if isinstance(sign, ast.Pow) or t.NUMBER in (left.type, right.type):
        what = f"this operator for {left.type} and {right.type}"
        hint = "if Python's arithmetic will do, convert NumPy's scalar with int(...) or float(...)"
        raise unsupported(what, hint)
    left, right = _as_number(b, left), b.atom(_as_number(b, right))
    if isinstance(sign, ast.Div | ast.FloorDiv | ast.Mod):
        # Python raises, and NumPy does not.
        b.require(comparison.truth(b, right), None)
    return b.retyped(arithmetic.binary(b, sign, left, right), t.NP_FLOAT)


def signed(b: Emitter, op: str, term: Term) -> Term:
    how = choice(b, "Unary", op)
    if not isinstance(term.type, t.Scalar):
        term = any_rank(b, term)
        return finished(b, b.op(arrays.UNARY, how, term, result=term.type))
    value = b.op(arrays.SCALAR_UNARY, how, tagged(b, term := b.atom(term)))
    if getattr(term.type, "is_tagged", False):
        return b.op(arrays.SCALAR, classes_of(b, term), value, result=term.type)
    return b.retyped(value, term.type)


@overload("unary")
def _unary(b: Emitter, sign: ast.unaryop, term: Term) -> Term | None:
    if term.type == t.NP_BOOL:
        hint = "if the opposite is meant, write `not`; or else wrap it in int(...)"
        raise unsupported("this operator on a boolean that may be NumPy's or Python's", hint)
    if term.type == t.NP_FLOAT:
        return b.retyped(arithmetic.unary(b, sign, value_of(b, term)), t.NP_FLOAT)
    if not is_numpy(term.type):
        return None
    return made_at(b, b.at[1], signed(b, _SIGNS[type(sign)], term))


@overload("in place")
def _in_place(b: Emitter, sign: ast.operator, target: Term, value: Term) -> Term | None:
    if not isinstance(target.type, t.Array):
        return None
    if (op := _OPS.get(type(sign))) is None:
        raise floats("this operator")

    def change() -> Term:
        whole, other = array(b, target), b.atom(either(b, value))
        other = lifted(b, other, whole, arrays.OPERAND)
        b.mutate(whole, arrays.IN_PLACE, choice(b, "Op", op), other)
        return target

    if not may_be_scalar(target.type):
        return change()
    has_no_axis = b.op(logic.EQUAL, b.op(arrays.NDIM, target), ir.constant(0))
    value = b.atom(value)
    return b.select(
        has_no_axis, lambda: elementwise(b, op, target, value, is_operator=True), change
    )


@overload("compare")
def _compare(b: Emitter, sign: ast.cmpop, left: Term, right: Term) -> Term | None:
    if isinstance(sign, ast.In | ast.NotIn):
        return _membership(b, sign, left, right)
    has_dtype = any(isinstance(side.type, t.DType) for side in (left, right))
    if has_dtype and isinstance(sign, ast.Eq | ast.NotEq):
        first, second = (dtype_given(b, side) or side for side in (left, right))
        return b.op(logic.EQUAL if isinstance(sign, ast.Eq) else logic.UNEQUAL, first, second)
    if type(sign) not in _TESTS or not (is_numpy(left.type) or is_numpy(right.type)):
        return None
    if has_cases(left):
        right = b.atom(right)
        return by_case(b, left, lambda one: comparison.compare(b, sign, one, right))
    if has_cases(right):
        left = b.atom(left)
        return by_case(b, right, lambda one: comparison.compare(b, sign, left, one))
    sides = [contents(b, plain(b, side)) for side in (left, right)]
    is_number = [in_python(s.type) in (*NUMBERS, t.BOOL) or is_array(s.type) for s in sides]
    if any(side.type in (*_FLOATS, t.NUMBER) for side in sides) and all(is_number):
        sides = [_as_number(b, side) for side in sides]
    elif any(is_array(side.type) or is_sequence(side.type) for side in sides):
        if t.NONE in (left.type, right.type):
            hint = "if the whole is meant, write `is None`"
            raise mistyped("this compares each cell with None", hint)
        return made_at(b, b.at[1], tested(b, _TESTS[type(sign)], *sides))
    plain_sides = (value_of(b, side) if is_scalar(side.type) else side for side in sides)
    result = comparison.compare(b, sign, *plain_sides)
    if isinstance(result, ir.Const):
        return ir.Const(t.NP_BOOL, result.value)
    return b.retyped(result, t.NP_BOOL)


def _membership(b: Emitter, sign: ast.cmpop, wanted: Term, container: Term) -> Term | None:
    if is_array(container.type) and len(members(container.type)) == 1:
        found = b.op(arrays.ANY, tested(b, "eq", array(b, container), wanted))
        return found if isinstance(sign, ast.In) else logic.negation(found)
    if may_be_scalar(wanted.type):
        return comparison.compare(b, sign, as_scalar(b, wanted), container)
    return None


@overload("truth")
def _truth(b: Emitter, term: Term) -> Term | None:
    if isinstance(term.type, t.Array):
        return b.op(arrays.TRUTH, either(b, term))
    return comparison.truth(b, value_of(b, term)) if is_scalar(term.type) else None


@overload("number")
def _number(b: Emitter, term: Term, is_index: bool) -> Term | None:
    """Python takes any of NumPy's scalars for a number, but not its booleans for an index."""
    term = as_scalar(b, term) if may_be_scalar(term.type) else term
    if not is_scalar(term.type):
        return None
    if is_index and (term.type == t.NP_BOOL or getattr(term.type, "classes", None) == BOOLS):
        raise mistyped("NumPy's booleans are no integers", "wrap it in int(...)")
    if is_index and "bool" in getattr(term.type, "classes", ()):
        return b.op(arrays.AS_INDEX, tagged(b, term))
    return operand(b, value_of(b, term))


def truths(b: Emitter, term: Term) -> Term:
    term = any_rank(b, term)
    if classes(term) == BOOLS:
        return term
    return made(b, arrays.CAST, term, dtype_named(b, "bool"), ranks=ranks(term), dtypes=BOOLS)


def _of_two(names: str, write: Callable[[Emitter, Term, Term], Term]) -> None:
    numpy(*names.split())(lambda b, x1, x2, /: write(b, x1, x2))


def _operator(op: str, b: Emitter, left: Term, right: Term) -> Term:
    return elementwise(b, op, left, right)


def _connective(op: str, b: Emitter, left: Term, right: Term) -> Term:
    return elementwise(b, op, truths(b, left), truths(b, right))


def _test(test: str, b: Emitter, left: Term, right: Term) -> Term:
    return tested(b, test, left, right)


for _names, _op in {
    "add": "add", "subtract": "sub", "multiply": "mul", "floor_divide": "floorDiv",
    "mod remainder": "mod", "power": "pow", "left_shift": "shiftLeft", "right_shift": "shiftRight",
    "bitwise_and": "and", "bitwise_or": "or", "bitwise_xor": "xor", "minimum": "min",
    "maximum": "max",
}.items():  # fmt: skip
    _of_two(_names, partial(_operator, _op))
for _op in ("and", "or", "xor"):
    _of_two(f"logical_{_op}", partial(_connective, _op))
for _names, _op in {
    "equal": "eq", "not_equal": "ne", "less": "lt", "less_equal": "le", "greater": "gt",
    "greater_equal": "ge",
}.items():  # fmt: skip
    _of_two(_names, partial(_test, _op))
_of_two("dot matmul", product)
method("ndarray", "dot")(product)
numpy("abs", "absolute")(lambda b, x, /: signed(b, "abs", any_rank(b, x)))
numpy("sign")(lambda b, x, /: signed(b, "sign", any_rank(b, x)))
numpy("negative")(lambda b, x, /: signed(b, "neg", any_rank(b, x)))
numpy("invert", "bitwise_not")(lambda b, x, /: signed(b, "invert", any_rank(b, x)))
numpy("logical_not")(lambda b, x, /: signed(b, "invert", truths(b, x)))


def chosen(b: Emitter, condition: Term, x: Term, y: Term) -> Term:
    mask, x, y = any_rank(b, condition), b.atom(either(b, x)), b.atom(either(b, y))
    sides, dtypes = (lifted(b, x, y), lifted(b, y, x)), strong(promoted(classes(x), classes(y)))
    result = made(b, arrays.CHOOSE, mask, *sides, ranks=ranks(mask, *sides), dtypes=dtypes)
    return checked(b, result) if may_be_scalar(result.type) else result


@numpy("clip")
def _clip(b: Emitter, a: Term, a_min: Term | None = None, a_max: Term | None = None) -> Term:
    result = like(b, arrays.COPY, any_rank(b, a))
    for op, end in (("max", a_min), ("min", a_max)):
        if end and end.type != t.NONE:
            result = any_rank(b, elementwise(b, op, result, end))
    return finished(b, result)


method("ndarray", "clip")(lambda b, a, min=None, max=None: _clip(b, a, min, max))
