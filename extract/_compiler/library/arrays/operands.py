"""Getting the array, scalar, dtype or shape that an operation needs, and typing its result."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Final

from .... import _types as t
from ...._types import Type
from ...._types.arrays import RANKS, Piece, packed
from ...._types.dtypes import ALIASES, WEAK, Names, limits, promoted, strong
from ...array_types import is_scalar, may_be_scalar
from ...emitter.arrays import (
    TAGGED,
    array_type,
    as_scalar,
    classes_of,
    dtype_named,
    list_of,
    narrowed,
    tagged,
    value_of,
)
from ...emitter.cases import by_case, has_cases, operand, present
from ...emitter.conversion import items_of
from ...emitter.emitter import Emitter
from ...emitter.loops import mapped
from ...ir import terms as ir
from ...ir.primitive import Primitive
from ...ir.runtime import arrays, numbers
from ...ir.terms import Term
from ...lattice import family, is_fixed, members
from ...refusals import Refusal, mistyped, unsupported
from ..iteration import drained, listed
from ..scalars import integer
from ..table import Entry, function, method

BOOLS: Final = frozenset(["bool"])
INT64: Final = frozenset(["int64"])
INTS: Final = t.Sequence(t.INT, "tuple")
_MOST_AXES = 6


def numpy(*names: str) -> Callable[[Entry], Entry]:
    return function(*(f"numpy.{name}" for name in names))


def shared(name: str) -> Callable[[Entry], Entry]:
    """Enters a function that is also a method."""
    return lambda entry: method("ndarray", name)(numpy(name)(entry))


def is_given(term: Term | None) -> bool:
    return term is not None and term.type != t.NONE


def is_array(type_: Type) -> bool:
    return any(family(one) is t.Array for one in members(type_))


def is_numpy(type_: Type) -> bool:
    return is_array(type_) or any(map(is_scalar, members(type_)))


def is_sequence(type_: Type) -> bool:
    return is_fixed(type_) or family(type_) in ("list", "tuple", "range", "deque")


def floats(what: str) -> Refusal:
    hint = "if whole numbers will do, pass dtype=int, or divide with //"
    return unsupported(f"{what}, which gives an array of floats,", hint)


def choice(b: Emitter, kind: str, name: str) -> Term:
    return b.op(arrays.named(kind, name), result=Piece(kind, f"Np.{kind}"))


def typed(ranks: Iterable[int], dtypes: Names) -> t.Array:
    if not (ranks := frozenset(rank for rank in ranks if rank >= 0)):
        raise mistyped("the array has too few axes for this", "check its shape")
    if min(ranks) > _MOST_AXES:
        raise unsupported(f"an array of more than {_MOST_AXES} axes", "use fewer")
    if not dtypes:
        raise floats("mixing uint64 with a signed type")
    return t.Array(ranks, dtypes)


def made(
    b: Emitter, primitive: Primitive, *arguments: Term, ranks: Iterable[int], dtypes: Names
) -> Term:
    return b.op(primitive, *arguments, result=typed(ranks, dtypes))


def like(b: Emitter, primitive: Primitive, array: Term, *arguments: Term) -> Term:
    """For a result with the rank and the dtype of the first argument."""
    return b.op(primitive, array, *arguments, result=array.type)


def finished(b: Emitter, result: Term) -> Term:
    """NumPy's functions give a scalar, where the result has no axis."""
    return as_scalar(b, result) if array_type(result).ranks == {0} else result


def checked(b: Emitter, result: Term) -> Term:
    """For a result whose rank was a guess, or may be 0. It is unknown if that is not borne out."""
    type_ = array_type(result)
    if not type_.ranks - {0}:
        raise unsupported(
            "an array with no axis", "if it is never changed, use a scalar, as np.int64(...)"
        )
    wanted = replace(type_, ranks=type_.ranks - {0})
    return narrowed(b, result, wanted, replace(type_, ranks=type_.ranks | {0}))


def scalar(b: Emitter, term: Term) -> Term | None:
    """An integer or a boolean of any class, as a `Scalar`. Python's `bool` acts as NumPy's."""
    if isinstance(term.type, t.Scalar):
        return term
    if term.type in (t.BOOL, t.NP_BOOL):
        return b.retyped(operand(b, value_of(b, term)), t.Scalar(BOOLS))
    if term.type == t.INT or isinstance(term.type, t.Bounded):
        return b.retyped(operand(b, term), t.Scalar(frozenset([WEAK])))
    if getattr(term.type, "mixin", None) == t.INT:
        # NumPy takes only `int` itself to have no dtype.
        return b.retyped(b.op(arrays.EXACT, operand(b, term)), t.Scalar(INT64))
    return None


def classes(term: Term) -> Names:
    return term.type.classes if isinstance(term.type, t.Scalar) else array_type(term).dtypes


def ranks(*terms: Term) -> frozenset[int]:
    """Those of the result, when these are broadcast together."""
    found = frozenset([0])
    for term in terms:
        found = frozenset(max(a, b) for a in found for b in getattr(term.type, "ranks", [0]))
    return found


def either(b: Emitter, term: Term) -> Term:
    """An array or a scalar. A list becomes an array."""
    term = present(b, term)
    if has_cases(term):
        return by_case(b, term, partial(either, b))
    if isinstance(term.type, t.Array):
        return narrowed(b, b.operand(term), replace(term.type, is_blank=False))
    if found := scalar(b, term):
        return found
    return of_sequence(b, term, None)


def any_rank(b: Emitter, term: Term) -> Term:
    """An array, which has no axis if this is a scalar."""
    if isinstance((term := either(b, term)).type, t.Array):
        return term
    others = list_of(t.DType(BOOLS), [dtype_named(b, "bool")])
    dtypes = strong(classes(term))
    return made(b, arrays.ARGUMENT, tagged(b, term), others, ranks=[0], dtypes=dtypes)


def array(b: Emitter, term: Term) -> Term:
    """An array with at least one axis."""
    term = either(b, term)
    if not isinstance(term.type, t.Array):
        raise mistyped(f"this needs an array, not {term.type}", "give it one")
    return checked(b, term) if may_be_scalar(term.type) else term


def writable(b: Emitter, term: Term) -> Term:
    """The same, for an operation that reads no cell."""
    return checked(b, b.operand(term)) if may_be_scalar(term.type) else b.operand(term)


def lifted(b: Emitter, term: Term, other: Term, primitive: Primitive = arrays.ARGUMENT) -> Term:
    """One of two operands as an array. A scalar takes the dtype of the result."""
    if isinstance(term.type, t.Array):
        return term
    value = value_of(b, term)
    known = ir.known_int(value)
    if classes(term) == {WEAK} and WEAK not in classes(other):
        if known in range(128):
            return made(b, arrays.LIFT, dtype_named(b, WEAK), value, ranks=[0], dtypes=INT64)
        given = value, classes_of(b, other), ir.constant(primitive is arrays.OPERAND)
        return made(b, arrays.WEAK_OPERAND, *given, ranks=[0], dtypes=INT64)
    dtypes = strong(promoted(classes(term), classes(other)))
    return made(b, primitive, tagged(b, term), classes_of(b, other), ranks=[0], dtypes=dtypes)


def by_value(b: Emitter, term: Term) -> Term:
    """An operand whose dtype has no say, as in a comparison."""
    if isinstance((term := either(b, term)).type, t.Array):
        return term
    return made(b, arrays.LIFT, dtype_named(b, WEAK), value_of(b, term), ranks=[0], dtypes=INT64)


def _written_out(term: Term) -> tuple[list[int], list[Any]] | None:
    """The shape and the cells of nested displays of constants."""
    if isinstance(term, ir.Const) and term.type in (t.INT, t.BOOL):
        return [], [term.value]
    if not (isinstance(term, ir.Build) and is_sequence(term.type)):
        return None
    rows = [row for row in map(_written_out, term.items) if row]
    if len(rows) < len(term.items) or len({tuple(shape) for shape, _ in rows}) > 1:
        return None
    return [len(rows), *(rows[0][0] if rows else [])], [one for _, cells in rows for one in cells]


def _literal(b: Emitter, term: Term, dtype: Term | None) -> Term | None:
    shape, cells = _written_out(term) or ([], [])
    own = BOOLS if {*map(type, cells)} == {bool} else INT64
    dtypes = dtype_names(dtype) if dtype else own
    ends = [limits(one) for one in dtypes]
    if not cells or not all(low <= min(cells) and max(cells) <= high for low, high in ends):
        return None
    lane, dense = map(ir.constant, packed([*map(int, cells)]))
    extents = list_of(t.INT, [*map(ir.constant, shape)])
    dtype = dtype or dtype_named(b, *own)
    return made(b, arrays.LITERAL, dtype, extents, lane, dense, ranks=[len(shape)], dtypes=dtypes)


def each(b: Emitter, sequence: Term, change: Callable[[Term], Term]) -> Term:
    """A list of the changed items. Those of a tuple keep their own types until then."""
    if is_fixed(sequence.type) or (isinstance(sequence, ir.Build) and is_sequence(sequence.type)):
        return listed(b, [change(item) for item in items_of(b, sequence)], "tuple")
    return mapped(b, drained(b, sequence), change)


def of_sequence(b: Emitter, term: Term, dtype: Term | None) -> Term:
    """`np.array(term, dtype)`, for nested lists and tuples."""
    if not is_sequence(term.type):
        if term.type in (t.FLOAT, t.NP_FLOAT, t.NUMBER):
            raise floats(f"a {term.type} here")
        raise mistyped(f"{term.type} does not become an array", "use a list of integers")
    if found := _literal(b, term, dtype):
        return found

    def item(value: Term) -> Term:
        value = present(b, value)
        if has_cases(value):
            return by_case(b, value, item)
        if is_sequence(value.type):
            return of_sequence(b, value, dtype)
        value = either(b, value)
        if isinstance(value.type, t.Scalar):
            return tagged(b, value, t.Scalar(classes(value), is_tagged=True))
        if dtype is None:
            return value
        value = like(b, arrays.ASSIGNABLE, value, dtype) if may_be_scalar(value.type) else value
        return made(b, arrays.CAST, value, dtype, ranks=ranks(value), dtypes=dtype_names(dtype))

    items = b.atom(each(b, term, item))
    match held := t.parts(items.type)[0]:
        case t.Array():
            more = (rank + 1 for rank in held.ranks)
            return made(b, arrays.OF_ITEMS, items, ranks=more, dtypes=closure(held.dtypes))
        case t.Scalar() if dtype is None:
            dtype = b.op(arrays.DTYPE_OF, items, result=t.DType(closure(strong(held.classes))))
        case t.NEVER if dtype is None:
            if isinstance(term, ir.Build):
                raise floats("an empty list")
            b.give_up()
        case t.NEVER:
            items = list_of(TAGGED, [])
        case t.Union():
            raise mistyped("these items are not equally deep", "give each row the same shape")
    assert dtype is not None
    return made(b, arrays.OF_SCALARS, items, dtype, ranks=[1], dtypes=dtype_names(dtype))


def closure(dtypes: Names) -> Names:
    """What any number of these may be promoted to."""
    return promoted(dtypes, promoted(dtypes, dtypes))


def dtype_names(dtype: Term) -> Names:
    assert isinstance(dtype.type, t.DType)
    return dtype.type.dtypes


def dtype_given(b: Emitter, term: Term | None) -> Term | None:
    if term is None or term.type == t.NONE:
        return None
    if isinstance(term.type, t.DType):
        return b.atom(term)
    name = getattr(getattr(term.type, "definition", None), "name", ir.known(term))
    if (name := "int64" if name == "int" else str(name).removeprefix("numpy.")) in ALIASES:
        return dtype_named(b, ALIASES[name])
    if "float" in name:
        raise floats("this dtype")
    raise unsupported("this dtype", "name one, such as int, bool or np.int8, or use a.dtype")


def index(b: Emitter, term: Term) -> Term:
    """An axis or an extent, which NumPy does not take a bool for."""
    if t.BOOL in members(term.type):
        raise mistyped("this needs an int, not a bool", "wrap it in int(...)")
    return integer(b, term)


def extents(b: Emitter, shape: Term) -> tuple[Term, frozenset[int]]:
    """A shape as a list, and the lengths that it is taken to have."""
    shape = present(b, shape)
    if not is_sequence(shape.type) and (may_be_scalar(shape.type) or not is_array(shape.type)):
        return list_of(t.INT, [index(b, shape)]), frozenset([1])
    found = each(b, shape, partial(index, b))
    if isinstance(found, ir.Build):
        return list_of(t.INT, list(found.items)), frozenset([len(found.items)])
    return found, RANKS


def shaped(
    b: Emitter, primitive: Primitive, *arguments: Term, ranks: frozenset[int], dtypes: Names
) -> Term:
    """For a result whose ranks are those that `extents` gave."""
    result = made(b, primitive, *arguments, ranks=ranks, dtypes=dtypes)
    return result if len(ranks) == 1 and 0 not in ranks else checked(b, result)


def flag_as_int(b: Emitter, flag: Term) -> Term:
    return b.op(numbers.OF_BOOL, value_of(b, flag))
