"""Python's own functions, where they are given NumPy's values."""

import ast
from collections.abc import Callable
from functools import wraps

from .... import _types as t
from ...array_types import is_scalar, may_be_scalar
from ...emitter.arrays import as_scalar, value_of
from ...emitter.cases import by_case, has_cases, present
from ...emitter.emitter import Emitter
from ...ir import terms as ir
from ...ir.runtime import arrays
from ...ir.terms import Term
from ...refusals import unsupported
from .. import arithmetic, copies, drawing, iterators, numbers, standard, text
from ..iteration import drained
from ..scalars import integer
from ..table import FUNCTIONS, Entry, Operation
from .operands import array, either, is_array, is_numpy, like, writable
from .operators import signed

__all__ = ["copies", "drawing", "iterators", "numbers", "standard", "text"]


def _instead(*names: str) -> Callable[[Entry], Entry]:
    """The entry gets Python's own operation first, and then arguments of which one is NumPy's."""

    def enter(write: Entry) -> Entry:
        for name in names:
            FUNCTIONS[name] = _either(FUNCTIONS[name], write)  # type: ignore[arg-type]
        return write

    return enter


def _either(own: Operation, write: Callable[..., Term]) -> Operation:
    @wraps(own)
    def operation(b: Emitter, *values: Term, **named: Term) -> Term | None:
        if not any(is_numpy(value.type) for value in (*values, *named.values())) or not values:
            return own(b, *values, **named)
        first, *others = values
        if has_cases(first):
            return by_case(b, first, lambda one: operation(b, one, *others, **named) or one)
        return write(own, b, present(b, first), *others, **named)

    return operation


@_instead("len")
def _len(own: Operation, b: Emitter, value: Term) -> Term | None:
    if not is_array(value.type):
        return own(b, value)
    return b.op(arrays.EXTENT, writable(b, value), ir.constant(0))


@_instead("abs")
def _abs(own: Operation, b: Emitter, value: Term) -> Term:
    if value.type == t.NP_FLOAT:
        return b.retyped(own(b, value_of(b, value)) or value, t.NP_FLOAT)
    if value.type == t.NP_BOOL:
        raise unsupported("`abs` of a boolean that may be NumPy's", "wrap it in int(...)")
    return signed(b, "abs", value)


@_instead("divmod")
def _divmod(own: Operation, b: Emitter, left: Term, right: Term) -> Term:
    left, right = b.atom(left), b.atom(right)
    return ir.bundle([arithmetic.binary(b, s, left, right) for s in (ast.FloorDiv(), ast.Mod())])


@_instead("round")
def _round(own: Operation, b: Emitter, value: Term, *digits: Term, **named: Term) -> Term | None:
    if (digits or named) and is_numpy(value.type):
        raise unsupported("rounding NumPy's scalar to some digits", "wrap it in float(...) first")
    is_whole = value.type != t.NP_FLOAT and is_numpy(value.type)
    return own(b, integer(b, value) if is_whole else value, *digits, **named)


@_instead("itertools.count", "fractions.Fraction", "math.trunc")
def _refused(own: Operation, b: Emitter, *values: Term, **named: Term) -> Term:
    raise unsupported("this function of NumPy's scalars", "wrap them in int(...)")


@_instead("copy.copy", "copy.deepcopy")
def _copy(own: Operation, b: Emitter, value: Term) -> Term:
    return like(b, arrays.COPY, either(b, value)) if is_array(value.type) else value


@_instead("str", "format")
def _text(own: Operation, b: Emitter, value: Term, *others: Term, **named: Term) -> Term | None:
    if may_be_scalar(value.type):
        value = as_scalar(b, value)
    if isinstance(value.type, t.Scalar):
        value = integer(b, value)
    elif is_scalar(value.type) and not others:
        value = value_of(b, value)
    return own(b, value, *others, **named)


def _from_rows(picture: str) -> None:
    name = f"extract.{picture}.from_rows"
    own = FUNCTIONS[name]

    def operation(b: Emitter, rows: Term) -> Term | None:
        if is_array(rows.type):
            return b.op(arrays.TO_PICTURE[picture], array(b, rows))
        return own(b, drained(b, rows))

    FUNCTIONS[name] = operation


_from_rows("Screen")
_from_rows("Sprite")
