"""Equality, order, membership and truth."""

import ast
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from ... import _types as t
from ..._types import Type
from ..array_types import in_python
from ..emitter.cases import by_case, has_cases, hashed, operand, plain, present, split
from ..emitter.conversion import items_of, snapshot
from ..emitter.emitter import Emitter
from ..emitter.fit import accepts
from ..emitter.loops import mapped
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import lists, logic, numbers, tables, text
from ..ir.runtime.logic import negation
from ..ir.terms import Term
from ..lattice import (
    NUMBERS,
    family,
    has_identity,
    has_special,
    is_fixed,
    is_hashable,
    is_structural,
    join,
    loosened,
    members,
    record_of,
    require_comparable,
)
from ..refusals import mistyped, unsupported
from . import instances
from .identity import identical, is_named
from .iteration import is_stepped, search
from .scalars import string
from .sets import views_as_sets
from .table import function, kind_of, overloaded

_ORDERS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_FOLDS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "==": operator.eq,
}
_NUMBER_KEY = t.Tuple((t.INT, t.FRACTION))

function("intrinsic.is_itself")(instances.is_itself)


def compare(b: Emitter, sign: ast.cmpop, left: Term, right: Term) -> Term:
    if found := overloaded("compare", b, sign, left, right):
        return found
    if isinstance(sign, ast.In | ast.NotIn):
        result = contains(b, right, left)
    elif isinstance(sign, ast.Is | ast.IsNot):
        result = identical(b, left, right)
    elif isinstance(sign, ast.NotEq) and any(has_special(x.type, "__ne__") for x in (left, right)):
        return instances.compared(b, compare, sign, left, right)
    elif isinstance(sign, ast.Eq | ast.NotEq):
        result = equal(b, left, right)
    else:
        return ordered(b, _ORDERS[type(sign)], left, right)
    return negation(result) if isinstance(sign, ast.NotIn | ast.IsNot | ast.NotEq) else result


def truth(b: Emitter, term: Term) -> Term:
    term = contents(b, plain(b, term))
    if has_cases(term):
        return by_case(b, term, lambda one: truth(b, one))
    if found := overloaded("truth", b, term):
        return found
    if answer := b.method(term, "__bool__") or b.method(term, "__len__"):
        return truth(b, answer)
    if isinstance(term.type, t.Choice) and all(term.type.members):
        return ir.constant(True)
    if isinstance(term.type, t.Choice) or getattr(term.type, "mixin", None):
        term = operand(b, term)
    if isinstance(term, ir.Const) and term.type in (*NUMBERS, t.STR, t.BOOL, t.NONE):
        return ir.constant(bool(term.value))
    match term.type:
        case t.BOOL:
            return term
        case t.INT | t.FLOAT | t.FRACTION | t.NUMBER:
            return negation(equal(b, term, ir.constant(0)))
        case t.Sequence(kind="iterator" | "cursor"):
            return ir.constant(True)
        case t.STR | t.Sequence() | t.Set() | t.Dict():
            return b.op(lists.NON_EMPTY, term)
        case t.Tuple() | t.Record(is_tuple=True) | t.Record(is_mapping=True):
            return ir.constant(bool(t.parts(term.type)))
    return ir.constant(True)


def _is_number(type_: Type) -> bool:
    return type_ in (*NUMBERS, t.BOOL) or getattr(type_, "mixin", None) == t.INT


def _numeric(b: Emitter, symbol: str, left: Term, right: Term) -> Term:
    left, right = operand(b, left), operand(b, right)
    values = ir.known(left), ir.known(right)
    if None not in values:
        return ir.constant(_FOLDS[symbol](*values))
    kinds = {left.type, right.type}
    if symbol == "==" and kinds <= {t.INT, t.FRACTION}:
        sides = [left, right] if len(kinds) == 1 else [_rational(b, left), _rational(b, right)]
        return b.op(logic.EQUAL, *sides)
    if kinds == {t.INT}:
        return b.op(numbers.ORDERS[symbol], left, right)
    if symbol in ">≥":
        symbol, left, right = {">": "<", "≥": "≤"}[symbol], right, left
    if kinds <= {t.INT, t.FRACTION}:
        return b.op(
            numbers.COMPARISONS[t.FRACTION][symbol], _rational(b, left), _rational(b, right)
        )
    left, right = _exact_float(left), _exact_float(right)
    kind = t.FLOAT if left.type == right.type == t.FLOAT else t.NUMBER
    return b.op(numbers.COMPARISONS[kind][symbol], b.convert(left, kind), b.convert(right, kind))


def _rational(b: Emitter, term: Term) -> Term:
    return b.op(numbers.FRACTION_OF_INT, term) if term.type == t.INT else term


def _exact_float(term: Term) -> Term:
    value = ir.known_int(term)
    return ir.constant(float(value)) if value is not None and abs(value) <= 1 << 53 else term


def _never_equal(left: Term, right: Term) -> bool:
    for one, other in ((left, right), (right, left)):
        written = ir.known(one)
        if isinstance(written, str) and isinstance(other.type, t.Choice):
            return written not in other.type.members
    if has_cases(left) or has_cases(right):
        return False
    if {family(left.type), family(right.type)} == {"list", "tuple"}:
        hint = "if their items are meant, convert one side, with list(...) or tuple(...)"
        raise mistyped("a list never equals a tuple", hint)
    if t.tags(left.type) and t.tags(right.type):
        return not set(t.tags(left.type)) & set(t.tags(right.type))
    return len(members(join(left.type, right.type, loosely=True))) > 1


def equal(b: Emitter, left: Term, right: Term) -> Term:
    left, right = plain(b, left), plain(b, right)
    sides = (left.type, right.type)
    if t.NONE in sides and not any(has_special(one, "__eq__") for one in sides):
        return identical(b, left, right)
    if any(map(instances.equality_needs_code, sides)):
        return instances.compared(b, compare, ast.Eq(), left, right)
    if any(
        all(has_identity(x) or is_named(x) or x == t.NONE for x in members(one)) for one in sides
    ):
        return identical(b, left, right)
    if isinstance(left, ir.Const) and isinstance(right, ir.Const):
        is_text = family(left.type) == family(right.type) == t.STR
        if is_text or left.type == right.type:
            return ir.constant(left.value == right.value)
    is_own_kind = left.type == right.type and left.type not in NUMBERS
    if _is_number(left.type) and _is_number(right.type) and not is_own_kind:
        return _numeric(b, "==", left, right)
    left, right = views_as_sets(b, snapshot(b, left), snapshot(b, right))
    for side in (left, right):
        require_comparable(side.type)
    if _never_equal(left, right):
        return ir.constant(False)
    if left.type == right.type and isinstance(left.type, t.Record) and not left.type.fields:
        return ir.constant(True)
    if has_cases(left) and not is_structural(left.type):
        right = b.atom(right)
        return by_case(b, left, lambda one: equal(b, one, right))
    if has_cases(right) and not is_structural(right.type):
        return equal(b, right, left)
    common = _comparable_type(left, right)
    return b.op(
        logic.EQUAL, *(canonical(b, b.convert(x, common, loosely=True)) for x in (left, right))
    )


def _comparable_type(left: Term, right: Term) -> Type:
    """The narrowest type in which both can be compared."""
    holding_both = [
        one.type for one, other in ((left, right), (right, left)) if accepts(one.type, other)
    ]
    holding_both.sort(key=lambda type_: t.within(type_).count(t.STR))
    common = holding_both[0] if holding_both else join(left.type, right.type, loosely=True)
    require_comparable(common)
    return loosened(common)


def canonical(b: Emitter, term: Term, *, ordering: bool = False) -> Term:
    """A value whose structural equality, or order, is Python's. With NaN inside, it is unknown."""
    type_ = term.type

    def inner(part: Term) -> Term:
        return canonical(b, part, ordering=ordering)

    mixins = ordering and any(isinstance(part, t.Enum) for part in t.within(type_))
    if is_structural(type_) and not mixins:
        return term
    if loosened(type_) != type_:
        return inner(b.convert(term, loosened(type_), loosely=True))
    match type_:
        case t.FLOAT | t.NUMBER:
            return b.op(numbers.NUMBER_KEY, b.convert(term, t.NUMBER), result=_NUMBER_KEY)
        case t.Enum():
            return operand(b, term)
        case t.Sequence():
            return mapped(b, term, inner)
        case t.Dict():
            entries = mapped(b, term, lambda entry: ir.bundle([*map(inner, items_of(b, entry))]))
            if type_.kind == "Counter":
                entries = b.prelude(
                    "nonzero_counts", entries, inner(b.convert(ir.constant(0), type_.value))
                )
            return entries if type_.kind == "OrderedDict" else b.op(tables.BY_KEY, entries)
        case t.Tuple() | t.Record():
            return ir.bundle([inner(item) for item in items_of(b, term)])

    # One slot an alternative, all but one of them empty.
    term = term if isinstance(term, ir.Var) else b.let(term)
    start, alternatives = b.here(), members(type_)
    found = [(value.type, b.outcome(end, partial(inner, value))) for end, value in split(b, term)]
    boxes = {
        one: t.Optional(t.Tuple((done[0][1].type if done else t.NONE,))) for one, done in found
    }
    empty = {one: ir.Build(boxes.get(one, t.Optional(t.NONE)), (), "none") for one in alternatives}

    def slots(own: Type, value: Term) -> Term:
        filled = ir.Build(boxes[own], (ir.bundle([value]),), "some")
        return ir.bundle([*(empty | {own: filled}).values()])

    return b.choose(start, [(end, slots(own, v)) for own, done in found for end, v in done])


def require_orderable(type_: Type) -> None:
    for inner in t.within(type_):
        match inner:
            case t.Sequence(kind="list" | "tuple" | "deque") | t.Tuple() | t.Choice() | t.Bounded():
                continue
            case t.Record(is_tuple=True) | t.Record(is_ordered=True) | t.Enum(mixin=t.Type()):
                continue
        if in_python(inner) not in (*NUMBERS, t.BOOL, t.STR, t.NEVER):
            hint = "compare numbers, strings or tuples of them; sort with key=..."
            raise mistyped(f"values of type {inner} have no order", hint)


def ordered(b: Emitter, symbol: str, left: Term, right: Term) -> Term:
    left, right = present(b, left), present(b, right)
    if has_cases(left):
        right = b.atom(right)
        return by_case(b, left, lambda one: ordered(b, symbol, one, right))
    if has_cases(right):
        left = b.atom(left)
        return by_case(b, right, lambda one: ordered(b, symbol, left, one))
    if _is_number(left.type) and _is_number(right.type):
        return _numeric(b, symbol, left, right)
    if instances.order_needs_code(left.type) or instances.order_needs_code(right.type):
        sign = next(kind for kind, written in _ORDERS.items() if written == symbol)
        return instances.compared(b, compare, sign(), left, right)
    if symbol in ">≥":
        symbol, left, right = {">": "<", "≥": "≤"}[symbol], right, left
    left, right = views_as_sets(b, snapshot(b, left), snapshot(b, right))
    if kind_of(left.type) == kind_of(right.type) == "Counter":
        return b.prelude("counts_within", left, right, ir.constant(symbol == "<"))
    common = join(left.type, right.type, loosely=True)
    left, right = (b.convert(side, common, loosely=True) for side in (left, right))
    if isinstance(common, t.Set):
        return b.op(tables.SUBSET if symbol == "≤" else tables.PROPER_SUBSET, left, right)
    require_orderable(common)
    left, right = (canonical(b, side, ordering=True) for side in (left, right))
    if symbol == "<":
        return b.op(logic.BEFORE, left, right)
    return negation(b.op(logic.BEFORE, right, left))


def same_item(b: Emitter, item: Term, wanted: Term) -> Term:
    """Containers first ask whether it is the same object, which for NaN the model cannot tell."""
    if instances.equality_needs_code(item.type) or instances.equality_needs_code(wanted.type):
        return instances.same_item(b, compare, item, wanted)
    if any(inner in (t.FLOAT, t.NUMBER) for inner in members(item.type)):
        canonical(b, wanted)
    return equal(b, wanted, item)


def contains(b: Emitter, container: Term, wanted: Term) -> Term:
    container = present(b, container)
    if has_cases(container):
        wanted = b.atom(wanted)
        return by_case(b, container, lambda one: contains(b, one, wanted))
    if found := b.method(container, "__contains__", wanted):
        return truth(b, found)
    type_ = container.type
    if family(type_) == t.STR or getattr(type_, "mixin", None):
        return b.op(text.HAS_PART, string(b, container), string(b, wanted))
    if isinstance(type_, t.Record) and type_.is_mapping and isinstance(ir.known(wanted), str):
        return ir.constant(ir.known(wanted) in type_.fields)
    if is_stepped(container):
        return _among(b, container, wanted)
    if isinstance(type_, t.Closure) or (record_of(type_) and not is_fixed(type_)):
        raise unsupported(f"`in` on {type_}", "test against a tuple of the values")
    is_hashed = isinstance(type_, t.Set | t.Dict) or ir.made_by(container) is tables.KEYS
    wanted = hashed(b, wanted) if is_hashed else wanted
    if is_hashed and not is_hashable(wanted.type):
        raise mistyped(f"{wanted.type} cannot be hashed", "look for a tuple or a frozenset")
    if any(instances.equality_needs_code(one) for one in (type_, wanted.type)):
        if isinstance(type_, t.Tuple) and len(type_.items) == 1:
            return same_item(b, b.part(container, 0), wanted)
        if not is_hashed or instances.equality_needs_code(wanted.type):
            return _among(b, container, wanted)
    wanted = snapshot(b, wanted)
    if (
        isinstance(container, ir.Apply)
        and container.primitive is lists.RANGE
        and wanted.type == t.INT
    ):
        wanted, (low, high) = b.atom(wanted), container.arguments
        return b.op(logic.AND, ordered(b, "≤", low, wanted), ordered(b, "<", wanted, high))
    if isinstance(type_, t.Tuple) or (
        isinstance(container, ir.Build) and isinstance(type_, t.Sequence)
    ):
        wanted = b.atom(wanted)
        return _any_of(b, [same_item(b, item, wanted) for item in items_of(b, container)])
    item = t.parts(type_)[0] if isinstance(type_, t.Dict | t.Set | t.Sequence) else t.NEVER
    if is_structural(item) and accepts(item, wanted):
        require_comparable(item)
        primitive = tables.HAS_KEY if isinstance(type_, t.Dict) else lists.CONTAINS
        return b.op(primitive, container, b.convert(wanted, item))
    return _among(b, container, wanted)


def _among(b: Emitter, source: Term, wanted: Term) -> Term:
    wanted, yes, no = b.atom(wanted), ir.constant(True), ir.constant(False)
    return search(b, source, lambda one: (same_item(b, one, wanted), yes), lambda: no)


def _any_of(b: Emitter, tests: list[Term]) -> Term:
    if any(ir.known(test) for test in tests):
        return ir.constant(True)
    open_tests = [test for test in tests if not isinstance(test, ir.Const)]
    if not open_tests:
        return ir.constant(False)
    return reduce(partial(b.op, logic.OR), open_tests)
