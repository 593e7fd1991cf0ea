"""Whether the rounds of a loop over a set can run in any order."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ... import _types as t
from ..ir import terms as ir
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Term, Var
from .loops import are_alike, escapes

_READS = (tables.LOOKUP, tables.HAS_KEY, tables.DICT_GET, tables.DICT_FIND, tables.DICT_GET_OR)
_WRITES = (tables.DICT_SET, tables.DICT_DEFAULT, tables.DICT_DISCARD)
Positions = tuple[int, ...]


@dataclass
class Shows(Exception):
    what: str
    term: Term


class Rounds:
    """The rounds of a loop can run in any order if none reads what another writes.

    Each variable of the state may only be added to, in one way that commutes, or set to one
    constant. The same goes for each entry of a dict, unless every round has a key of its own.

    Without `has_ties` the items are pairs, of which those with one key come in a defined order.
    """

    def __init__(self, loop: ir.Loop, *, has_ties: bool) -> None:
        self._loop, self._values = loop, _Values(loop, has_ties=has_ties)
        self.ways: dict[Var, str] = {}
        # The dicts whose entries are added to, with what a missing entry counts as.
        self.missing: dict[Var, str] = {}
        # For each list that grows, the ways in which its new items avoid ties. None is no way.
        self.untied: dict[Var, set[str | None]] = {}
        # The variables that are some stage of a variable of the state, with that variable.
        self._stages: dict[Var, Var] = {variable: variable for variable in loop.state}
        self._given: dict[Var, list[Term]] = {}
        self._parameters = {loop.again: loop.state}
        self._term(loop.body)
        for variable in loop.state:
            self._arrive(variable, variable)
        exits = escapes(loop.body)
        exits.pop(loop.again, None)
        for jumps in exits.values():
            # Whichever item ends the loop, the same must follow, and no round may have left a
            # trace.
            is_decided = len(exits) == 1 and are_alike(jumps) and not (self.ways or self.missing)
            if not is_decided or (loop.state and ir.fails(loop.body)):
                raise Shows("which item ends this loop", loop)

    def _note(self, variable: Var, way: str, term: Term) -> None:
        if self.ways.setdefault(variable, way) != way:
            raise Shows(f"the value of `{variable.name}`" if variable.name else "this", term)

    def _stage(self, term: Term) -> Var | None:
        """The variable of the state that the term is a later stage of."""
        if isinstance(term, Var):
            return self._stages.get(term)
        stages = list(map(self._stage, ir.children(term)))
        if not any(stages):
            return None
        primitive, (first, *others) = getattr(term, "primitive", None), stages
        if first and isinstance(term, ir.Apply) and isinstance(first.type, t.Dict):
            if primitive in (*_READS, *_WRITES) and not others[0]:
                return self._at_a_key(first, term, any(others))
            if primitive is logic.GET_OR:
                self._note_missing(first, self._values.steady(term.arguments[1]))
                return first
        is_symmetric = primitive and primitive.lean in ("+", "*", "Py.min", "Py.max")
        first, others = (others[0], [first]) if is_symmetric and not first else (first, others)
        if (
            primitive is None
            or first is None
            or any(others)
            or not (primitive.commutes or _is_alias(term))
        ):
            raise Shows("what this loop computes", self._loop)
        if primitive.commutes:
            self._note(first, primitive.commutes, term)
        if primitive.commutes == "append":
            self.untied.setdefault(first, set()).add(self._untying(term))
        return first

    def _untying(self, step: Term) -> str | None:
        entry = self._values.plain(ir.children(step)[1])
        is_pair = isinstance(entry.type, t.Tuple) and len(ir.children(entry)) == 2
        if not (ir.is_of(step, lists.PUSH) and isinstance(entry, ir.Build) and is_pair):
            return None
        return self._values.own_key(entry.items[0]) or self._values.steady(entry.items[1])

    def _note_missing(self, table: Var, default: str | None) -> None:
        if default is None or self.missing.setdefault(table, default) != default:
            raise Shows("what this loop computes", self._loop)

    def _at_a_key(self, table: Var, step: ir.Apply, stores_a_stage: bool) -> Var | None:
        """An entry that several rounds may meet counts as a stage of its dict."""
        values, primitive, (whole, key, *rest) = self._values, step.primitive, step.arguments
        if whole.type != table.type:
            raise Shows("what this loop computes", self._loop)
        if not stores_a_stage and (way := values.own_key(key)):
            self._note(table, way, step)
            self._note_missing(table, "is up to its round")
            return table if primitive in _WRITES else None
        if primitive is tables.DICT_SET and not stores_a_stage and (way := values.steady(rest[0])):
            self._note(table, way, step)
            self._note_missing(table, "is never read")
        elif primitive is tables.DICT_GET:
            self._note_missing(table, "raises")
        elif primitive in (tables.DICT_DEFAULT, tables.DICT_FIND):
            self._note_missing(table, values.steady(rest[0]))
        elif primitive is not tables.LOOKUP and not (
            primitive is tables.DICT_SET and stores_a_stage and self._is_read_at(key, rest[0])
        ):
            raise Shows("what this loop computes", self._loop)
        return table

    def _is_read_at(self, key: Term, entry: Term) -> bool:
        """Whether this later stage of an entry began as the one at this key."""
        while isinstance(entry := self._values.plain(entry), ir.Apply):
            if entry.primitive in _READS:
                return self._values.number(entry.arguments[1]) == self._values.number(key)
            entry = next(filter(self._stage, entry.arguments))
        return False

    def _independent(self, *terms: Term) -> None:
        if any(map(self._stage, terms)):
            raise Shows("what this loop computes", self._loop)

    def _arrive(self, parameter: Var, stage: Var | None) -> None:
        """All that is handed to a parameter is a stage of one variable, or else none of it is."""
        given = self._given.get(parameter, [])
        stage = stage or next(filter(None, map(self._stage, given)), None)
        if stage is None:
            return
        self._stages[parameter] = stage
        for value in (value for value in given if self._stage(value) is not stage):
            if not isinstance(value, ir.Const):
                raise Shows("what this loop computes", self._loop)
            self._note(stage, f"becomes {value.value!r}", value)

    def _hand(self, parameters: tuple[Var, ...], values: tuple[Term, ...]) -> None:
        for parameter, value in zip(parameters, values, strict=True):
            self._given.setdefault(parameter, []).append(value)

    def _term(self, term: Term) -> None:
        match term:
            case ir.Let() if stage := self._stage(term.value):
                self._stages[term.variable] = stage
            case ir.If(condition=tested) | ir.Match(subject=tested):
                self._independent(tested)
            case ir.Join():
                self._join(term)
                return
            case ir.Jump() if term.label in self._parameters:
                self._hand(self._parameters[term.label], term.arguments)
        for inner in ir.continuations(term):
            self._term(inner)

    def _join(self, join: ir.Join) -> None:
        self._parameters[join.label] = join.parameters
        if isinstance(join, ir.Loop):
            self._independent(*filter(None, [join.items]))
            self._parameters[join.again] = join.state
            self._hand(join.state, join.initial)
            self._hand(join.parameters, join.state)
            for variable in join.state:
                self._arrive(variable, None)
        self._term(join.body)
        for variable in _carried(join):
            was_free = variable in getattr(join, "state", ()) and variable not in self._stages
            self._arrive(variable, self._stages.get(variable))
            if was_free and variable in self._stages:
                raise Shows("what this loop computes", self._loop)
        self._term(join.rest)


def _is_alias(term: Term) -> bool:
    return isinstance(term, ir.Apply) and term.primitive.signature == "a → a"


def _carried(join: ir.Join) -> Iterator[Var]:
    yield from getattr(join, "state", ())
    yield from join.parameters


class _Values:
    """What the variables of a round stand for."""

    def __init__(self, loop: ir.Loop, *, has_ties: bool) -> None:
        self._item, self._has_ties = loop.item, has_ties
        inside = list(ir.walk(loop.body))
        self._lets = {one.variable: one.value for one in inside if isinstance(one, ir.Let)}
        self._bound = {*ir.bound_by(loop), *(v for one in inside for v in ir.bound_by(one))}
        self._numbers: dict[tuple[object, ...], int] = {}
        self._known: dict[Term, int] = {}
        self._varying: set[int] = set()

    def plain(self, term: Term) -> Term:
        while True:
            if isinstance(term, Var) and term in self._lets:
                term = self._lets[term]
            elif _is_alias(term):
                term = ir.children(term)[0]
            else:
                return term

    def number(self, term: Term) -> int:
        """Terms with one number have one value."""
        if (term := self.plain(term)) not in self._known:
            parts = tuple(map(self.number, ir.children(term)))
            match term:
                case ir.Const():
                    head: Hashable = repr(term.value)
                case ir.Apply(_, head) | ir.Part(position=head) | ir.Build(member=head):
                    pass
                case _:
                    head = term
            key = (type(term), term.type, head, parts)
            number = self._known[term] = self._numbers.setdefault(key, len(self._numbers))
            if (
                (head is term and not isinstance(term, Var))
                or term in self._bound
                or self._varying.intersection(parts)
            ):
                self._varying.add(number)
        return self._known[term]

    def steady(self, term: Term) -> str | None:
        """A name for a value that is the same in every round."""
        number = self.number(term)
        return None if number in self._varying else f"always {number}"

    def own_key(self, key: Term) -> str | None:
        """A name for the way in which a key holds the item, if only one item gives each key."""
        held = dict(self._held(key, ()))

        def is_held(type_: t.Type, path: Positions) -> bool:
            parts = enumerate(type_.parts if isinstance(type_, t.Tuple | t.Record) else ())
            return path in held.values() or all(
                [is_held(p, (*path, n)) for n, p in parts] or [False]
            )

        assert self._item is not None
        whole = self._item.type
        is_entry = not self._has_ties and isinstance(whole, t.Tuple) and len(whole.parts) == 2
        is_own = is_held(whole, ()) or (is_entry and is_held(whole.parts[0], (0,)))
        return f"at {held}" if is_own else None

    def _held(self, key: Term, at: Positions) -> Iterator[tuple[Positions, Positions]]:
        key, path = self.plain(key), Positions()
        if isinstance(key, ir.Build) and isinstance(key.type, t.Tuple | t.Record):
            for position, part in enumerate(key.items):
                yield from self._held(part, (*at, position))
        while isinstance(key, ir.Part):
            path, key = (key.position, *path), self.plain(key.whole)
        if key is self._item:
            yield at, path
