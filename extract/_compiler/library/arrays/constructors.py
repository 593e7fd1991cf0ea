"""Making arrays and scalars, and turning them into Python's values or into pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .... import _types as t
from ...._types.dtypes import ALIASES, WEAK
from ...array_types import is_scalar, may_be_scalar
from ...emitter.arrays import (
    array_type,
    as_scalar,
    classes_of,
    dtype_named,
    dtype_of,
    narrowed,
    scalar_of,
    tagged,
    value_of,
)
from ...emitter.cases import by_case, has_cases, present
from ...emitter.emitter import Emitter
from ...emitter.loops import mapped
from ...ir import terms as ir
from ...ir.runtime import arrays, lists, logic
from ...ir.terms import Term
from ...refusals import mistyped, unsupported
from ..table import ATTRIBUTES, function, known_flag, method
from .indexing import cells, shape_of
from .operands import (
    BOOLS,
    INT64,
    any_rank,
    array,
    classes,
    dtype_given,
    dtype_names,
    either,
    extents,
    floats,
    index,
    is_given,
    is_sequence,
    like,
    made,
    numpy,
    of_sequence,
    ranks,
    scalar,
    shaped,
)
from .operators import tested


def _cast(b: Emitter, whole: Term, dtype: Term | None) -> Term:
    if dtype is None:
        return like(b, arrays.COPY, whole)
    return made(b, arrays.CAST, whole, dtype, ranks=ranks(whole), dtypes=dtype_names(dtype))


def _converted(b: Emitter, source: Term, dtype: Term | None, copies: bool) -> Term:
    source = present(b, source)
    if has_cases(source):
        return by_case(b, source, lambda one: _converted(b, one, dtype, copies))
    if is_sequence(source.type):
        return of_sequence(b, source, dtype)
    whole = array(b, source)
    wanted = dtype_names(dtype) if dtype else classes(whole)
    if copies or not wanted & classes(whole):
        return _cast(b, whole, dtype)
    if dtype is None or len(wanted | classes(whole)) == 1:
        return whole
    # It is the same object if the dtype turns out to be the same.
    return made(b, arrays.MAYBE_CAST, whole, dtype, ranks=ranks(whole), dtypes=wanted)


@numpy("array")
def _array(
    b: Emitter, object: Term, dtype: Term | None = None, *, copy: Term | None = None
) -> Term:
    if copy and not known_flag(copy, "copy"):
        raise unsupported("copy=False", "use np.asarray")
    return _converted(b, object, dtype_given(b, dtype), copies=True)


@numpy("asarray", "asanyarray")
def _as_array(b: Emitter, a: Term, dtype: Term | None = None) -> Term:
    return _converted(b, a, dtype_given(b, dtype), copies=False)


@numpy("ascontiguousarray")
def _contiguous(b: Emitter, a: Term, dtype: Term | None = None) -> Term:
    whole = _as_array(b, a, dtype)
    return like(b, arrays.MAYBE_VIEW, whole, whole)


numpy("copy")(lambda b, a: _array(b, a))
method("ndarray", "copy")(lambda b, a: _cast(b, either(b, a), None))


@method("ndarray", "astype")
def _as_type(b: Emitter, a: Term, dtype: Term, *, copy: Term | None = None) -> Term:
    wanted = _required(b, dtype, "astype(None)")
    if copy and not known_flag(copy, "copy"):
        return _converted(b, a, wanted, copies=False)
    return _cast(b, either(b, a), wanted)


def _required(b: Emitter, dtype: Term | None, what: str) -> Term:
    if found := dtype_given(b, dtype):
        return found
    raise floats(what)


def _filled(b: Emitter, name: str, shape: Term, dtype: Term) -> Term:
    if name == "ones":
        return _full(b, shape, ir.constant(1), dtype)
    listing, lengths = extents(b, shape)
    primitive = arrays.EMPTY if name == "empty" else arrays.ZEROS
    result = shaped(b, primitive, listing, dtype, ranks=lengths, dtypes=dtype_names(dtype))
    return (
        b.retyped(result, replace(array_type(result), is_blank=True)) if name == "empty" else result
    )


@numpy("full")
def _full(b: Emitter, shape: Term, fill_value: Term, dtype: Term | None = None) -> Term:
    listing, lengths = extents(b, shape)
    wanted, value = dtype_given(b, dtype), b.atom(either(b, fill_value))
    if wanted and isinstance(value.type, t.Scalar):
        value = b.op(arrays.FILLING, wanted, tagged(b, value), result=t.Array(frozenset([0])))
    else:
        value = any_rank(b, value)
    wanted = wanted or dtype_of(b, value)
    return shaped(b, arrays.FULL, listing, value, wanted, ranks=lengths, dtypes=dtype_names(wanted))


def _like(b: Emitter, a: Term, dtype: Term | None, make: Callable[[Term, Term], Term]) -> Term:
    model = array(b, a)
    result = make(shape_of(b, model), dtype_given(b, dtype) or b.atom(dtype_of(b, model)))
    return b.retyped(result, replace(array_type(result), ranks=ranks(model)))


def _constant(name: str) -> None:
    @numpy(name)
    def by_shape(b: Emitter, shape: Term, dtype: Term | None = None) -> Term:
        return _filled(b, name, shape, _required(b, dtype, f"np.{name} without a dtype"))

    @numpy(f"{name}_like")
    def by_model(b: Emitter, a: Term, dtype: Term | None = None) -> Term:
        return _like(b, a, dtype, partial(_filled, b, name))


for _name in ("zeros", "ones", "empty"):
    _constant(_name)


@numpy("full_like")
def _full_like(b: Emitter, a: Term, fill_value: Term, dtype: Term | None = None) -> Term:
    return _like(b, a, dtype, lambda shape, own: _full(b, shape, fill_value, own))


@numpy("arange")
def _arange(
    b: Emitter,
    first: Term,
    /,
    stop: Term | None = None,
    step: Term | None = None,
    dtype: Term | None = None,
) -> Term:
    given = (first, stop) if stop and is_given(stop) else (ir.constant(0), first)
    ends = [either(b, end) for end in (*given, step or ir.constant(1))]
    scalars = [tagged(b, end if is_scalar(end.type) else as_scalar(b, end)) for end in ends]
    result = made(b, arrays.ARANGE, *scalars, ranks=[1], dtypes=INT64)
    if wanted := dtype_given(b, dtype):
        cast = _cast(b, result, wanted)
        b.require(b.op(arrays.EQUAL, cast, result), None)
        return cast
    return result


@numpy("indices")
def _indices(b: Emitter, dimensions: Term, dtype: Term | None = None) -> Term:
    listing, lengths = extents(b, dimensions)
    more = frozenset(length + 1 for length in lengths)
    result = shaped(b, arrays.INDICES, listing, ranks=more, dtypes=INT64)
    return _cast(b, result, dtype_given(b, dtype)) if dtype else result


def diagonals(b: Emitter, test: str, h: Term, w: Term, k: Term | None) -> Term:
    """The mask of the cells whose diagonal compares so with the k-th."""
    numbered = made(b, arrays.DIAGONALS, h, w, ranks=[2], dtypes=INT64)
    return tested(b, test, numbered, index(b, k or ir.constant(0)))


@numpy("eye")
def _eye(
    b: Emitter,
    N: Term,
    M: Term | None = None,
    k: Term | None = None,
    dtype: Term | None = None,
) -> Term:
    wanted, h = _required(b, dtype, "np.eye without a dtype"), b.atom(index(b, N))
    return _cast(b, diagonals(b, "eq", h, index(b, M) if M and is_given(M) else h, k), wanted)


numpy("identity")(lambda b, n, dtype=None: _eye(b, n, dtype=dtype))


def _scalar_class(name: str, dtype: str) -> None:
    @numpy(name)
    def convert(b: Emitter, value: Term, /) -> Term:
        return _scalar_as(b, value, dtype_named(b, dtype))


def _scalar_as(b: Emitter, value: Term, dtype: Term) -> Term:
    value = present(b, value)
    if has_cases(value):
        return by_case(b, value, lambda one: _scalar_as(b, one, dtype))
    found = scalar(b, as_scalar(b, value) if may_be_scalar(value.type) else value)
    if found is None:
        raise unsupported(f"this conversion of {value.type}", "use astype, or int(...) first")
    return scalar_of(b, dtype, b.op(arrays.CONVERTED, dtype, tagged(b, found)))


for _name, _dtype in ALIASES.items():
    _scalar_class(_name, _dtype)


@numpy("float64", "float32", "float16", "double")
def _float(b: Emitter, value: Term, /) -> Term:
    raise unsupported("NumPy's floats", "use float(...)")


numpy("dtype")(lambda b, dtype: _required(b, dtype, "this dtype"))


def _own(b: Emitter, value: Term) -> Term:
    """A scalar, for an attribute that Python's integers lack."""
    if WEAK in classes(value):
        is_pythons = b.op(
            lists.CONTAINS, classes_of(b, value := b.atom(value)), dtype_named(b, WEAK)
        )
        b.require(logic.negation(is_pythons), None)
    return value


@method("np.integer", "astype")
def _scalar_as_type(b: Emitter, value: Term, dtype: Term) -> Term:
    return _scalar_as(b, _own(b, value), _required(b, dtype, "this dtype"))


def _in_python(b: Emitter, value: Term) -> Term:
    """A scalar as Python's int or bool. If it may be either, that stays open."""
    number = value_of(b, value := b.atom(value))
    if "bool" not in classes(value):
        return number
    if classes(value) == BOOLS:
        return b.op(logic.UNEQUAL, number, ir.constant(0))
    return b.op(arrays.AS_INDEX, tagged(b, value))


method("np.integer", "item")(lambda b, value: _in_python(b, _own(b, value)))


@method("ndarray", "item")
def _item(b: Emitter, a: Term) -> Term:
    whole = either(b, a)
    return _in_python(b, scalar_of(b, dtype_of(b, whole), b.op(arrays.ITEM_OF, whole)))


def _nested(b: Emitter, whole: Term, rank: int) -> Term:
    if rank == 1 and "bool" not in classes(whole):
        return b.op(arrays.CELLS, whole, result=t.Sequence(t.INT))
    if rank == 1:
        return mapped(b, cells(b, whole, "tuple"), partial(_in_python, b))
    row = t.Sequence(replace(array_type(whole), ranks=frozenset([rank - 1])), "tuple")
    return mapped(b, b.op(arrays.ITEMS, whole, result=row), lambda one: _nested(b, one, rank - 1))


@method("ndarray", "tolist")
def _to_list(b: Emitter, a: Term) -> Term:
    whole = array(b, a)
    if len(known := ranks(whole)) == 1:
        return _nested(b, whole, min(known))
    # A list's depth is part of its type, so one rank is assumed: that of a matrix, or of its row.
    rank = 2 if 3 in known else 1
    return _nested(b, narrowed(b, whole, replace(array_type(whole), ranks=frozenset([rank]))), rank)


def _attribute(name: str, write: Callable[[Emitter, Term], Term]) -> None:
    ATTRIBUTES["ndarray", name] = lambda b, a: write(b, b.operand(a))
    numpy(name)(lambda b, a: write(b, any_rank(b, a)))


_attribute("shape", shape_of)
_attribute("size", lambda b, a: b.op(arrays.SIZE, a))
_attribute(
    "ndim", lambda b, a: b.op(arrays.NDIM, a) if len(ranks(a)) > 1 else ir.constant(min(ranks(a)))
)
ATTRIBUTES["ndarray", "dtype"] = dtype_of
ATTRIBUTES["ndarray", "flat"] = lambda b, a: cells(b, array(b, a), "iterator")
ATTRIBUTES["np.integer", "dtype"] = lambda b, x: b.atom(dtype_of(b, any_rank(b, _own(b, x))))


@function("extract.to_numpy")
def _to_numpy(b: Emitter, picture: Term) -> Term:
    def one(value: Term) -> Term:
        if value.type not in (t.SCREEN, t.SPRITE):
            raise mistyped(f"to_numpy needs a picture, not {value.type}", "give it a Screen")
        int8 = frozenset(["int8"])
        return made(b, arrays.OF_PICTURE[str(value.type)], value, ranks=[2], dtypes=int8)

    return by_case(b, present(b, picture), one)
