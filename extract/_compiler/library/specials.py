"""The special methods of users' classes, and the order in which Python tries them."""

from collections.abc import Callable
from functools import partial, wraps

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import has_special, members, record_of
from ..sources.modules import External
from .table import FUNCTIONS

NOT_IMPLEMENTED = t.Closure("NotImplemented", External("NotImplemented"))
_OF_BUILTINS = {
    **{name: f"__{name}__" for name in ("len", "abs", "int", "float", "round", "reversed")},
    **{f"math.{name}": f"__{name}__" for name in ("floor", "ceil", "trunc")},
}


def is_instance(type_: Type) -> bool:
    """Whether it is of a class that is more than a tuple or a mapping."""
    record = record_of(type_)
    return record is not None and not (record.is_tuple or record.is_mapping)


def first_answer(
    b: Emitter, attempts: list[tuple[Term, str, Term]], otherwise: Callable[[], Term]
) -> Term:
    """Calls each receiver's method, if it has it, until one gives more than `NotImplemented`."""
    if not attempts:
        return otherwise()
    later = partial(first_answer, b, attempts[1:], otherwise)
    if (result := b.method(*attempts[0])) is None:
        return later()
    if NOT_IMPLEMENTED not in members(result.type):
        return result
    return by_case(b, result, lambda one: later() if one.type == NOT_IMPLEMENTED else one)


def either_side(
    b: Emitter, left: Term, names: tuple[str, str], right: Term, otherwise: Callable[[], Term]
) -> Term:
    """`names` are an operator's method and its mirror image. Each side is one alternative."""
    left, right = b.atom(left), b.atom(right)
    attempts = [(left, names[0], right), (right, names[1], left)]
    first, second = b.class_of(left.type), b.class_of(right.type)
    is_arithmetic = names[1] == f"__r{names[0][2:]}"
    if is_arithmetic and first is second:
        attempts.pop()
    elif first and second and first in second.lineage[1:]:
        is_overridden = first.owner_of(names[1]) is not second.owner_of(names[1])
        attempts = attempts[::-1] if is_overridden or not is_arithmetic else attempts
    return first_answer(b, attempts, otherwise)


def _let_classes_answer(name: str, special: str) -> None:
    builtin = FUNCTIONS[name]

    @wraps(builtin)
    def operation(b: Emitter, *given: Term, **named: Term) -> Term | None:
        def one(value: Term) -> Term:
            answer = b.method(value, special, *given[1:], *named.values())
            return answer or builtin(b, value, *given[1:], **named) or ir.constant(None)

        if given and has_special(given[0].type, special):
            return by_case(b, given[0], one)
        return builtin(b, *given, **named)

    FUNCTIONS[name] = operation


def extend_builtins() -> None:
    for name, special in _OF_BUILTINS.items():
        if name in FUNCTIONS:
            _let_classes_answer(name, special)
