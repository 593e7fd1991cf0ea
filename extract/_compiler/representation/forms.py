"""The packed forms of lists of integers, and the conversions between forms of one value."""

from dataclasses import replace

from ... import _types as t
from ..._types import Type
from ..._types.base import Basic
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import grids, logic
from ..ir.terms import Term, Var

ROW = Basic("packed row", "Screen.Row")
GRID = Basic("packed grid", "Screen.Grid")
_PACK: dict[Type, Primitive] = {ROW: grids.ROW_OF, GRID: grids.GRID_OF}
_UNPACK: dict[Type, Primitive] = {ROW: grids.ITEMS, GRID: grids.ROWS}
# The constructors of each way in which control ends, with the part that each holds.
_CASES = {
    "Py.Flow": {"next": 0, "stop": 0, "done": 1},
    "Py.Exit": {"after": 0, "returned": 1},
    "Sum": {"inl": 0, "inr": 1},
}


def bare(type_: Type) -> Type:
    """A tuple of one has the Lean form of its item."""
    is_single = isinstance(type_, t.Tuple | t.Cell | t.Closure) and len(type_.parts) == 1
    return bare(type_.parts[0]) if is_single else type_


def is_open(type_: Type) -> bool:
    """Whether its parts may be packed. Those of a class or a container never are."""
    return isinstance(type_, t.Tuple | t.Closure | t.Control)


def is_packed(type_: Type) -> bool:
    """Whether it is packed, or has a part that is."""
    return type_ in _PACK or (is_open(type_) and any(map(is_packed, type_.parts)))


def packed_form(type_: Type) -> Type | None:
    if not isinstance(outer := bare(type_), t.Sequence):
        return None
    return ROW if bare(outer.item) == t.INT else GRID if packed_form(outer.item) == ROW else None


def place_of(control: t.Control, member: ir.Member) -> int:
    return _CASES[control.name][str(member)]


def merged(one: Type, other: Type) -> Type:
    """Of two forms of one value: packed wherever either is."""
    if not is_packed(other):
        return one
    if not is_packed(one) or one == other:
        return other
    return one.with_parts(tuple(map(merged, one.parts, other.parts)))


def converted(term: Term, wanted: Type) -> Term:
    """The same value in this form. The term's own type must say which form it has."""
    if term.type == wanted or not (is_packed(term.type) or is_packed(wanted)):
        return term
    if isinstance(term, ir.Fail | ir.Jump) or ir.is_of(term, logic.UNREACHABLE):
        return replace(term, type=wanted)
    if following := ir.continuations(term):
        inner = ir.rebuilt(term, lambda one: converted(one, wanted) if one in following else one)
        return replace(inner, type=wanted)
    if isinstance(term, ir.Build) and is_open(term.type):
        parts = bare(wanted).parts
        if isinstance(term.type, t.Control) and term.member:
            parts = (parts[place_of(term.type, term.member)],)
        return replace(term, type=bare(wanted), items=tuple(map(converted, term.items, parts)))
    if ir.fails(term) or (is_open(bare(wanted)) and not isinstance(term, Var)):
        value = Var(term.type)
        return ir.Let(wanted, value, term, converted(value, wanted))
    if wanted in _PACK or term.type in _UNPACK:
        return ir.Apply(wanted, _PACK.get(wanted) or _UNPACK[term.type], (term,), at=term.at)
    return _part_by_part(term, wanted)


def _part_by_part(whole: Term, wanted: Type) -> Term:
    own = bare(whole.type)
    if not isinstance(own, t.Control):
        parts = (ir.Part(type_, whole, position, own) for position, type_ in enumerate(own.parts))
        return converted(ir.Build(own, tuple(parts)), wanted)
    payloads = {member: Var(own.parts[place]) for member, place in _CASES[own.name].items()}
    arms = [
        ir.Arm(member, payload, converted(ir.Build(own, (payload,), member), wanted))
        for member, payload in payloads.items()
    ]
    return ir.Match(wanted, whole, arms, own)
