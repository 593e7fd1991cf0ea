"""Turning, reshaping, joining, repeating and padding."""

from functools import partial

from .... import _types as t
from ...._types.dtypes import promoted
from ...emitter.arrays import dtype_of, list_of, narrowed, value_of
from ...emitter.cases import present
from ...emitter.conversion import items_of
from ...emitter.emitter import Emitter
from ...ir import terms as ir
from ...ir.runtime import arrays, logic
from ...ir.terms import Term
from ...lattice import is_fixed
from ...refusals import mistyped, unsupported
from .. import subscripts
from ..subscripts import Bounds
from ..table import ATTRIBUTES, method
from .constructors import diagonals
from .indexing import VIEW, bound, shape_of, view
from .operands import (
    INTS,
    any_rank,
    array,
    choice,
    classes,
    closure,
    each,
    either,
    extents,
    index,
    is_given,
    is_sequence,
    like,
    made,
    numpy,
    ranks,
    scalar,
    shaped,
    shared,
    typed,
)
from .operators import chosen, elementwise
from .reductions import along, flat

_NONE, _ZERO, _ONE = map(ir.constant, (None, 0, 1))


def _flipped(b: Emitter, m: Term, axis: Term | None = None) -> Term:
    return view(b, array(b, m), b.op(arrays.FLIPPED, bound(b, axis or _NONE), result=VIEW))


numpy("flip")(_flipped)
numpy("flipud")(lambda b, m: _flipped(b, m, _ZERO))
numpy("fliplr")(lambda b, m: _flipped(b, m, _ONE))


@numpy("rot90")
def _turned(b: Emitter, m: Term, k: Term | None = None) -> Term:
    return view(b, array(b, m), b.op(arrays.TURNED, index(b, k or _ONE), result=VIEW))


@numpy("transpose")
def _transposed(b: Emitter, a: Term, axes: Term | None = None) -> Term:
    if axes and is_given(axes):
        return view(b, array(b, a), b.op(arrays.PERMUTED, extents(b, axes)[0], result=VIEW))
    return view(b, array(b, a), b.retyped(choice(b, "View", "transposed"), VIEW))


def _together(given: tuple[Term, ...]) -> Term:
    """Methods take the extents one by one, or in a tuple."""
    return given[0] if len(given) == 1 else ir.bundle(list(given))


ATTRIBUTES["ndarray", "T"] = _transposed
method("ndarray", "transpose")(lambda b, a, *axes: _transposed(b, a, _together(axes or (_NONE,))))


@shared("swapaxes")
def _swapped(b: Emitter, a: Term, axis1: Term, axis2: Term) -> Term:
    how = b.op(arrays.SWAPPED, index(b, axis1), index(b, axis2), result=VIEW)
    return view(b, array(b, a), how)


def _maybe_view(b: Emitter, whole: Term, result: Term) -> Term:
    """Whether it is a view depends on how NumPy has laid the cells out, which is not modelled."""
    return b.op(arrays.MAYBE_VIEW, result, whole, result=result.type)


def _reshaped(b: Emitter, whole: Term, shape: Term) -> Term:
    listing, lengths = extents(b, shape)
    return shaped(b, arrays.RESHAPE, whole, listing, ranks=lengths, dtypes=classes(whole))


@numpy("reshape")
def _reshape(b: Emitter, a: Term, /, shape: Term) -> Term:
    return _maybe_view(b, whole := array(b, a), _reshaped(b, whole, shape))


method("ndarray", "reshape")(lambda b, a, *shape: _reshape(b, a, _together(shape)))
method("ndarray", "flatten")(lambda b, a: flat(b, either(b, a)))
shared("ravel")(lambda b, a: _maybe_view(b, whole := array(b, a), flat(b, whole)))


@numpy("expand_dims")
def _expanded(b: Emitter, a: Term, axis: Term) -> Term:
    whole = array(b, a)
    more = (rank + 1 for rank in ranks(whole))
    result = made(b, arrays.EXPAND_DIMS, whole, index(b, axis), ranks=more, dtypes=classes(whole))
    return _maybe_view(b, whole, result)


def _joined(b: Emitter, name: str, parts: Term, *axis: Term) -> Term:
    parts = present(b, parts)
    if not (is_sequence(parts.type) or isinstance(parts.type, t.Array)):
        raise mistyped(f"np.{name} needs a list or a tuple, not {parts.type}", "use list(...)")
    found = b.atom(each(b, parts, partial(array, b)))
    if not isinstance(held := t.parts(found.type)[0], t.Array):
        b.fail(ValueError)
    least = 2 if name in ("vstack", "column_stack") else 1
    more = (max(rank + (name == "stack"), least) for rank in held.ranks)
    return made(b, arrays.JOINS[name], found, *axis, ranks=more, dtypes=closure(held.dtypes))


def _join(name: str) -> None:
    if name in ("concatenate", "stack"):
        numpy(name)(lambda b, parts, /, axis=_ZERO: _joined(b, name, parts, index(b, axis)))
    else:
        numpy(name)(lambda b, tup: _joined(b, name, tup))


for _name in arrays.JOINS:
    _join(_name)


@numpy("append")
def _append(b: Emitter, arr: Term, values: Term, axis: Term | None = None) -> Term:
    (first, number), (second, _) = along(b, arr, axis), along(b, values, axis)
    return _joined(b, "concatenate", ir.bundle([first, second]), number)


@shared("repeat")
def _repeat(b: Emitter, a: Term, repeats: Term, axis: Term | None = None) -> Term:
    whole, number = along(b, a, axis)
    return like(b, arrays.REPEAT, whole, index(b, repeats), number)


@numpy("tile")
def _tile(b: Emitter, A: Term, reps: Term) -> Term:
    whole, (listing, lengths) = array(b, A), extents(b, reps)
    found = frozenset(max(rank, length) for rank in ranks(whole) for length in lengths)
    return shaped(b, arrays.TILE, whole, listing, ranks=found, dtypes=classes(whole))


@numpy("roll")
def _roll(b: Emitter, a: Term, shift: Term, axis: Term | None = None) -> Term:
    whole = array(b, a)
    if not (axis and is_given(axis)):
        rolled = like(b, arrays.ROLL, flat(b, whole), index(b, shift), _ZERO)
        return b.op(
            arrays.RESHAPE, rolled, b.op(arrays.SHAPE, whole, result=INTS), result=whole.type
        )
    shifts, axes = (items_of(b, one) if is_fixed(one.type) else [one] for one in (shift, axis))
    if len(shifts) != len(axes) or not axes:
        raise unsupported("rolling by these", "give one shift for each axis")
    for distance, number in zip(shifts, axes, strict=True):
        whole = like(b, arrays.ROLL, whole, index(b, distance), index(b, number))
    return whole


@numpy("delete")
def _delete(b: Emitter, arr: Term, obj: Term, axis: Term | None = None) -> Term:
    whole, number = along(b, arr, axis)
    return like(b, arrays.DELETE, whole, index(b, obj), number)


@numpy("kron")
def _kron(b: Emitter, first: Term, second: Term, /) -> Term:
    sides = array(b, first), array(b, second)
    return made(b, arrays.KRON, *sides, ranks=ranks(*sides), dtypes=promoted(*map(classes, sides)))


def _column(b: Emitter, a: Term) -> Term:
    return _reshaped(b, flat(b, array(b, a)), ir.bundle([b.op(arrays.SIZE, array(b, a)), _ONE]))


numpy("outer")(lambda b, x, y, /: elementwise(b, "mul", _column(b, x), flat(b, array(b, y))))


@numpy("ix_")
def _mesh(b: Emitter, rows: Term, columns: Term, /) -> Term:
    def positions(given: Term) -> Term:
        (line,) = _of_one_kind(b, array(b, given))
        line = narrowed(b, line, typed([1], classes(line)))
        if classes(line) == {"bool"}:
            return made(b, arrays.NONZERO, line, _ZERO, ranks=[1], dtypes=frozenset(["int64"]))
        return line

    shapes = ir.bundle([ir.constant(-1), _ONE]), ir.bundle([_ONE, ir.constant(-1)])
    return ir.bundle([*map(partial(_reshape, b), map(positions, (rows, columns)), shapes)])


@numpy("meshgrid")
def _meshgrid(b: Emitter, x: Term, y: Term, /, *, indexing: Term | None = None) -> Term:
    if (order := ir.known(indexing) if indexing else "xy") not in ("xy", "ij"):
        raise unsupported("this indexing", 'write "xy" or "ij"')
    down, across = (array(b, one) for one in ((y, x) if order == "xy" else (x, y)))
    shape = list_of(t.INT, [b.op(arrays.SIZE, down), b.op(arrays.SIZE, across)])
    grids = [
        made(b, arrays.FULL, shape, line, dtype_of(b, line), ranks=[2], dtypes=classes(line))
        for line in (_column(b, down), flat(b, across))
    ]
    return ir.bundle(grids[::-1] if order == "xy" else grids)


@numpy("pad")
def _pad(
    b: Emitter,
    array_: Term,
    /,
    pad_width: Term,
    mode: Term | None = None,
    *,
    constant_values: Term | None = None,
) -> Term:
    how = ir.known(mode) if mode else "constant"
    value = scalar(b, present(b, constant_values or _ZERO))
    if how not in ("constant", "edge") or value is None or (how == "edge" and constant_values):
        raise unsupported("this padding", 'only "edge", and "constant" with one integer, are')
    widths = any_rank(b, pad_width)
    widths = narrowed(b, widths, typed(ranks(widths), frozenset(["int64"])))
    filling = bound(b, value_of(b, value) if how == "constant" else _NONE)
    return like(b, arrays.PAD, array(b, array_), widths, filling)


def _matrix(b: Emitter, a: Term) -> tuple[Term, Term, Term]:
    """It, its height and its width."""
    whole = array(b, a)
    if 2 not in ranks(whole):
        raise unsupported(f"this function of {whole.type}", "give it a matrix")
    whole = narrowed(b, whole, typed([2], classes(whole)))
    height, width = items_of(b, shape_of(b, whole))
    return whole, height, width


def _triangle(name: str, test: str) -> None:
    @numpy(name)
    def write(b: Emitter, m: Term, k: Term | None = None) -> Term:
        whole, height, width = _matrix(b, m)
        return chosen(b, diagonals(b, test, height, width, k), whole, ir.constant(False))


_triangle("triu", "ge")
_triangle("tril", "le")


@shared("diagonal")
def _diagonal(b: Emitter, a: Term, offset: Term | None = None) -> Term:
    """NumPy's is a view that cannot be written to."""
    whole, height, width = _matrix(b, a)
    found = present(b, subscripts.item(b, whole, diagonals(b, "eq", height, width, offset)))
    return b.op(logic.LASTING, _maybe_view(b, whole, found))


numpy("diag")(lambda b, v, k=None: _diagonal(b, v, k))


@numpy("diff")
def _diff(b: Emitter, a: Term, *, axis: Term | None = None) -> Term:
    whole, last = array(b, a), ir.constant(-1)
    number = b.atom(index(b, axis or last))
    turned = _swapped(b, whole, number, _ZERO)
    later = subscripts.item(b, turned, Bounds(_ONE, _NONE, _NONE))
    earlier = subscripts.item(b, turned, Bounds(_NONE, last, _NONE))
    result = elementwise(
        b, "xor" if classes(whole) == {"bool"} else "sub", *_of_one_kind(b, later, earlier)
    )
    return _swapped(b, result, number, _ZERO)


def _of_one_kind(b: Emitter, *sides: Term) -> list[Term]:
    """Arrays that may or may not be masks are taken not to be."""
    return [
        narrowed(b, one, typed(ranks(one), classes(one) - {"bool"} or classes(one)))
        for one in sides
    ]
