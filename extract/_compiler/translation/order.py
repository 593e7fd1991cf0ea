"""The pass `order`: refuses a result that could depend on the order in which CPython keeps a set.

Lean goes through a set in sorted order, which is one of those that Python may take. So each list
that comes from a set is marked, and may only meet operations that would give the same for any
order. A dict is such a list of pairs, so it can be looked up but not gone through.
"""

from ... import _types as t
from ..._errors import Problem
from ..ir import terms as ir
from ..ir.flows import flows
from ..ir.paths import ITEM, Path, leads_to
from ..ir.primitive import variables
from ..ir.runtime import lists, tables
from ..ir.terms import Definition, Term, Var
from ..refusals import order_dependent
from .rounds import Rounds, Shows

# Where a value has lists in no defined order.
Marks = frozenset[Path]
_NONE: Marks = frozenset()
# Not a part: it marks such a list if pairs with one key, too, may come in any order.
_TIED = "<tied>"
_KEEPING_PAIRS = (lists.COPY, lists.PUSH, lists.APPEND, tables.ITEMS)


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
                if mark == (_TIED,) and primitive is not tables.TO_DICT:
                    continue
                if mark or primitive.order == "shows":
                    self._order.refuse("this", self._place(term))
                is_marked |= not mark and primitive.order == "keeps"
        has_ties = primitive not in _KEEPING_PAIRS or any((_TIED,) in marks for marks in given)
        if is_marked and has_ties and not isinstance(term.type, t.Dict):
            return {(), (_TIED,)}
        return {()} if is_marked else set()

    def _loop(self, loop: ir.Loop) -> None:
        self.parameters |= {loop.again: loop.state, loop.label: loop.parameters}
        self._mark(loop.state, loop.initial)
        if loop.items and loop.item:
            marks = self.of(loop.items)
            self._marks[loop.item] = frozenset(path[1:] for path in marks if path[:1] == (ITEM,))
            if () in marks:
                loop.is_unordered = True
                self._commutes(loop, has_ties=(_TIED,) in marks)
        while True:
            before = list(map(self.of, loop.state))
            self.term(loop.body)
            if before == list(map(self.of, loop.state)):
                break
        self._mark(loop.parameters, loop.state)
        self.term(loop.rest)

    def _commutes(self, loop: ir.Loop, *, has_ties: bool) -> None:
        try:
            rounds = Rounds(loop, has_ties=has_ties)
        except Shows as shown:
            self._order.refuse(shown.what, self._place(shown.term if shown.term.at else loop))
            return
        for variable in {*rounds.ways, *rounds.missing}:
            ways, marks = rounds.untied.get(variable), set[Path]()
            if isinstance(variable.type, t.Dict):
                marks = {(), (ITEM, 1), (ITEM, 1, _TIED)} if ways else {()}
            elif ways:
                marks = {(), (_TIED,)} if None in ways or len(ways) > 1 else {()}
            self._marks[variable] = self.of(variable) | marks
