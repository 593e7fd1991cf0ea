"""Subscripts of arrays, to read and to write; slices as values; iteration."""

import ast
from dataclasses import dataclass, field, replace
from typing import Final

from .... import _types as t
from ...._types.arrays import RANKS, Piece
from ...._types.dtypes import WEAK
from ...array_types import cell_type, may_be_scalar
from ...emitter.arrays import (
    array_type,
    dtype_named,
    dtype_of,
    list_of,
    narrowed,
    scalar_of,
    tagged,
    value_of,
)
from ...emitter.cases import by_case, has_cases, plain, present
from ...emitter.conversion import items_of
from ...emitter.emitter import Emitter
from ...emitter.growth import made_at
from ...emitter.loops import mapped
from ...emitter.store import contents
from ...ir import terms as ir
from ...ir.primitive import Primitive
from ...ir.runtime import arrays, logic, numbers
from ...ir.terms import Term
from ...lattice import family, is_fixed, members
from ...refusals import mistyped
from .. import subscripts
from ..scalars import integer
from ..subscripts import Bounds
from ..table import ATTRIBUTES, function, method, overload
from . import overlaps
from .operands import (
    INT64,
    INTS,
    array,
    checked,
    choice,
    classes,
    either,
    index,
    is_sequence,
    like,
    made,
    numpy,
    of_sequence,
    ranks,
    typed,
    writable,
)

VIEW: Final = Piece("view", "Np.View")
_INDEX: Final = Piece("index", "Np.Index")
_BOUND: Final = t.Optional(t.INT)


def bound(b: Emitter, end: Term) -> Term:
    def one(value: Term) -> Term:
        return b.convert(value if value.type == t.NONE else integer(b, value), _BOUND)

    return end if end.type == _BOUND else by_case(b, end, one)


@function("slice")
def new_slice(
    b: Emitter, first: Term, stop: Term | None = None, step: Term | None = None, /
) -> Term:
    ends = (first, stop, step) if stop else (None, first, None)
    return b.op(arrays.SLICE, *(bound(b, e or ir.constant(None)) for e in ends), result=t.SLICE)


def _end(name: str) -> None:
    ATTRIBUTES["slice", name] = lambda b, span: b.op(arrays.SLICE_ENDS[name], span, result=_BOUND)


for _name in arrays.SLICE_ENDS:
    _end(_name)


@numpy("s_")
def _key_maker(b: Emitter) -> Term:
    b.fail(TypeError)


def _bounds(b: Emitter, span: Term) -> Bounds:
    """A slice that is a value, for a list."""
    written = span.sources[0] if isinstance(span, ir.Var) and _is_temporary(span) else span
    ends = [b.op(end, span, result=_BOUND) for end in arrays.SLICE_ENDS.values()]
    return Bounds(ends[0], ends[1], ir.constant(None) if _has_no_step(written) else ends[2])


def _is_temporary(variable: ir.Var) -> bool:
    """Whether it has just been bound to its one source, unlike a loop's or a join's variable."""
    return not variable.name and len(variable.sources) == 1


def _has_no_step(span: Term) -> bool:
    step = ir.children(span)[2] if ir.is_of(span, arrays.SLICE) else None
    return isinstance(step, ir.Build) and step.member == "none"


@dataclass
class _Key:
    """What is known of a key before the run. `items` is a list of `Np.Index`."""

    items: Term
    # If it holds only integers, a list of them.
    integers: Term | None = None
    # Its items one by one, if their number is known.
    parts: list[Term] = field(default_factory=list)
    box: list[Term] | None = None
    # By how much the result's rank may differ, or None if the key's length is not known.
    changes: set[int] | None = field(default_factory=set)
    is_advanced: bool = False

    def ranks(self, whole: Term) -> frozenset[int]:
        if self.changes is None:
            return RANKS
        return frozenset(rank + change for rank in ranks(whole) for change in self.changes)

    def view(self, b: Emitter) -> Term:
        parts = (arrays.BOX, self.box) if self.box else (arrays.KEY, [self.items])
        return b.atom(b.op(parts[0], *parts[1], result=VIEW))


def _part(b: Emitter, part: Term) -> Term:
    """One item of a key: an int, a slice, None, the ellipsis or an array."""
    part = contents(b, plain(b, part))
    if has_cases(part) and t.NONE in members(part.type):
        # None would add an axis.
        b.require(b.op(logic.IS_SOME, part := b.atom(part)), None)
        part = present(b, part)
    if part.type in (t.SLICE, t.NONE, t.ELLIPSIS):
        return part
    if is_sequence(part.type):
        is_empty = t.NEVER in t.parts(part.type)
        return of_sequence(b, part, dtype_named(b, "int64") if is_empty else None)
    if isinstance(part.type, t.Array) and not may_be_scalar(part.type):
        return either(b, part)
    return index(b, part)


def _index(b: Emitter, part: Term) -> Term:
    if part.type in (t.NONE, t.ELLIPSIS):
        return b.retyped(
            choice(b, "Index", "newaxis" if part.type == t.NONE else "ellipsis"), _INDEX
        )
    kinds: dict[t.Type, Primitive] = {t.INT: arrays.INT_INDEX, t.SLICE: arrays.SLICE_INDEX}
    return b.op(kinds.get(part.type, arrays.ARRAY_INDEX), part, result=_INDEX)


def _changes(parts: list[Term]) -> set[int]:
    # Each possibility: the axes that the index arrays take, and the rank that they broadcast to.
    found = {(0, 0)}
    for type_ in (part.type for part in parts if isinstance(part.type, t.Array)):
        own = {
            (rank, 1) if dtype == "bool" else (1, rank)
            for rank in type_.ranks
            for dtype in type_.dtypes
        }
        found = {(taken + more, max(given, rank)) for taken, given in found for more, rank in own}
    types = [part.type for part in parts]
    return {given - taken + types.count(t.NONE) - types.count(t.INT) for taken, given in found}


def _key(b: Emitter, key: Term | Bounds) -> _Key:
    if isinstance(key, Bounds):
        key = new_slice(b, key.start, key.stop, key.step)
    is_tuple = family(key.type) == "tuple" or getattr(key.type, "is_tuple", False)
    if is_tuple and not (is_fixed(key.type) or isinstance(key, ir.Build)):
        found = b.atom(mapped(b, key, lambda part: _part(b, part)))
        held = t.parts(found.type)[0]
        items = mapped(b, found, lambda part: _index(b, part))
        integers = found if held == t.INT else None
        return _Key(items, integers, changes=None, is_advanced=isinstance(held, t.Array))
    parts = [_part(b, part) for part in (items_of(b, key) if is_tuple else [key])]
    found_key = _Key(list_of(_INDEX, [_index(b, part) for part in parts]), changes=_changes(parts))
    found_key.is_advanced = any(isinstance(part.type, t.Array) for part in parts)
    found_key.parts = parts
    if parts and all(part.type == t.INT for part in parts):
        found_key.integers = list_of(t.INT, parts)
    if len(parts) == 2 and all(map(_has_no_step, parts)):
        found_key.box = [end for part in parts for end in ir.children(part)[:2]]
    return found_key


def _is_cell(result_ranks: frozenset[int]) -> bool:
    """A result that may be a scalar or a row is taken for a scalar: see docs/arrays.md."""
    return 0 in result_ranks and max(result_ranks) <= 1


def view(b: Emitter, whole: Term, how: Term, result_ranks: frozenset[int] | None = None) -> Term:
    type_ = typed(result_ranks or ranks(whole), classes(whole))
    return b.op(arrays.VIEW, whole, b.atom(how), result=type_)


@overload("item")
def _item(b: Emitter, container: Term, key: Term | Bounds) -> Term | None:
    if getattr(getattr(container.type, "definition", None), "name", None) == "numpy.s_":
        return new_slice(b, key.start, key.stop, key.step) if isinstance(key, Bounds) else key
    if not isinstance(container.type, t.Array):
        is_slice = isinstance(key, Term) and key.type == t.SLICE
        return subscripts.item(b, container, _bounds(b, key)) if is_slice else None  # type: ignore[arg-type]
    if isinstance(key, Term) and isinstance(key.type, t.Union):
        return by_case(b, key, lambda one: subscripts.item(b, container, one))
    whole, found = array(b, container), _key(b, key)
    result_ranks = found.ranks(whole)
    if max(result_ranks) < 0:
        b.fail(IndexError)
    if found.integers and (found.changes is None or _is_cell(result_ranks)):
        is_pair = len(found.parts) == 2
        how, given = (arrays.CELL_AT, found.parts) if is_pair else (arrays.CELL, [found.integers])
        return scalar_of(b, dtype_of(b, whole), b.op(how, whole, *given))
    if found.is_advanced:
        how, given = arrays.GATHER, [whole, found.items]
        if len(found.parts) == 1:
            # A later store may use these two again, as they are now.
            how, given = arrays.GATHER_BY, [like(b, arrays.COPY, x) for x in (whole, *found.parts)]
        result_ranks = frozenset(rank for rank in result_ranks if rank > 0) or RANKS
        result = made(b, how, *given, ranks=result_ranks, dtypes=classes(whole))
        return made_at(b, b.at[1], checked(b, result) if found.changes is None else result)
    type_ = typed(result_ranks, classes(whole))
    raises = (IndexError,) if found.integers or found.box else ()
    result = b.op(arrays.VIEW, whole, found.view(b), result=type_, raises=raises)
    is_guess = found.changes is None or (0 in result_ranks and not found.integers)
    return checked(b, result) if is_guess else result


def _stored(b: Emitter, whole: Term, value: Term) -> Term:
    """The right side of an assignment: an int that the array can hold, or an array."""
    value = present(b, value)
    if has_cases(value):
        return by_case(b, value, lambda one: _stored(b, whole, one))
    if is_sequence(value.type):
        return of_sequence(b, value, b.atom(dtype_of(b, whole)))
    if isinstance((value := either(b, value)).type, t.Array):
        is_open = may_be_scalar(value.type)
        return like(b, arrays.ASSIGNABLE, value, dtype_of(b, whole)) if is_open else value
    number = value_of(b, value)
    is_own = len(classes(whole)) == 1 and classes(value) == classes(whole)
    if is_own or ir.known_int(number) in range(128) or classes(value) == {"bool"}:
        return number
    return b.op(arrays.STORED, dtype_of(b, whole), tagged(b, value))


def _as_array(b: Emitter, value: Term) -> Term:
    if has_cases(value):
        return by_case(b, value, lambda one: _as_array(b, one))
    if value.type != t.INT:
        return value
    return made(b, arrays.LIFT, dtype_named(b, WEAK), value, ranks=[0], dtypes=INT64)


def _gathered(b: Emitter, value: Term) -> tuple[Term, ...]:
    """The source and the key, if the value has just been read by one array."""
    while isinstance(value, ir.Var) and _is_temporary(value):
        value = value.sources[0]
        if ir.is_of(value, logic.ALIAS) and value.site:
            value = ir.children(value)[0]
    # Unless the subscript is the statement's whole value, what it gave may have changed since.
    statement = b.at[1]
    is_direct = isinstance(statement, ast.Assign) and len(statement.targets) == 1
    if is_direct and value.at and value.at[1] is getattr(statement, "value", None):
        return tuple(ir.children(value)) if ir.is_of(value, arrays.GATHER_BY) else ()
    return ()


@overload("store")
def store(b: Emitter, container: Term, key: Term | Bounds, value: Term) -> Term | None:
    module, node = b.at
    place = getattr(node, "lineno", 0), getattr(node, "col_offset", 0)
    is_array = isinstance(container.type, t.Array)
    module.array_stores[place] = is_array and module.array_stores.get(place, True)
    if not is_array:
        if not (isinstance(key, Term) and key.type == t.SLICE):
            return None
        subscripts.store_item(b, container, _bounds(b, key), value)
        return ir.constant(None)
    if isinstance(key, Term) and isinstance(key.type, t.Union):
        value = b.atom(value)
        return by_case(b, key, lambda one: store(b, container, one, value) or one)
    whole, found = writable(b, container), _key(b, key)
    primitive, arguments = _writing(b, whole, found, stored := _stored(b, whole, value))
    live = [] if primitive is arrays.TRANSFER else _read_meanwhile(b, whole, found, stored)
    live += overlaps.live_key(whole, found.parts)
    with overlaps.unchanged(b, live):
        b.mutate(whole, primitive, *arguments)
    return ir.constant(None)


def _read_meanwhile(b: Emitter, whole: Term, key: _Key, value: Term) -> list[Term]:
    """NumPy does not copy the value before a write by one mask, or into a single line."""
    if not (isinstance(value.type, t.Array) and classes(value) & classes(whole)):
        return []
    if key.is_advanced:
        is_live = len(key.parts) <= 1 and all("bool" in classes(part) for part in key.parts)
    else:
        is_live = 1 in key.ranks(whole) and not overlaps.is_in_step(b.at[1], key.parts)
    return [value] * (is_live and overlaps.may_overlap(whole, value))


def _writing(b: Emitter, whole: Term, key: _Key, value: Term) -> tuple[Primitive, list[Term]]:
    """The quickest primitive that suits the store, and its further arguments."""
    is_number, parts = value.type == t.INT, key.parts
    if key.is_advanced and len(parts) == 1 and is_number:
        return arrays.FILL_BY, [*parts, value]
    if key.is_advanced and len(parts) == 1 and (read := _gathered(b, value)):
        return arrays.TRANSFER, [*parts, value, *read]
    if key.is_advanced:
        return arrays.SCATTER, [key.items, _as_array(b, value)]
    if key.integers and is_number and len(parts) == 2:
        return arrays.SET_CELL_AT, [*parts, value]
    if key.integers and is_number:
        return arrays.SET_CELL, [key.integers, value]
    if is_number and len(parts) == 2 and all(x.type == t.INT or _has_no_step(x) for x in parts):
        ends = [end for axis, part in enumerate(parts) for end in _ends(b, whole, axis, part)]
        return arrays.FILL_BOX, [*ends, value]
    if key.box:
        return arrays.STORE_BOX, [*key.box, _as_array(b, value)]
    return arrays.STORE, [key.items, _as_array(b, value)]


def _ends(b: Emitter, whole: Term, axis: int, part: Term) -> list[Term]:
    if part.type != t.INT:
        return ir.children(part)[:2]
    first = b.op(arrays.LINE, whole, ir.constant(axis), part)
    return [bound(b, first), bound(b, b.op(numbers.ADD, first, ir.constant(1)))]


def overwrite(b: Emitter, whole: Term, value: Term) -> None:
    store(b, present(b, whole), ir.Const(t.ELLIPSIS, None), value)


@method("ndarray", "fill")
def _fill(b: Emitter, whole: Term, value: Term, /) -> None:
    if is_sequence(value.type) or ranks(value) - {0}:
        raise mistyped("fill takes a scalar", "write a[...] = values")
    overwrite(b, whole, value)


@overload("iterable")
def _iterable(b: Emitter, term: Term) -> Term | None:
    if not isinstance(term.type, t.Array):
        return None
    whole = array(b, term)
    type_ = array_type(whole)
    fewer = frozenset(rank - 1 for rank in type_.ranks)
    if _is_cell(fewer):
        return cells(b, narrowed(b, whole, replace(type_, ranks=frozenset([1]))))
    return b.op(arrays.ITEMS, whole, result=t.Sequence(replace(type_, ranks=fewer), "view"))


def cells(b: Emitter, whole: Term, kind: t.SequenceKind = "view") -> Term:
    """All cells as scalars. A loop reads each when its turn comes."""
    cell = cell_type(array_type(whole))
    primitive = arrays.SCALARS if cell.is_tagged else arrays.CELLS
    return b.op(primitive, whole, result=t.Sequence(cell, kind))


def shape_of(b: Emitter, whole: Term) -> Term:
    if len(known := ranks(whole)) > 1:
        return b.op(arrays.SHAPE, whole, result=INTS)
    return ir.bundle([b.op(arrays.EXTENT, whole, ir.constant(n)) for n in range(min(known))])
