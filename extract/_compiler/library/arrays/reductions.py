"""Sums, searches and sorting."""

import ast
from functools import partial

from .... import _types as t
from ...._types.dtypes import WEAK, Names
from ...emitter.arrays import dtype_named, dtype_of, scalar_of
from ...emitter.cases import by_case, has_cases, present
from ...emitter.conversion import exactly
from ...emitter.emitter import Emitter, Handler
from ...emitter.loops import mapped
from ...ir import terms as ir
from ...ir.runtime import arrays, lists, numbers
from ...ir.terms import Term
from ...lattice import family
from ...refusals import mistyped, unsupported
from .. import arithmetic
from ..iteration import drained
from ..scalars import number
from ..table import known_flag, method
from .indexing import cells, overwrite, shape_of
from .operands import (
    BOOLS,
    INT64,
    INTS,
    any_rank,
    array,
    by_value,
    choice,
    classes,
    extents,
    finished,
    floats,
    index,
    is_array,
    is_given,
    is_sequence,
    like,
    made,
    numpy,
    ranks,
    shared,
    typed,
)
from .operators import chosen, signed


def flat(b: Emitter, whole: Term) -> Term:
    return made(b, arrays.FLATTEN, whole, ranks=[1], dtypes=classes(whole))


def along(b: Emitter, a: Term, axis: Term | None) -> tuple[Term, Term]:
    """An array and an axis. With none, NumPy works on all cells in a row."""
    if axis and is_given(axis):
        return array(b, a), index(b, axis)
    return flat(b, any_rank(b, a)), ir.constant(0)


def _summed(dtypes: Names) -> Names:
    return frozenset("uint64" if one[0] == "u" else "int64" for one in dtypes)


def _reduced(b: Emitter, how: str, a: Term, axis: Term | None, keeps: bool = False) -> Term:
    whole = array(b, a) if is_given(axis) or keeps else any_rank(b, a)
    own = classes(whole)
    dtypes = {"any": BOOLS, "all": BOOLS, "min": own, "max": own}.get(how, INT64)
    dtypes = _summed(own) if how in ("sum", "prod") else dtypes
    if axis and is_given(axis):
        return _reduced_along(b, how, whole, axis, dtypes, keeps)
    if keeps:
        raise unsupported("keepdims without an axis", "name the axis")
    if how in ("any", "all"):
        found = b.op(arrays.ANY if how == "any" else arrays.ALL, whole)
        return scalar_of(b, dtype_named(b, "bool"), b.op(numbers.OF_BOOL, found))
    value = b.op(arrays.REDUCE, choice(b, "Reduction", how), whole)
    if how == "count":
        # An int until NumPy 2.3, and its own since.
        return b.retyped(value, t.Scalar(INT64 | {WEAK}))
    if len(dtypes) == 1:
        return b.retyped(value, t.Scalar(dtypes))
    dtype = dtype_of(b, whole)
    if how in ("sum", "prod"):
        dtype = b.op(arrays.SUMMED, dtype, result=t.DType(dtypes))
    return scalar_of(b, dtype, value)


def _reduced_along(
    b: Emitter, how: str, whole: Term, axis: Term, dtypes: Names, keeps: bool
) -> Term:
    def one(source: Term, axis: Term, keeps: bool) -> Term:
        fewer = (rank - (not keeps) for rank in ranks(source))
        arguments = choice(b, "Reduction", how), source, axis, ir.constant(keeps)
        return made(b, arrays.REDUCE_ALONG, *arguments, ranks=fewer, dtypes=dtypes)

    if not is_sequence(axis.type):
        return finished(b, one(whole, index(b, axis), keeps))
    axes = [ir.known_int(item) for item in getattr(axis, "items", [axis])]
    known = sorted({n for n in axes if n is not None and n >= 0}, reverse=True)
    if not axes or len(known) < len(axes) or how.startswith("arg") or family(axis.type) != "tuple":
        raise unsupported("these axes", "write a tuple of different numbers from 0")
    for number_ in known:
        whole = one(whole, ir.constant(number_), keeps)
        how = "sum" if how == "count" else how
    return finished(b, whole)


def _reduction(how: str, name: str, *others: str) -> None:
    def write(
        b: Emitter, a: Term, axis: Term | None = None, *, keepdims: Term | None = None
    ) -> Term:
        return _reduced(b, how, a, axis, known_flag(keepdims, "keepdims"))

    numpy(name, *others)(write)
    if how != "count":
        method("ndarray", name)(write)


for _name in ("any", "all", "sum", "prod", "argmin", "argmax"):
    _reduction(_name, _name)
_reduction("min", "min", "amin")
_reduction("max", "max", "amax")
_reduction("count", "count_nonzero")


@shared("mean")
def _mean(b: Emitter, a: Term, axis: Term | None = None) -> Term:
    if is_given(axis):
        raise floats("a mean along an axis")
    whole = any_rank(b, a)
    # NumPy adds floats. With cells of 32 bits, no partial sum is rounded.
    narrow = made(
        b,
        arrays.CAST,
        whole,
        dtype_named(b, "int32"),
        ranks=ranks(whole),
        dtypes=frozenset(["int32"]),
    )
    b.require(b.op(arrays.EQUAL, narrow, whole), None)
    total = _reduced(b, "sum", narrow, None)
    return arithmetic.binary(b, ast.Div(), total, b.op(arrays.SIZE, whole))


@shared("cumsum")
def _cumsum(b: Emitter, a: Term, axis: Term | None = None) -> Term:
    whole, axis = along(b, a, axis)
    return made(b, arrays.CUMSUM, whole, axis, ranks=ranks(whole), dtypes=_summed(classes(whole)))


@numpy("sort")
def _sorted(b: Emitter, a: Term, axis: Term | None = None, kind: Term | None = None) -> Term:
    return like(b, arrays.SORT, *along(b, a, axis or ir.constant(-1)))


@method("ndarray", "sort")
def _sort(b: Emitter, a: Term, axis: Term | None = None, kind: Term | None = None) -> None:
    overwrite(b, a, _sorted(b, a, index(b, axis or ir.constant(-1))))


@shared("argsort")
def _argsort(b: Emitter, a: Term, axis: Term | None = None, kind: Term | None = None) -> Term:
    whole, axis = along(b, a, axis or ir.constant(-1))
    is_stable = ir.constant(bool(kind and ir.known(kind) in ("stable", "mergesort")))
    return made(b, arrays.ARGSORT, whole, axis, is_stable, ranks=ranks(whole), dtypes=INT64)


@numpy("unique")
def _unique(b: Emitter, ar: Term, *, return_counts: Term | None = None) -> Term:
    whole = any_rank(b, ar)
    values = made(b, arrays.UNIQUE, whole, ranks=[1], dtypes=classes(whole))
    if not known_flag(return_counts, "return_counts"):
        return values
    return ir.bundle([values, made(b, arrays.COUNTS, whole, ranks=[1], dtypes=INT64)])


@numpy("bincount")
def _bincount(b: Emitter, x: Term, /, *, minlength: Term | None = None) -> Term:
    least = index(b, minlength or ir.constant(0))
    return made(b, arrays.BINCOUNT, array(b, x), least, ranks=[1], dtypes=INT64)


@numpy("isin")
def _is_in(b: Emitter, element: Term, test_elements: Term, *, invert: Term | None = None) -> Term:
    whole, among = array(b, element), present(b, test_elements)
    if isinstance(among.type, t.Set):
        hint = "if its members are meant, use sorted(...)"
        raise mistyped("np.isin takes a set for one item, which no cell equals", hint)
    if is_sequence(among.type) and all(
        not part.parts and not is_array(part) for part in among.type.parts
    ):
        values = mapped(b, drained(b, among), lambda one: _whole(b, one), INTS)
    else:
        values = b.op(arrays.CELLS, any_rank(b, among), result=INTS)
    found = made(b, arrays.IS_IN, whole, values, ranks=ranks(whole), dtypes=BOOLS)
    return signed(b, "invert", found) if known_flag(invert, "invert") else found


def _whole(b: Emitter, value: Term) -> Term:
    return b.op(arrays.EXACT, b.convert(number(b, value), t.INT))


@numpy("array_equal")
def _array_equal(b: Emitter, a1: Term, a2: Term) -> Term:
    def one(left: Term, right: Term) -> Term:
        if t.NONE in (left.type, right.type):
            return ir.constant(left.type == right.type)
        if has_cases(left) or has_cases(right):
            first, second = (left, right) if has_cases(left) else (right, left)
            return by_case(b, first, partial(one, b.atom(second)))
        return b.op(arrays.EQUAL, _compared(b, left), _compared(b, right))

    return one(a1, a2)


def _compared(b: Emitter, term: Term) -> Term:
    """A ragged list equals nothing, where elsewhere it raises."""
    if not is_sequence(term.type):
        return by_value(b, term)
    start, handler = b.here(), Handler((Exception,))
    outer, b.handlers = b.handlers, (*b.handlers, handler)
    try:
        outcomes = b.outcome(start, lambda: by_value(b, term))
    finally:
        b.handlers = outer
    for end, _ in handler.arrivals:
        b.attempt(end, b.give_up)
    return b.choose(start, outcomes)


numpy("argwhere")(lambda b, a: made(b, arrays.ARGWHERE, array(b, a), ranks=[2], dtypes=INT64))


def _positions(b: Emitter, whole: Term, axis: Term) -> Term:
    return made(b, arrays.NONZERO, whole, axis, ranks=[1], dtypes=INT64)


numpy("flatnonzero")(lambda b, a: _positions(b, flat(b, any_rank(b, a)), ir.constant(0)))


@shared("nonzero")
def _nonzero(b: Emitter, a: Term) -> Term:
    whole = array(b, a)
    if len(known := ranks(whole)) == 1:
        return ir.bundle([_positions(b, whole, ir.constant(n)) for n in range(min(known))])
    axes = b.op(lists.RANGE, ir.constant(0), b.op(arrays.NDIM, whole), result=INTS)
    return mapped(b, axes, partial(_positions, b, whole), t.Sequence(typed([1], INT64), "tuple"))


@numpy("where")
def _where(b: Emitter, condition: Term, x: Term | None = None, y: Term | None = None, /) -> Term:
    if x and y:
        return chosen(b, condition, x, y)
    return b.fail(ValueError) if x else _nonzero(b, condition)


def _indices(b: Emitter, listing: Term, lengths: frozenset[int]) -> Term:
    found = b.op(arrays.NDINDEX, listing, result=t.Sequence(INTS, "iterator"))
    if len(lengths) > 1:
        return found
    as_tuples = t.Sequence(t.Tuple((t.INT,) * min(lengths)), "iterator")
    return mapped(b, found, lambda one: ir.bundle(exactly(b, one, min(lengths), None)), as_tuples)


@numpy("ndindex")
def _ndindex(b: Emitter, first: Term, /, *others: Term) -> Term:
    return _indices(b, *extents(b, ir.bundle([first, *others]) if others else first))


@numpy("ndenumerate")
def _ndenumerate(b: Emitter, arr: Term) -> Term:
    whole = array(b, arr)
    places, values = _indices(b, *extents(b, shape_of(b, whole))), cells(b, whole)
    pair = t.Tuple((t.parts(places.type)[0], t.parts(values.type)[0]))
    return b.op(lists.ZIP, places, values, result=t.Sequence(pair, "iterator"))


@numpy("unravel_index")
def _unravel(b: Emitter, indices: Term, shape: Term) -> Term:
    listing, lengths = extents(b, shape)
    found = b.op(
        arrays.UNRAVEL, index(b, indices), listing, result=t.Sequence(t.Scalar(INT64), "tuple")
    )
    return found if len(lengths) > 1 else ir.bundle(exactly(b, found, min(lengths), None))
