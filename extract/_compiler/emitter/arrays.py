"""Conversions to and from NumPy's types, and its scalars in keys and fields."""

from ... import _types as t
from ..._types import Type
from ..._types.dtypes import WEAK, Names, in_order
from .. import array_types
from ..array_types import cell_type, in_python, is_scalar, lean_form, may_be_scalar
from ..ir import terms as ir
from ..ir.runtime import arrays, lists, logic, numbers
from ..ir.terms import Term
from ..lattice import holds_mutable, join
from ..refusals import mistyped
from .emitter import Emitter
from .fit import fits

TAGGED = t.Scalar(frozenset(), is_tagged=True)


def dtype_named(b: Emitter, name: str) -> Term:
    return b.op(arrays.DTYPE_NAMED[name], result=t.DType(frozenset([name])))


def dtype_of(b: Emitter, array: Term) -> Term:
    dtypes = array_type(array).dtypes
    if len(dtypes) == 1:
        return dtype_named(b, *dtypes)
    return b.op(arrays.DTYPE, array, result=t.DType(dtypes))


def array_type(array: Term) -> t.Array:
    assert isinstance(array.type, t.Array)
    return array.type


def list_of(item: Type, items: list[Term]) -> Term:
    """As a tuple, which is no object for ownership to follow."""
    return ir.Build(t.Sequence(item, "tuple"), tuple(items))


def _listed(b: Emitter, classes: Names) -> Term:
    return list_of(t.DType(classes), [dtype_named(b, one) for one in in_order(classes)])


def classes_of(b: Emitter, term: Term) -> Term:
    """The list of those that a scalar may have in this run, or of an array's one dtype."""
    if isinstance(term.type, t.Array):
        return list_of(t.DType(term.type.dtypes), [dtype_of(b, term)])
    assert isinstance(term.type, t.Scalar)
    if term.type.is_tagged:
        return b.op(arrays.CLASSES, term, result=t.Sequence(t.DType(term.type.classes), "tuple"))
    return _listed(b, term.type.classes)


def value_of(b: Emitter, scalar: Term) -> Term:
    """A scalar's value, at Python's type."""
    if ir.is_of(scalar, arrays.SCALAR):
        return ir.children(scalar)[1]
    if getattr(scalar.type, "is_tagged", False):
        return b.op(arrays.VALUE, scalar)
    plain = in_python(scalar.type)
    if ir.is_of(scalar, logic.ALIAS) and ir.children(scalar)[0].type == plain:
        return ir.children(scalar)[0]
    return (
        ir.Const(plain, scalar.value) if isinstance(scalar, ir.Const) else b.retyped(scalar, plain)
    )


def tagged(b: Emitter, scalar: Term, type_: Type = TAGGED) -> Term:
    if getattr(scalar.type, "is_tagged", False):
        return b.retyped(scalar, type_)
    return b.op(arrays.SCALAR, classes_of(b, scalar), value_of(b, scalar), result=type_)


def scalar_of(b: Emitter, dtype: Term, value: Term) -> Term:
    assert isinstance(dtype.type, t.DType)
    type_ = cell_type(t.Array(dtypes=dtype.type.dtypes))
    if type_.is_tagged:
        return b.op(arrays.SCALAR, list_of(dtype.type, [dtype]), value, result=type_)
    return b.retyped(value, type_)


def narrowed(b: Emitter, array: Term, target: t.Array, source: t.Array | None = None) -> Term:
    """The same object. It is unknown if it does not have the type."""
    source = source or array_type(array)
    if not source.ranks <= target.ranks:
        ranks = list_of(t.INT, [ir.constant(rank) for rank in sorted(target.ranks)])
        b.require(b.op(lists.CONTAINS, ranks, b.op(arrays.NDIM, array)), None)
    if not source.dtypes <= target.dtypes:
        b.require(b.op(lists.CONTAINS, _listed(b, target.dtypes), dtype_of(b, array)), None)
    if source.is_blank and not target.is_blank:
        b.require(b.op(arrays.IS_WRITTEN, array), None)
    return array if array.type == target else b.retyped(array, target)


def as_scalar(b: Emitter, array: Term) -> Term:
    """What may be a scalar, for a use that only suits one."""
    array = narrowed(b, array, t.Array(frozenset([0]), array_type(array).dtypes))
    return scalar_of(b, dtype_of(b, array), b.op(arrays.FIRST, array))


def converted(b: Emitter, term: Term, target: Type, loosely: bool) -> Term | None:
    """None where NumPy has no part in it, or the general rules will do."""
    source = term.type
    if isinstance(source, t.Array):
        return _from_array(b, term, source, target, loosely)
    if isinstance(source, t.DType) and isinstance(target, t.DType):
        return b.retyped(term, target)
    is_alike = not isinstance(term, ir.Build) and lean_form(source) == lean_form(target)
    if is_alike and (loosely or (fits(source, target) and not holds_mutable(source))):
        return b.retyped(term, target)
    if isinstance(target, t.Scalar):
        return _to_scalar(b, term, target, loosely)
    if is_scalar(source) and loosely and not isinstance(target, t.Optional | t.Union):
        return b.convert(value_of(b, term), target, loosely=True)
    if isinstance(source, t.Scalar) and target == t.NP_BOOL and "bool" in source.classes:
        b.require(b.op(logic.EQUAL, classes_of(b, term), _listed(b, frozenset(["bool"]))), None)
        return b.op(logic.UNEQUAL, value_of(b, term), ir.constant(0), result=target)
    return None


def _from_array(b: Emitter, term: Term, source: t.Array, to: Type, loosely: bool) -> Term | None:
    if isinstance(to, t.Array):
        if not (source.ranks & to.ranks and source.dtypes & to.dtypes):
            return None
        return narrowed(b, b.operand(term), to)
    if to == t.SCREEN:
        return b.op(arrays.TO_PICTURE["Screen"], narrowed(b, term, t.Array(dtypes=source.dtypes)))
    if may_be_scalar(source) and (is_scalar(to) or (loosely and to in (t.INT, t.NUMBER))):
        return b.convert(as_scalar(b, term), to, loosely=loosely)
    return None


def _to_scalar(b: Emitter, term: Term, target: t.Scalar, loosely: bool) -> Term | None:
    if isinstance(term.type, t.Bounded):
        term = b.op(numbers.UNBOUNDED, term)
    if term.type == t.INT:
        term = b.retyped(term, t.Scalar(frozenset([WEAK])))
    if not isinstance(source := term.type, t.Scalar):
        return None
    if target.is_tagged:
        return tagged(b, term, target)
    lost = source.classes - target.classes
    if lost == {"bool"} and source.is_tagged and not loosely:
        return b.op(arrays.AS_INDEX, term, result=target)
    return b.retyped(value_of(b, term), target) if loosely or not lost else None


def as_key(b: Emitter, term: Term) -> Term:
    """A value that goes into a set, or becomes a dict's key; or a list of such."""
    return b.convert(term, array_types.as_key(term.type))


def for_field(b: Emitter, record: t.Record, name: str, value: Term) -> Term:
    """Python leaves a scalar of NumPy's as it is in a field that is annotated `int`.

    Lean keeps the declared type, and whoever reads the field is told which classes it may hold.
    """
    declared = record.fields[name]
    if isinstance(value.type, t.Array) and t.SCREEN in t.within(declared):
        raise mistyped(f"this is an array, where {declared} is needed", "use Screen.from_rows(...)")
    if not any(is_scalar(one) or may_be_scalar(one) for one in t.within(value.type)):
        return value
    place = (record, list(record.fields).index(name))
    known = b.decisions.fields.get(place, declared)
    wider = t.NP_BOOL if declared == t.BOOL else array_types.as_key(join(known, value.type))
    plain = t.INT if isinstance(declared, t.Bounded) else declared
    if lean_form(wider) != lean_form(plain) or wider == declared:
        return value
    b.decisions.is_stale |= wider != known
    b.decisions.fields[place] = wider
    return b.retyped(b.convert(value, wider), plain)
