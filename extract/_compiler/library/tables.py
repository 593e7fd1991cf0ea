"""Sets and dicts."""

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..lattice import height, join, require_key
from ..lowering.builder import Builder
from ..lowering.cases import by_case, present
from ..lowering.conversion import accepts, exactly, items_of
from ..lowering.ownership import require_lasting
from ..refusals import mistyped
from .iterables import in_order, iterable, to_set
from .table import Changed, Items, function, method, mutator

SET_OPERATORS = {"|": "union", "&": "intersection", "-": "minus", "^": "symmetricDifference"}


def _wider(type_: Type, term: Term) -> Type:
    return type_ if accepts(type_, term) else join(type_, term.type)


def _alike(b: Builder, left: Term, right: Term) -> tuple[Term, Term]:
    """Two sets, at one type of item."""
    assert isinstance(left.type, t.Set)
    right = right if isinstance(right.type, t.Set) else to_set(b, iterable(b, right), frozen=False)
    assert isinstance(right.type, t.Set)
    item = join(left.type.item, right.type.item)
    return b.convert(left, t.Set(item, left.type.frozen)), b.convert(
        right, t.Set(item, right.type.frozen)
    )


def combined(b: Builder, name: str, left: Term, right: Term) -> Term:
    left, right = _alike(b, left, right)
    return b.fresh(b.primitive(left.type, f"Py.{name}", left, right))


def _set_operation(python: str, update: str, name: str) -> None:
    @method("set frozenset", python)
    def operation(b: Builder, container: Term, *others: Items) -> Term:
        if name == "symmetricDifference" and len(others) != 1:
            raise mistyped(f"{python} takes one argument", "give it one")
        for other in others:
            container = combined(b, name, container, other)
        return b.fresh(b.retyped(container, container.type))

    @mutator("set", update)
    def in_place(b: Builder, container: Term, *others: Items) -> Changed:
        return Changed(operation(b, container, *others))


_set_operation("union", "update", "union")
_set_operation("difference", "difference_update", "minus")
_set_operation("symmetric_difference", "symmetric_difference_update", "symmetricDifference")


# Unlike the others, an intersection may stop reading an iterator early.
@method("set frozenset", "intersection")
def _intersection(b: Builder, container: Term, *others: Term) -> Term:
    for other in others:
        container = combined(b, "intersection", container, present(b, other))
    return b.fresh(b.retyped(container, container.type))


@mutator("set", "intersection_update")
def _intersect(b: Builder, container: Term, *others: Term) -> Changed:
    return Changed(_intersection(b, container, *others))


@method("set frozenset", "issubset")
def _is_subset(b: Builder, container: Term, other: Items, /) -> Term:
    return b.primitive(t.BOOL, "Py.subset", *_alike(b, container, other))


@method("set frozenset", "issuperset")
def _is_superset(b: Builder, container: Term, other: Term, /) -> Term:
    return b.primitive(t.BOOL, "Py.subset", *reversed(_alike(b, container, present(b, other))))


@method("set frozenset", "isdisjoint")
def _is_disjoint(b: Builder, container: Term, other: Term, /) -> Term:
    return b.primitive(t.BOOL, "Py.disjoint", *_alike(b, container, present(b, other)))


def _with_member(b: Builder, container: Term, value: Term) -> tuple[Term, Term]:
    require_key(item := _wider(t.parts(container.type)[0], value))
    return b.convert(container, t.Set(item)), b.convert(value, item)


@mutator("set", "add")
def _add(b: Builder, container: Term, value: Term, /) -> Changed:
    container, value = _with_member(b, container, value)
    return Changed(b.primitive(container.type, "Py.setAdd", container, value))


@mutator("set", "discard")
def _discard(b: Builder, container: Term, value: Term, /) -> Changed:
    container, value = _with_member(b, container, value)
    return Changed(b.primitive(container.type, "Py.discard", container, value))


@mutator("set", "remove")
def _remove(b: Builder, container: Term, value: Term, /) -> Changed:
    container, value = map(b.atom, _with_member(b, container, value))
    b.require(b.primitive(t.BOOL, "Py.contains", container, value))
    return _discard(b, container, value)


def keyed_alike(b: Builder, table: Term, key: Term) -> tuple[Term, Term]:
    """A dict and a key to look up in it, at one type of key."""
    own, value = t.parts(table.type)
    common = own if accepts(own, key) else join(own, key.type, loosely=True)
    require_key(common)
    return b.convert(table, t.Dict(common, value), loosely=True), b.convert(
        key, common, loosely=True
    )


def with_entry(b: Builder, table: Term, key: Term, value: Term) -> Changed:
    type_ = t.Dict(*map(_wider, t.parts(table.type), (key, value)))
    require_key(type_.key)
    key, value = b.convert(key, type_.key), b.convert(value, type_.value)
    return Changed(
        b.primitive(type_, "Py.dictSet", b.convert(table, type_), key, value), b.shared(value)
    )


def merged_dicts(b: Builder, left: Term, right: Term) -> Term:
    left, right = present(b, left), present(b, right)
    if not (isinstance(left.type, t.Dict) and isinstance(right.type, t.Dict)):
        raise mistyped(
            f"only dicts can be merged, not {left.type} and {right.type}", "use dict(...)"
        )
    type_ = join(left.type, right.type)
    left, right = b.convert(left, type_), b.convert(right, type_)
    return b.holding(b.primitive(type_, "Py.dictUpdate", left, right), left, right)


@method("dict", "get")
def _get(b: Builder, table: Term, key: Term, default: Term | None = None, /) -> Term:
    table, key = keyed_alike(b, table, key)
    value, fallback = t.parts(table.type)[1], default or ir.constant(None)
    if value == t.NEVER:
        return fallback
    # A tuple of one has the Lean form of its item, and keeps a stored `None` apart from a miss.
    found = b.primitive(t.Optional(t.Tuple((value,))), "Py.lookup", table, key)
    if accepts(value, fallback):
        return b.primitive(value, "Py.getD", found, b.convert(fallback, value))
    if fallback.type == t.NONE and join(value, t.NONE) == t.Optional(value):
        return b.retyped(found, t.Optional(value))
    return by_case(b, found, lambda one: fallback if one.type == t.NONE else ir.part(one, 0))


@method("dict", "keys")
def _keys(b: Builder, table: Term) -> Term:
    return iterable(b, table)


@method("dict", "values")
def _values(b: Builder, table: Term) -> Term:
    return b.primitive(t.Sequence(t.parts(table.type)[1], "view"), "Py.values", table)


@method("dict", "items")
def _items(b: Builder, table: Term) -> Term:
    if t.NEVER in t.parts(table.type):
        return ir.Build(t.Sequence(t.NEVER, "view"), ())
    return b.retyped(table, t.Sequence(t.Tuple(t.parts(table.type)), "view"))


@function("dict")
def _dict(b: Builder, source: Term | None = None, /, **named: Term) -> Term:
    table = b.fresh(ir.Build(t.Dict(t.NEVER, t.NEVER), ()))
    if source is not None:
        table = _from_entries(b, present(b, source))
    for name, value in named.items():
        changed = with_entry(b, table, ir.constant(name), value)
        table = b.fresh(
            changed.container,
            max(changed.stored, b.shared(table) and height(value.type), b.shared(table)),
        )
    return table


def _from_entries(b: Builder, source: Term) -> Term:
    if isinstance(source.type, t.Dict):
        return b.holding(b.retyped(source, source.type), source)

    def entry(pair: Term) -> Term:
        is_pair = isinstance(pair.type, t.Tuple) and len(pair.type.items) == 2
        return ir.bundle(
            items_of(b, pair) if is_pair else exactly(b, in_order(b, pair, "this entry"), 2)
        )

    entries = b.mapped(in_order(b, source, "the order of this dict"), entry)
    pair = t.parts(t.parts(entries.type)[0])
    if not pair:
        return b.fresh(ir.Build(t.Dict(t.NEVER, t.NEVER), ()))
    require_key(pair[0])
    return b.fresh(b.primitive(t.Dict(*pair), "Py.toDict", entries), height(pair[1]))


@function("dict.fromkeys")
def _from_keys(b: Builder, keys: Items, value: Term | None = None, /) -> Term:
    require_lasting(shared := b.atom(value or ir.constant(None)))
    keys = in_order(b, keys, "the order of this dict")
    return _from_entries(b, b.mapped(keys, lambda key: ir.bundle([key, shared])))


@mutator("dict", "update")
def _update(b: Builder, table: Term, source: Term | None = None, /, **named: Term) -> Changed:
    own = b.fresh(b.retyped(table, table.type))
    result = merged_dicts(b, own, _dict(b, source, **named))
    return Changed(result, b.shared(result))


@mutator("dict", "pop")
def pop_entry(b: Builder, table: Term, key: Term, default: Term | None = None, /) -> Changed:
    type_ = t.Dict(_wider(t.parts(table.type)[0], key), t.parts(table.type)[1])
    require_key(type_.key)
    table, key = b.atom(b.convert(table, type_)), b.atom(b.convert(key, type_.key))
    value = (
        _get(b, table, key, default)
        if default
        else b.fallible(type_.value, "Py.dictGet", table, key)
    )
    return Changed(b.primitive(type_, "Py.dictDiscard", table, key), result=value)


@mutator("dict", "setdefault")
def _set_default(b: Builder, table: Term, key: Term, default: Term | None = None, /) -> Changed:
    key = b.atom(key)
    value = b.atom(_get(b, table, key, default))
    changed = with_entry(b, table, key, value)
    stored = b.shared(default) and height(value.type) if default else 0
    return Changed(changed.container, stored, b.retyped(value, value.type))
