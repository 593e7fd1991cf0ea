"""What one round of inference leaves for the next. All of it only grows, so the rounds end."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from ... import _types as t
from ..._types import Type
from ..ir.paths import Path, Slot
from ..ir.terms import Site, Var
from ..lattice import family, join, join_all, members
from ..refusals import mistyped
from ..sources.annotations import ITSELF

Fact = TypeVar("Fact")
_DEEPEST, _OF_A_UNION = 14, 3


@dataclass
class Guesses:
    """About one function at one tuple of types, which is inferred again if one is too narrow."""

    # The type that the objects at a path must have from the start, to hold all that they are given.
    grown: dict[Site, dict[tuple[Path, object], Type]] = field(default_factory=dict)
    # The variables that a loop changes, and their types at the top of a round.
    carried: dict[object, dict[str, Type]] = field(default_factory=dict)
    # A number for each call that is inlined.
    scopes: dict[object, int] = field(default_factory=dict)
    is_stale: bool = False


@dataclass
class Decisions:
    """About the whole program. The pass on ownership makes the first two."""

    # The expressions whose objects go into a table, with the paths to those objects.
    shared: dict[ast.AST, set[Path]] = field(default_factory=dict)
    # The classes whose every instance does.
    shared_classes: set[Type] = field(default_factory=set)
    # The loops that find each item when its round begins, since their body may change the items.
    stepwise: set[ast.AST] = field(default_factory=set)
    # The variables that change while a function that reads them is alive, by outermost function.
    cells: set[tuple[object, str]] = field(default_factory=set)
    # The type at which a field is read, where it may be given one of NumPy's scalars.
    fields: dict[tuple[Type, int], Type] = field(default_factory=dict)
    pools: dict[object, t.Pool] = field(default_factory=dict)
    tables: dict[t.Pool, Var] = field(default_factory=dict)
    # A computed power of two ints may be a float. Otherwise it is an int, or unknown.
    has_negative_powers: bool = False
    # The pools whose objects are changed, and those whose objects are told apart.
    changed: set[t.Pool] = field(default_factory=set)
    identified: set[t.Pool] = field(default_factory=set)
    # The classes of the instances inside which something is changed.
    changed_inside: set[Type] = field(default_factory=set)
    # The parameters of entries whose arguments are changed.
    changed_arguments: set[ast.AST] = field(default_factory=set)
    # The fields that keep their annotated type. Any other widens to hold what it is given.
    declared: set[tuple[t.Record, str]] = field(default_factory=set)
    # The places that may hold one object, in the values that come from outside.
    aliased: set[frozenset[Slot]] = field(default_factory=set)
    # The classes of what is stored under each key that is written out, in any dict. A dict has one
    # type for all its values, unless that nests: then reading such a key gives only these.
    entries: dict[str, set[object]] = field(default_factory=dict)
    by_key: Literal["off", "next round", "on"] = "off"
    # A rule's `ctx`, with other types for its fields.
    contexts: dict[tuple[t.Record, tuple[Type, ...]], t.Record] = field(default_factory=dict)
    # How deep the types of the data go.
    data_depth: int = 0
    is_stale: bool = False

    def nests(self, type_: Type) -> bool:
        """Whether it is deeper than any that is written, so that inference would not end."""
        return _depth(type_) > max(_DEEPEST, self.data_depth + _OF_A_UNION)

    def admit(self, record: t.Record, name: str, type_: Type) -> None:
        self.data_depth = max(self.data_depth, _depth(type_))
        self.widen(record, name, type_)

    def learn(self, facts: set[Fact], more: Iterable[Fact]) -> None:
        known = len(facts)
        facts.update(more)
        self.is_stale |= len(facts) > known

    def make_room(self, reference: t.Ref, content: Type) -> None:
        pool = reference.pool.root
        if self.nests(wider := join(pool.content, content)):
            if self.tries_by_key():
                return
            wider = self._flat(t.with_parts(wider, tuple(map(self._in_tables, t.parts(wider)))))
        self.is_stale |= wider != pool.content
        pool.content = wider

    def pooled(self, reference: t.Ref, other: Type) -> t.Ref:
        """From now on, objects of the other type are in this reference's table."""
        if isinstance(other, t.Ref) and other != reference:
            gone = other.pool.root
            gone.merged_into, self.is_stale, other = reference.pool.root, True, gone.content
        self.make_room(reference, getattr(other, "content", other))
        return reference

    def widen(self, record: t.Record, name: str, type_: Type) -> None:
        if t.REFUSED in t.within(type_):
            return
        held = record.fields.get(name)
        if self.nests(wider := join(held or t.NEVER, self._without_circle(record, type_))):
            wider = (held or t.NEVER) if self.tries_by_key() else self._flat(self._in_tables(wider))
        self.is_stale |= wider != held
        record.fields[name] = wider

    def tries_by_key(self) -> bool:
        """The first remedy for a type that nests. It takes effect in the next round."""
        if self.entries and self.by_key != "on":
            self.by_key, self.is_stale = "next round", True
        return self.by_key == "next round"

    def _in_tables(self, type_: Type) -> Type:
        """The second: such containers hold their own kind, as a trie does."""
        if isinstance(type_, t.Optional | t.Union):
            return join_all(map(self._in_tables, members(type_)))
        if isinstance(type_, t.Container) and type_.is_mutable:
            empty = t.with_parts(type_, (t.NEVER,) * len(type_.parts))
            return self.reference(family(type_), empty)
        return t.with_parts(type_, tuple(map(self._in_tables, t.parts(type_))))

    def _flat(self, type_: Type) -> Type:
        if self.nests(type_):
            raise mistyped("the type of this keeps growing", "keep each attribute to one type")
        return type_

    def declare(self, record: t.Record, name: str, type_: Type, is_kept: bool) -> None:
        """Nothing that was inferred can have relied on a class that is only now read."""
        record.fields[name] = self._without_circle(record, type_)
        self.declared |= {(record, name)} if is_kept else set()

    def recursion(self, alias: object, type_: Type) -> Type:
        """The containers that hold their own kind go into tables."""
        kept = [one for one in members(type_) if ITSELF not in t.within(one)]
        inner = [one for one in members(type_) if one not in kept and one != ITSELF]
        references = [self.reference((alias, n), one) for n, one in enumerate(inner)]
        whole = join_all([*kept, *references])

        def closed(one: Type) -> Type:
            if isinstance(one, t.Optional | t.Union):
                return join_all(map(closed, members(one)))
            return whole if one == ITSELF else t.with_parts(one, tuple(map(closed, t.parts(one))))

        for reference in references:
            reference.pool.root.content = closed(reference.content)
        return whole

    def _without_circle(self, record: t.Record, type_: Type) -> Type:
        """A class cannot hold its own kind as a value, so that goes into a table."""
        if isinstance(type_, t.Record):
            return self.reference(type_, type_) if record in t.within(type_) else type_
        parts = tuple(self._without_circle(record, part) for part in t.parts(type_))
        return type_ if parts == t.parts(type_) else t.with_parts(type_, parts)

    def reference(self, key: object, content: Type) -> t.Ref:
        return t.Ref(self.pools.setdefault(key, t.Pool(len(self.pools), content)))

    def dice(self) -> Var:
        pool = self.reference(t.DICE, t.DICE).pool
        return self.tables.setdefault(pool, Var(t.Table(pool), "dice"))

    def table(self, reference: t.Ref) -> Var:
        """A variable that every function may use, until write-back passes it around."""
        pool = reference.pool.root
        return self.tables.setdefault(pool, Var(t.Table(pool), "store"))


def _depth(type_: Type) -> int:
    parts = () if isinstance(type_, t.Record) else t.parts(type_)
    return (_OF_A_UNION if isinstance(type_, t.Union) else 1) + max(map(_depth, parts), default=0)
