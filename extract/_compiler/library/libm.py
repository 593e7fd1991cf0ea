"""What CPython leaves to the platform's library. The last bit of such a float can be in doubt."""

from collections.abc import Callable

from ... import _types as t
from ..emitter.emitter import Emitter
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import libm
from ..ir.terms import Term
from .iteration import spread
from .scalars import as_float, number
from .table import SPREADING, Items, function

_FLOATS = t.Sequence(t.FLOAT, "tuple")


def agreed(b: Emitter, primitive: Primitive, *arguments: Term) -> Term:
    """The result, which is unknown unless all the candidates for it are the same."""
    item = t.NUMBER if primitive is libm.NUMBER_POWER else t.FLOAT
    return b.op(libm.AGREED, b.op(primitive, *arguments, result=t.Sequence(item, "tuple")))


def rounding(b: Emitter, value: Term, write: Callable[[Term], Term]) -> Term:
    """Rounds each candidate, since `int(n ** 0.5)` is sure where the power is not."""
    match value:
        case ir.Var(sources=[ir.Apply(_, libm.AGREED, (candidates,))]):
            return b.op(libm.AGREED, mapped(b, candidates, write))
    return write(value)


def _mixed(b: Emitter, value: Term) -> Term:
    return b.convert(number(b, value), t.NUMBER)


def _of_one(name: str, primitive: Primitive, taken: Callable[[Emitter, Term], Term]) -> None:
    function(f"math.{name}")(lambda b, x, /: agreed(b, primitive, taken(b, x)))


def _of_two(name: str, primitive: Primitive) -> None:
    function(f"math.{name}")(
        lambda b, x, y, /: agreed(b, primitive, as_float(b, x), as_float(b, y))
    )


for _name, _primitive in libm.OF_ONE.items():
    _of_one(_name, _primitive, as_float)
for _name in ("log2", "log10"):
    _of_one(_name, libm.LOGARITHMS[_name], _mixed)
for _name, _primitive in libm.OF_TWO.items():
    _of_two(_name, _primitive)


@function("math.log")
def _log(b: Emitter, x: Term, base: Term | None = None, /) -> Term:
    if base is None:
        return agreed(b, libm.LOGARITHMS["log"], _mixed(b, x))
    return agreed(b, libm.LOG_TO, _mixed(b, x), _mixed(b, base))


def _floats(b: Emitter, items: Term) -> Term:
    return mapped(b, items, lambda one: as_float(b, one), _FLOATS)


@function("math.hypot")
def _hypot(b: Emitter, *sides: Term) -> Term:
    return agreed(b, libm.HYPOT, _floats(b, spread(b, sides)))


SPREADING.add(_hypot)


@function("math.fsum")
def _fsum(b: Emitter, items: Items, /) -> Term:
    return b.op(libm.FSUM, _floats(b, items))


function("math.fmod")(lambda b, x, y, /: b.op(libm.FMOD, as_float(b, x), as_float(b, y)))
