"""Dicts."""

from functools import partial

from ... import _types as t
from ..._types.containers import FACTORIES
from .. import array_types
from ..emitter.arrays import as_key
from ..emitter.cases import by_case, has_cases, hashed, plain, present
from ..emitter.conversion import exactly, items_of
from ..emitter.emitter import Emitter
from ..emitter.fit import accepts, wider
from ..emitter.growth import with_room
from ..emitter.loops import mapped
from ..ir import terms as ir
from ..ir.primitive import Primitive
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Term
from ..lattice import family, is_fixed, join, members, require_key
from ..refusals import mistyped
from .iteration import drained, iterable, storable
from .table import CONTAINERS, DICTS, Items, function, method


def _empty() -> Term:
    return ir.Build(t.Dict(t.NEVER, t.NEVER), ())


def keyed_alike(b: Emitter, table: Term, key: Term) -> tuple[Term, Term]:
    """A dict and a key to look up in it, at one type of key."""
    (own, value), key = t.parts(table.type), hashed(b, key)
    common = own if accepts(own, key) else join(own, array_types.as_key(key.type), loosely=True)
    require_key(common)
    table = b.convert(table, table.type.with_parts((common, value)), loosely=True)
    return table, b.convert(key, common, loosely=True)


def store_entry(
    b: Emitter, table: Term, key: Term, value: Term, primitive: Primitive = tables.DICT_SET
) -> None:
    key, value = as_key(b, hashed(b, key)), storable(b, value)
    note_entry(b, key, value)
    type_ = table.type.with_parts(tuple(map(wider, t.parts(table.type), (key, value))))
    assert isinstance(type_, t.Dict)
    require_key(type_.key)
    table = with_room(b, table, type_)
    b.mutate(table, primitive, b.convert(key, type_.key), b.convert(value, type_.value))


def as_class_of(b: Emitter, model: t.Type, table: Term) -> Term:
    """The same entries in a dict of the model's class."""
    type_ = model.with_parts(t.parts(table.type))
    return table if type_ == table.type else b.op(lists.COPY, table, result=type_)


def _both(b: Emitter, left: Term, right: Term) -> tuple[Term, Term]:
    left, right = present(b, left), present(b, right)
    if not (isinstance(left.type, t.Dict) and isinstance(right.type, t.Dict)):
        cause = f"only dicts can be merged, not {left.type} and {right.type}"
        raise mistyped(cause, "use dict(...)")
    right = as_class_of(b, left.type, right)
    return left, b.convert(right, join(left.type, right.type))


def merged_dicts(b: Emitter, left: Term, right: Term) -> Term:
    left, right = _both(b, left, right)
    return b.op(tables.DICT_UPDATE, b.convert(left, right.type), right)


def unpacked_dict(b: Emitter, table: Term) -> Term:
    """`{**table}`. It is a copy, since a proof sees through that, and not through a merge."""
    return _from_entries(b, _both(b, _empty(), table)[1])


def entry(b: Emitter, table: Term, key: Term) -> Term:
    """`table[key]`. A Counter has 0 for a missing key, and a defaultdict stores a new value."""
    type_ = table.type
    assert isinstance(type_, t.Dict)
    if type_.kind == "Counter":
        return _get(b, table, key, ir.constant(0))
    if factory := type_.factory:
        table, key = b.atom(table), b.atom(key)
        make = partial(b.apply, ir.Build(factory, ()))
        if factory.label in FACTORIES:
            return set_default(b, table, key, make())
        is_missing = logic.negation(b.op(tables.HAS_KEY, *keyed_alike(b, table, key)))
        b.when(is_missing, lambda: store_entry(b, table, key, make()))
    table, key = keyed_alike(b, table, key)
    found = b.op(tables.DICT_GET, table, b.atom(key), result=t.parts(table.type)[1])
    return _as_stored(b, key, found)


def note_entry(b: Emitter, key: Term, value: Term) -> None:
    if isinstance(name := ir.known(key), str):
        known = b.decisions.entries.setdefault(name, set())
        kinds = set(map(family, members(value.type)))
        b.decisions.is_stale |= b.decisions.by_key == "on" and not kinds <= known
        known |= kinds


def _as_stored(b: Emitter, key: Term, found: Term, *others: t.Type) -> Term:
    kinds = b.decisions.entries.get(str(ir.known(key))) if b.decisions.by_key == "on" else None
    if not kinds or not has_cases(found):
        return found
    kinds = kinds | {family(one) for other in others for one in members(other)}
    return by_case(b, found, lambda one: one if family(one.type) in kinds else b.give_up())


@method(DICTS, "get")
def _get(b: Emitter, table: Term, key: Term, default: Term | None = None, /) -> Term:
    return _as_stored(b, key, _or_else(b, table, key, default), default.type if default else t.NONE)


def _or_else(b: Emitter, table: Term, key: Term, default: Term | None) -> Term:
    table, key = keyed_alike(b, table, key)
    value, fallback = t.parts(table.type)[1], default or ir.constant(None)
    if value == t.NEVER:
        return fallback
    if fallback.type == t.NONE and join(value, t.NONE) == t.Optional(value):
        return b.op(tables.LOOKUP, table, key, result=t.Optional(value))
    # A tuple of one has the Lean form of its item, and keeps a stored `None` apart from a miss.
    found = b.op(tables.LOOKUP, table, key, result=t.Optional(t.Tuple((value,))))
    if accepts(value, fallback):
        return b.op(logic.GET_OR, found, b.convert(fallback, value))
    return by_case(b, found, lambda one: fallback if one.type == t.NONE else b.part(one, 0))


@method(DICTS, "keys")
def _keys(b: Emitter, table: Term) -> Term:
    return iterable(b, table)


@method(DICTS, "values")
def _values(b: Emitter, table: Term) -> Term:
    return b.op(tables.VALUES, table, result=t.Sequence(t.parts(table.type)[1], "view"))


@method(DICTS, "items")
def _items(b: Emitter, table: Term) -> Term:
    if t.NEVER in t.parts(table.type):
        return ir.Build(t.Sequence(t.NEVER, "view"), ())
    return b.op(tables.ITEMS, table, result=t.Sequence(t.Tuple(t.parts(table.type)), "view"))


@function("dict")
def new_dict(b: Emitter, source: Term | None = None, /, **named: Term) -> Term:
    table = _from_entries(b, present(b, source)) if source else _empty()
    for name, given in named.items():
        value = storable(b, given)
        note_entry(b, ir.constant(name), value)
        entry = ir.bundle([ir.constant(name), value])
        table = merged_dicts(b, table, ir.Build(t.Dict(t.STR, value.type), (entry,)))
    return table


CONTAINERS.add(new_dict)


def _from_entries(b: Emitter, source: Term) -> Term:
    if isinstance(source.type, t.Dict):
        return b.op(lists.COPY, source, result=t.Dict(*source.type.parts))

    def as_entry(pair: Term) -> Term:
        is_pair = is_fixed(pair.type) and len(t.parts(pair.type)) == 2
        items = items_of(b, pair) if is_pair else exactly(b, drained(b, pair), 2)
        return ir.bundle([as_key(b, plain(b, items[0])), plain(b, items[1])])

    hint = t.Tuple(t.parts(b.hint)) if isinstance(b.hint, t.Dict) else None
    entries = mapped(b, drained(b, source, hint), as_entry)
    if not (pair := t.parts(t.parts(entries.type)[0])):
        return _empty()
    require_key(pair[0])
    return b.op(tables.TO_DICT, entries, result=t.Dict(*pair))


@function("dict.fromkeys")
def from_keys(b: Emitter, keys: Items, value: Term | None = None, /) -> Term:
    shared = b.atom(storable(b, value or ir.constant(None)))
    return _from_entries(b, mapped(b, keys, lambda key: ir.bundle([key, shared])))


@method("dict defaultdict OrderedDict", "update")
def update(b: Emitter, table: Term, source: Term | None = None, /, **named: Term) -> None:
    table, entries = _both(b, table, new_dict(b, source, **named))
    b.mutate(with_room(b, table, entries.type), tables.DICT_UPDATE, entries)


@method("dict Counter defaultdict", "pop")
def pop_entry(b: Emitter, table: Term, key: Term, default: Term | None = None, /) -> Term:
    key = as_key(b, key)
    type_ = table.type.with_parts((wider(t.parts(table.type)[0], key), t.parts(table.type)[1]))
    assert isinstance(type_, t.Dict)
    require_key(type_.key)
    table, key = with_room(b, table, type_), b.atom(b.convert(key, type_.key))
    if default:
        value = b.atom(_get(b, table, key, default))
    else:
        value = b.op(tables.DICT_GET, table, key, result=type_.value)
    b.mutate(table, tables.DICT_DISCARD, key, taken=None if default else value)
    return value


@method("dict Counter defaultdict", "setdefault")
def set_default(b: Emitter, table: Term, key: Term, default: Term | None = None, /) -> Term:
    table, key = b.atom(table), b.atom(as_key(b, key))
    value = storable(b, default or ir.constant(None))
    value = b.atom(b.convert(value, wider(t.parts(table.type)[1], value)))
    store_entry(b, table, key, value, tables.DICT_DEFAULT)
    key_type, value_type = t.parts(table.type)
    return b.op(tables.DICT_FIND, table, b.convert(key, key_type), b.convert(value, value_type))


function("intrinsic.without")(lambda b, *given: b.prelude("without", *given))
