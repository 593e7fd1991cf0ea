"""Python's own functions, where they are given NumPy's values."""

import ast
from collections.abc import Callable
from functools import wraps

from .... import _types as t
from ...._types import Type
from ...._types.dtypes import ALIASES, WEAK
from ...array_types import is_scalar, may_be_scalar
from ...emitter.arrays import value_of
from ...emitter.cases import by_case, has_cases, present
from ...emitter.emitter import Emitter
from ...ir import terms as ir
from ...ir.runtime import arrays
from ...ir.terms import Term
from ...refusals import unsupported
from .. import arithmetic, combinators, copies, drawing, iterators, numbers
from ..comparison import truth
from ..iteration import drained
from ..scalars import integer
from ..table import FUNCTIONS, Entry, Operation, function, overload
from .operands import BOOLS, array, either, is_array, is_numpy, like, writable
from .operators import signed

__all__ = ["combinators", "copies", "drawing", "iterators", "numbers"]

_CLASSES: dict[Type, list[str]] = {
    t.NP_BOOL: ["bool", "numpy.bool"],
    t.NP_FLOAT: ["float", "numpy.float64"],
}
# Each of NumPy's abstract classes, and what the names of its dtypes hold.
_ABSTRACT = {"generic": "", "integer": "int", "floating": "float"}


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
        hint = "if a number is meant, wrap it in int(...)"
        raise unsupported("`abs` of a boolean that may be NumPy's", hint)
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
    hint = "if they need not wrap around, convert them with int(...)"
    raise unsupported("this function of NumPy's scalars", hint)


@_instead("copy.copy", "copy.deepcopy")
def _copy(own: Operation, b: Emitter, value: Term) -> Term:
    return like(b, arrays.COPY, either(b, value)) if is_array(value.type) else value


@overload("text")
def _text(b: Emitter, value: Term, quoted: bool) -> Term | None:
    """`str` shows a scalar as Python's. `repr` names its class, and is refused."""
    if quoted or not (is_scalar(value.type) or may_be_scalar(value.type)):
        return None
    if getattr(value.type, "classes", None) == BOOLS:
        return truth(b, value)
    return value_of(b, value) if value.type in (t.NP_BOOL, t.NP_FLOAT) else integer(b, value)


def is_instance(type_: Type, name: str) -> bool | None:
    """`isinstance`, where the value or the class is NumPy's."""
    if not (name.startswith("numpy.") or is_numpy(type_)):
        return None
    if isinstance(getattr(type_, "content", type_), t.Array) and not may_be_scalar(type_):
        return name == "numpy.ndarray"
    own = _CLASSES.get(type_)
    if isinstance(type_, t.Scalar):
        own = [one if one == WEAK else f"numpy.{one}" for one in type_.classes]
    answers = {_wanted(name) in _bases(one) for one in own or [""]}
    if len(answers) > 1 or may_be_scalar(type_):
        what = f"telling the class of {type_}, which only the run would show,"
        raise unsupported(what, "if any integer should pass, convert it with int(...) first")
    return answers.pop()


def _wanted(name: str) -> str:
    short = name.removeprefix("numpy.")
    if short != name and short not in (*ALIASES, *_ABSTRACT, "ndarray", "float64"):
        raise unsupported("this class in isinstance", "name np.ndarray, np.integer or a dtype")
    return f"numpy.{ALIASES[short]}" if short != name and short in ALIASES else name


def _bases(name: str) -> list[str]:
    short = name.partition("numpy.")[2]
    above = [f"numpy.{base}" for base, test in _ABSTRACT.items() if short and test in short]
    return [name, *above, *{"bool": ["int"], "numpy.float64": ["float"]}.get(name, [])]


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


def _rounding(name: str, prelude: str) -> None:
    @function(f"numpy.{name}")
    def write(b: Emitter, value: Term, /) -> Term:
        if value.type not in (t.FLOAT, t.NP_FLOAT):
            raise unsupported(f"np.{name} of {value.type}", "give it one float")
        return b.retyped(b.prelude(prelude, value_of(b, value)), t.NP_FLOAT)


_rounding("ceil", "rounded_up")
_rounding("floor", "rounded_down")
