"""The augmented assignments that change a container."""

import ast

from ... import _types as t
from ..emitter.cases import present
from ..emitter.emitter import Emitter
from ..ir import terms as ir
from ..ir.runtime import lists, tables
from ..ir.terms import Term
from ..refusals import unsupported
from . import arithmetic, dicts, sequences, sets
from .scalars import integer
from .table import kind_of, overloaded


def in_place(b: Emitter, operator: ast.operator, whole: Term, operand: Term) -> Term:
    if found := overloaded("in place", b, operator, whole, operand):
        return found
    symbol, kind = arithmetic.OPERATORS[type(operator)][0], kind_of(whole.type)
    if symbol == "+" and kind in ("list", "deque"):
        sequences.extend(b, whole, operand)
    elif symbol == "*" and isinstance(whole.type, t.Sequence):
        b.mutate(whole, lists.TIMES, integer(b, operand))
        sequences.trim(b, whole)
    elif kind == "Counter" and symbol in ("+", "-", "|", "&"):
        b.prelude("combine_counts", whole, operand, ir.constant(symbol))
    elif symbol == "|" and isinstance(whole.type, t.Dict):
        dicts.update(b, whole, operand)
    elif (
        symbol in tables.SET_OPERATORS
        and kind == "set"
        and "set" in kind_of(present(b, operand).type)
    ):
        sets.combine_in_place(b, symbol, whole, operand)
    else:
        what = f"changing {whole.type} in place by `{symbol}` with {operand.type}"
        raise unsupported(what, "use a method, such as update")
    return ir.constant(None)
