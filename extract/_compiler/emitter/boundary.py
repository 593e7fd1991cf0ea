"""The types of the values that cross between a translation and its callers.

Callers name a value by its *bare* type, which has no reference outside its classes' fields. If a
field has one, the value crosses as a `Graph`.
"""

from collections.abc import Callable
from dataclasses import replace

from ... import _types as t
from ..._types import Type
from .. import array_types
from ..ir.paths import Slot
from ..lattice import family, is_object, join_all, members, record_of
from .decisions import Decisions
from .graphs import graph_of
from .store import without_references


def _with_instances(type_: Type, change: Callable[[Type], Type]) -> Type:
    if record_of(type_):
        return change(type_)
    if isinstance(type_, t.Optional | t.Union):
        return join_all(_with_instances(member, change) for member in members(type_))
    return t.with_parts(type_, tuple(_with_instances(part, change) for part in t.parts(type_)))


def _untagged(type_: Type) -> Type:
    """A scalar's data has no class, so it could not equal one that carries its own."""
    if not isinstance(type_, t.Union):
        return array_types.untagged(type_)
    plain = [array_types.throughout(_untagged, one) for one in type_.members]
    return type_ if plain == list(type_.members) else join_all(plain)


def bare(type_: Type) -> Type:
    type_ = array_types.throughout(_untagged, type_)
    if not any(isinstance(one, t.Ref | t.Graph) for one in t.within(type_)):
        return type_
    if isinstance(type_, t.Graph):
        return bare(type_.root)
    if isinstance(type_, t.Optional | t.Union):
        return join_all(map(bare, members(type_)))
    return _with_instances(without_references(type_), lambda one: record_of(one) or one)


def _rooted(type_: Type) -> Type:
    """An object that its own parts may refer to is in their table."""
    pools = {pool.content: pool for pool in t.pools_in(type_)[::-1] if is_object(pool.content)}
    return _with_instances(type_, lambda one: t.Ref(pools[one]) if one in pools else one)


def _each_value(decisions: Decisions, type_: Type, change: Callable[[Type], Type]) -> Type:
    """The toolkit itself puts values into an optional, a step's result and a rule's `ctx`."""
    if not t.pools_in(type_):
        return type_
    is_context = isinstance(type_, t.Record) and type_.is_mapping
    if not (is_context or isinstance(type_, t.Optional) or t.next_world(type_)):
        return change(type_)
    parts = tuple(_each_value(decisions, part, change) for part in t.parts(type_))
    if not isinstance(type_, t.Record) or parts == type_.parts:
        return t.with_parts(type_, parts)
    changed = replace(type_, fields=dict(zip(type_.fields, parts, strict=True)))
    return decisions.contexts.setdefault((type_, parts), changed)


def inside(decisions: Decisions, type_: Type) -> Type:
    return _each_value(decisions, type_, _rooted)


def outside(decisions: Decisions, type_: Type) -> Type:
    return _each_value(decisions, type_, lambda one: graph_of(_rooted(one)))


def share_alike(decisions: Decisions) -> None:
    """Where one object may stand at several places, it is in one table at all or at none."""
    groups = ([(r, name, depth) for r, name, depth in group if r] for group in decisions.aliased)
    # In a fixed order, since that decides the numbers of the pools.
    for fields in sorted(
        (sorted(group, key=_slot_name) for group in groups), key=lambda g: [*map(_slot_name, g)]
    ):
        held = [one for r, name, depth in fields for one in _at(r.fields.get(name), depth)]
        for reference in (one for one in held if isinstance(one, t.Ref)):
            for record, name, depth in (one for one in fields if one[1] in one[0].fields):
                decisions.widen(
                    record, name, _shared(decisions, record.fields[name], depth, reference)
                )


def _slot_name(slot: Slot) -> tuple[str, str, str, int]:
    record, field, depth = slot
    return (record.origin.path, record.name, field, depth) if record else ("", "", field, depth)


def _at(type_: Type | None, depth: int) -> list[Type]:
    found = members(type_.value if isinstance(type_, t.Unset) else type_ or t.NEVER)
    if not depth:
        return list(found)
    wholes = (getattr(one, "content", one) for one in found if not record_of(one))
    return [one for whole in wholes for part in t.parts(whole) for one in _at(part, depth - 1)]


def _shared(decisions: Decisions, type_: Type, depth: int, reference: t.Ref) -> Type:
    is_sum = isinstance(type_, t.Optional | t.Union | t.Unset)
    if not is_sum and (not depth or record_of(type_)):
        is_alike = not depth and family(type_) == family(reference)
        return decisions.pooled(reference, type_) if is_alike else type_
    if isinstance(type_, t.Ref):
        decisions.make_room(type_, _shared(decisions, type_.content, depth, reference))
        return type_
    parts = (_shared(decisions, part, depth - (not is_sum), reference) for part in t.parts(type_))
    return t.with_parts(type_, tuple(parts))
