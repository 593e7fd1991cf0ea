"""The pass `order`: refuses a result that could depend on the order in which CPython keeps a set.

Lean goes through a set in sorted order, which is one of those that Python may take. So each list
that comes from a set is marked, and may only meet operations that would give the same for any
order.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ..._errors import Problem
from ..ir import terms as ir
from ..ir.flows import flows
from ..ir.paths import ITEM, Path, leads_to
from ..ir.primitive import variables
from ..ir.runtime import tables
from ..ir.terms import Definition, Term, Var
from ..refusals import order_dependent
from .loops import are_alike, escapes

# Where a value has lists in no defined order.
Marks = frozenset[Path]
_NONE: Marks = frozenset()


class Order:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._results: dict[tuple[Definition, tuple[Marks, ...]], Marks] = {}

    def refuse(self, what: str, at: ir.Spot | None) -> None:
        refusal = order_dependent(what)
        place = at and at[0].place(at[1])
        self.problems.append(Problem(refusal.cause, place, refusal.hint, refusal.code))

    def result(self, definition: Definition, given: tuple[Marks, ...], at: ir.Spot | None) -> Marks:
        key = (definition, given)
        if key not in self._results:
            self._results[key], known = _NONE, len(self._results) + 1
            while True:
                walk = _Walk(self, dict(zip(definition.parameters, given, strict=True)), at)
                walk.parameters[definition.exit] = (result := Var(definition.result),)
                walk.term(definition.body)
                if walk.of(result) == self._results[key]:
                    break
                self._results[key] = walk.of(result)
                for stale in list(self._results)[known:]:
                    del self._results[stale]
        return self._results[key]


class _Walk:
    def __init__(self, order: Order, marks: dict[Var, Marks], caller: ir.Spot | None) -> None:
        self._order, self._marks, self._caller = order, marks, caller
        self.parameters: dict[Var, tuple[Var, ...]] = {}

    def _place(self, term: Term) -> ir.Spot | None:
        return term.at if term.at and term.at[0].shown_path else self._caller

    def _mark(self, variables: tuple[Var, ...], values: tuple[Term, ...]) -> None:
        for variable, marks in zip(variables, list(map(self.of, values)), strict=True):
            self._marks[variable] = self.of(variable) | marks

    def term(self, term: Term) -> None:
        match term:
            case ir.Let():
                self._mark((term.variable,), (term.value,))
            case ir.If():
                self.of(term.condition)
            case ir.Match():
                self.of(term.subject)
                for payload in ir.bound_by(term):
                    self._mark((payload,), (term.subject,))
            case ir.Loop():
                self._loop(term)
                return
            case ir.Join():
                self.parameters[term.label] = term.parameters
            case ir.Jump():
                self._mark(self.parameters[term.label], term.arguments)
        for inner in ir.continuations(term):
            self.term(inner)

    def of(self, term: Term) -> Marks:
        if isinstance(term, Var):
            return self._marks.get(term, _NONE)
        given = tuple(map(self.of, ir.children(term)))
        if isinstance(term, ir.Call):
            return self._order.result(term.definition, given, self._place(term))
        if isinstance(term, ir.Match):
            return _NONE.union(*given)
        found = {
            target + path[len(source) :]
            for target, position, source in flows(term)
            for path in given[position]
            if leads_to(source, path)
        }
        if isinstance(term, ir.Apply):
            found |= self._applied(term, given)
        return frozenset(found)

    def _applied(self, term: ir.Apply, given: tuple[Marks, ...]) -> set[Path]:
        primitive = term.primitive
        is_marked = primitive is tables.UNORDERED
        for shape, marks in zip(primitive.parameters, given, strict=True):
            carried = [path for name, path in variables(shape) if name not in primitive.compared]
            for mark in (one for one in marks if not any(leads_to(path, one) for path in carried)):
                if mark or primitive.order == "shows":
                    self._order.refuse("this", self._place(term))
                is_marked |= not mark and primitive.order == "keeps"
        return {()} if is_marked else set()

    def _loop(self, loop: ir.Loop) -> None:
        self.parameters |= {loop.again: loop.state, loop.label: loop.parameters}
        self._mark(loop.state, loop.initial)
        if loop.items and loop.item:
            marks = self.of(loop.items)
            self._marks[loop.item] = frozenset(path[1:] for path in marks if path[:1] == (ITEM,))
            if () in marks:
                loop.is_unordered = True
                self._commutes(loop)
        while True:
            before = list(map(self.of, loop.state))
            self.term(loop.body)
            if before == list(map(self.of, loop.state)):
                break
        self._mark(loop.parameters, loop.state)
        self.term(loop.rest)

    def _commutes(self, loop: ir.Loop) -> None:
        try:
            ways = _Rounds(loop).ways
        except _Shows as shown:
            self._order.refuse(shown.what, self._place(shown.term if shown.term.at else loop))
            return
        for variable in (variable for variable, way in ways.items() if way == "append"):
            self._marks[variable] = self.of(variable) | {()}


@dataclass
class _Shows(Exception):
    what: str
    term: Term


class _Rounds:
    """The rounds of a loop can run in any order if none reads what another writes.

    Each variable of the state may only be added to, in one way that commutes, or set to one
    constant.
    """

    def __init__(self, loop: ir.Loop) -> None:
        self._loop = loop
        self.ways: dict[Var, str] = {}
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
            is_decided = len(exits) == 1 and are_alike(jumps) and not self.ways
            if not is_decided or (loop.state and ir.fails(loop.body)):
                raise _Shows("which item ends this loop", loop)

    def _note(self, variable: Var, way: str, term: Term) -> None:
        if self.ways.setdefault(variable, way) != way:
            raise _Shows(f"the value of `{variable.name}`" if variable.name else "this", term)

    def _stage(self, term: Term) -> Var | None:
        """The variable of the state that the term is a later stage of."""
        if isinstance(term, Var):
            return self._stages.get(term)
        stages = list(map(self._stage, ir.children(term)))
        if not any(stages):
            return None
        primitive, (first, *others) = getattr(term, "primitive", None), stages
        is_symmetric = primitive and primitive.lean in ("+", "*", "Py.min", "Py.max")
        first, others = (others[0], [first]) if is_symmetric and not first else (first, others)
        if (
            primitive is None
            or first is None
            or any(others)
            or not (primitive.commutes or _is_alias(term))
        ):
            raise _Shows("what this loop computes", self._loop)
        if primitive.commutes:
            self._note(first, primitive.commutes, term)
        return first

    def _independent(self, *terms: Term) -> None:
        if any(map(self._stage, terms)):
            raise _Shows("what this loop computes", self._loop)

    def _arrive(self, parameter: Var, stage: Var | None) -> None:
        """All that is handed to a parameter is a stage of one variable, or else none of it is."""
        given = self._given.get(parameter, [])
        stage = stage or next(filter(None, map(self._stage, given)), None)
        if stage is None:
            return
        self._stages[parameter] = stage
        for value in (value for value in given if self._stage(value) is not stage):
            if not isinstance(value, ir.Const):
                raise _Shows("what this loop computes", self._loop)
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
                raise _Shows("what this loop computes", self._loop)
        self._term(join.rest)


def _is_alias(term: Term) -> bool:
    return isinstance(term, ir.Apply) and term.primitive.signature == "a → a"


def _carried(join: ir.Join) -> Iterator[Var]:
    yield from getattr(join, "state", ())
    yield from join.parameters
