"""Comparing values in which a class has a say, or which hold shared instances.

Other values are compared by their Lean forms. These go part by part, as CPython does.
"""

import ast
from collections.abc import Callable
from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, plain
from ..emitter.conversion import items_of
from ..emitter.emitter import Emitter
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import has_identity, has_special, is_fixed, is_object, record_of
from ..refusals import mistyped
from ..sources.classes import ORDERS
from ..sources.modules import External
from .identity import identical
from .specials import either_side, is_instance
from .table import kind_of

# The comparison of two values, whatever their types.
Compare = Callable[[Emitter, ast.cmpop, Term, Term], Term]
_NAMES = {ast.Eq: "eq eq", ast.NotEq: "ne ne", ast.Lt: "lt gt", ast.LtE: "le ge"}
_NAMES |= {ast.Gt: "gt lt", ast.GtE: "ge le"}


def _reached(type_: Type) -> list[Type]:
    """The type and those that a comparison may come to."""
    found = [type_]
    for one in found:
        inner = [one.content] if isinstance(one, t.Ref) else one.parts
        found += [part for part in inner if part not in found and not has_identity(one)]
    return found


def equality_needs_code(type_: Type) -> bool:
    return any(
        (isinstance(one, t.Ref) and (record_of(one) or one.pool.root in t.pools_in(one.content)))
        or (isinstance(one, t.Record) and not (one.compares_all and not t.pools_in(one)))
        for one in _reached(type_)
        if not has_identity(one)
    )


def order_needs_code(type_: Type) -> bool:
    has_own = (has_identity(one) or has_special(one, *ORDERS) for one in _reached(type_))
    return equality_needs_code(type_) or any(has_own)


def _in_turn(b: Emitter, left: Term, right: Term, write: Callable[[Term, Term], Term]) -> Term:
    left, right = b.atom(plain(b, left)), b.atom(plain(b, right))
    return by_case(b, left, lambda one: by_case(b, right, partial(write, b.atom(one))))


def compared(b: Emitter, compare: Compare, sign: ast.cmpop, left: Term, right: Term) -> Term:
    def one(first: Term, second: Term) -> Term:
        if is_instance(first.type) or is_instance(second.type):
            return _by_methods(b, sign, first, second)
        if isinstance(sign, ast.NotEq):
            return logic.negation(compared(b, compare, ast.Eq(), first, second))
        if order_needs_code(first.type) or order_needs_code(second.type):
            return _containers(b, compare, sign, first, second)
        return compare(b, sign, first, second)

    return _in_turn(b, left, right, one)


def _by_methods(b: Emitter, sign: ast.cmpop, left: Term, right: Term) -> Term:
    def otherwise() -> Term:
        if not isinstance(sign, ast.Eq | ast.NotEq):
            b.fail(TypeError)
        same = identical(b, left, right) if _are_kin(left, right) else ir.constant(False)
        return same if isinstance(sign, ast.Eq) else logic.negation(same)

    own, mirrored = (f"__{name}__" for name in _NAMES[type(sign)].split())
    result = either_side(b, left, (own, mirrored), right, otherwise)
    if result.type != t.BOOL:
        hint = "if only its truth is used, let it return a bool"
        raise mistyped(f"`{own}` gives {result.type} here", hint)
    return result


def _are_kin(left: Term, right: Term) -> bool:
    return record_of(left.type) is record_of(right.type)


def _containers(b: Emitter, compare: Compare, sign: ast.cmpop, left: Term, right: Term) -> Term:
    kinds = [kind_of(side.type).replace("NamedTuple", "tuple") for side in (left, right)]
    is_equality, name = isinstance(sign, ast.Eq), _NAMES[type(sign)].split()[0]
    if kinds[0] != kinds[1] and not any(
        isinstance(contents(b, x).type, t.Dict) for x in (left, right)
    ):
        return ir.constant(False) if is_equality else b.fail(TypeError)
    if is_fixed(left.type) and is_fixed(right.type):
        return _tuples(b, compare, sign, items_of(b, left), items_of(b, right))
    if kinds[0] in ("list", "tuple", "deque") and is_equality:
        return b.prelude("items_equal", left, right, ir.constant(kinds[0] != "tuple"))
    if kinds[0] in ("list", "tuple", "deque"):
        operator = ir.Build(t.Closure(name, External(f"operator.{name}")), ())
        return b.prelude("items_ordered", left, right, operator)
    if is_equality and {*kinds} <= {"dict", "defaultdict"}:
        return b.prelude("entries_equal", left, right)
    raise mistyped(f"{left.type} and {right.type} cannot be compared", "compare their parts")


def _tuples(
    b: Emitter, compare: Compare, sign: ast.cmpop, left: list[Term], right: list[Term]
) -> Term:
    if not (left and right):
        return compare(b, sign, ir.constant(len(left)), ir.constant(len(right)))
    first, second = b.atom(left[0]), b.atom(right[0])

    def differing() -> Term:
        return ir.constant(False) if isinstance(sign, ast.Eq) else compare(b, sign, first, second)

    rest = partial(_tuples, b, compare, sign, left[1:], right[1:])
    return b.select(compare(b, ast.In(), second, ir.bundle([first])), rest, differing)


def is_itself(b: Emitter, left: Term, right: Term) -> Term:
    """`is`, where it is only a short cut: it matters in a circle, and to a user's `__eq__`."""
    is_own = any(has_special(one, "__eq__") for one in _reached(left.type))
    if is_own and is_object(getattr(left.type, "content", left.type)):
        return identical(b, left, right)
    is_shared = isinstance(left.type, t.Ref) and left.type == right.type
    return b.op(logic.SAME_FORM, left, right) if is_shared else ir.constant(False)


def same_item(b: Emitter, compare: Compare, item: Term, wanted: Term) -> Term:
    def one(first: Term, second: Term) -> Term:
        equal = partial(compare, b, ast.Eq(), first, second)
        found = b.atom(b.select(is_itself(b, first, second), lambda: ir.constant(True), equal))
        is_value = not is_object(getattr(first.type, "content", first.type))
        if is_value and any(has_special(one, "__eq__") for one in _reached(first.type)):
            # It has no identity here, so it must at least equal itself.
            itself = partial(compare, b, ast.Eq(), first, first)
            b.require(b.select(found, lambda: ir.constant(True), itself), None)
        return found

    return _in_turn(b, item, wanted, one)
