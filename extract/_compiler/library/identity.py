"""`is`."""

from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, present
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import family, is_object, members, record_of
from ..refusals import unsupported
from ..sources.classes import Class
from ..sources.modules import External
from ..syntax.functions import Function
from .table import function


def is_named(type_: Type) -> bool:
    """Whether it is a class, a builtin or a global function, of which there is only one."""
    definition = getattr(type_, "definition", None)
    is_global = isinstance(definition, Function) and not (definition.outer or type_.parts)
    return type(type_) is t.Closure and (
        is_global or isinstance(definition, Class | External | type)
    )


def _meaning(named: Type) -> object:
    """An exception class of the user's goes by two definitions, which have one statement."""
    definition = getattr(named, "definition", None)
    return getattr(getattr(definition, "symbol", definition), "statement", definition)


def _exists_once(type_: Type) -> bool:
    return type_ in (t.BOOL, t.NONE) or isinstance(type_, t.Enum) or is_named(type_)


def _is_object(type_: Type) -> bool:
    return is_object(getattr(type_, "content", type_))


def identical(b: Emitter, left: Term, right: Term) -> Term:
    for one, other in ((right, left), (left, right)):
        if one.type == t.NONE:
            if isinstance(other.type, t.Optional):
                return logic.negation(b.op(logic.IS_SOME, other))
            return ir.constant(other.type == t.NONE)
    for one, other in ((right, left), (left, right)):
        if all(_exists_once(member) or _is_object(member) for member in members(one.type)):
            if has_cases(one):
                return by_case(b, one, partial(identical, b, b.atom(other)))
            if has_cases(other):
                return by_case(b, other, partial(identical, b, b.atom(one)))
            return _same(b, one, other)
    hint = "if equal values are meant, compare with =="
    raise unsupported(f"`is` between {left.type} and {right.type}", hint)


@function("intrinsic.id")
def _id(b: Emitter, value: Term, /) -> Term:
    """In a game's source, an instance is its own `id`: see `_games/addresses.py`."""
    value = present(b, value)
    if not all(
        getattr(record_of(one), "compared", "") == "identity" for one in members(value.type)
    ):
        raise unsupported(f"`id` of {value.type}", "if its value is meant, use that")
    return value


def _same(b: Emitter, left: Term, right: Term) -> Term:
    if is_named(left.type):
        return ir.constant(is_named(right.type) and _meaning(left.type) == _meaning(right.type))
    if family(left.type) != family(right.type):
        return ir.constant(False)
    if isinstance(left, ir.Const) and isinstance(right, ir.Const):
        return ir.constant(left.value == right.value)
    if _exists_once(left.type):
        return b.op(logic.EQUAL, left, right)
    if asked := [b.op(logic.IDENTIFIED, x) for x in (left, right) if not isinstance(x.type, t.Ref)]:
        return asked[0]
    b.decisions.identified |= {*t.pools_in(left.type)[:1], *t.pools_in(right.type)[:1]}
    # No object is in two tables.
    return b.op(logic.SAME_FORM, left, right) if left.type == right.type else ir.constant(False)
