"""The pass `write-back`: a change in place becomes a new value for each variable that shows it.

A function returns the arguments and tables that it changed after its result. A join point or a loop
takes the variables that change under it as further parameters.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ... import _types as t
from ..emitter.decisions import Decisions
from ..ir import terms as ir
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Definition, Term, Var
from ..ownership.analysis import Ownership, Update
from ..ownership.sharing import Loan

# The variable that has each one's value now.
Current = dict[Var, Var]


@dataclass
class _Target:
    threaded: list[Var]
    jumps: list[ir.Jump] = field(default_factory=list)


def write_back(ownership: Mapping[Definition, Ownership], decisions: Decisions) -> None:
    writers = [_Writer(definition, ownership, decisions) for definition in ownership]
    for writer in writers:
        writer.rewrite()


def _again(variable: Var) -> Var:
    return Var(variable.type, variable.name, collects=variable.collects)


class _Writer:
    def __init__(
        self,
        definition: Definition,
        ownership: Mapping[Definition, Ownership],
        decisions: Decisions,
    ) -> None:
        self._definition, self._ownership, self._decisions = definition, ownership, decisions
        self._updates, effect = ownership[definition].updates, ownership[definition].effect
        self._targets: dict[Var, _Target] = {}
        self._assigned: dict[Term, dict[Var, None]] = {}
        self._tables = {pool: decisions.table(t.Ref(pool)) for pool in effect.tables}
        self._dice = [table for pool, table in self._tables.items() if pool.content == t.DICE]
        self._handed_back = [
            definition.parameters[one] if isinstance(one, int) else self._tables[one]
            for one in effect.changed
        ] + self._dice * definition.may_draw
        self._keeps_result = definition.result != t.NONE or not self._handed_back
        results = [Var(definition.result)] * self._keeps_result
        definition.result = ir.pack([*results, *self._handed_back]).type

    def rewrite(self) -> None:
        definition = self._definition
        own = {table: _again(table) for table in self._tables.values()}
        body = self._term(definition.body, {one: one for one in definition.parameters} | own)
        for table, first in own.items():
            if not definition.is_closed or (definition.may_draw and table in self._dice):
                definition.parameters += (first,)
            else:
                body = ir.Let(t.NEVER, first, ir.Apply(first.type, tables.EMPTY_STORE, ()), body)
        definition.body = body

    def _value(self, term: Term, now: Current) -> Term:
        if isinstance(term, Var):
            return now.get(term, term)
        if isinstance(term, ir.Apply) and term.primitive in (logic.WITH_IDENTITY, lists.READ_FROM):
            term = replace(term, primitive=logic.ALIAS, arguments=term.arguments[:1])
        if isinstance(term, ir.Apply) and term.primitive is logic.STANDING_FOR:
            term = replace(term, primitive=logic.ALIAS, arguments=term.arguments[1:])
        term = ir.rebuilt(term, lambda part: self._value(part, now))
        return (
            _with_part(term.whole, term.position, term.value)
            if isinstance(term, ir.Update)
            else term
        )

    def _term(self, term: Term, now: Current) -> Term:
        match term:
            case ir.Let():
                return self._let(term, now)
            case ir.If():
                condition = self._value(term.condition, now)
                yes, no = self._term(term.yes, dict(now)), self._term(term.no, now)
                return replace(term, condition=condition, yes=yes, no=no)
            case ir.Match():
                arms = [
                    replace(arm, body=self._term(arm.body, now | _same(arm.payload)))
                    for arm in term.arms
                ]
                return replace(term, subject=self._value(term.subject, now), arms=arms)
            case ir.Loop():
                return self._loop(term, now)
            case ir.Join():
                return self._join(term, now)
            case ir.Jump(label=label) if label is self._definition.exit:
                values = [*term.arguments[: self._keeps_result], *self._handed_back]
                return replace(term, arguments=(ir.pack([self._value(v, now) for v in values]),))
            case ir.Jump(label=label):
                target = self._targets[label]
                given = (self._value(one, now) for one in [*term.arguments, *target.threaded])
                target.jumps.append(jump := replace(term, arguments=tuple(given)))
                return jump
        return self._value(term, now)

    def _let(self, let: ir.Let, now: Current) -> Term:
        updates, value = self._updates.get(let, []), self._value(let.value, now)
        is_change = isinstance(let, ir.Mutate)
        if is_change and not updates:
            return self._term(let.body, now)
        otherwise = let.otherwise and self._term(let.otherwise, dict(now))
        results = [] if is_change else [let.variable]
        steps: list[tuple[Var, Term]] = []
        if isinstance(value, ir.Call):
            callee = value.definition
            pools = () if callee.is_closed else self._ownership[callee].effect.tables
            value.arguments += tuple(now[self._decisions.table(t.Ref(pool))] for pool in pools)
            if updates and let.variable.type == t.NONE:
                steps, results = [(let.variable, ir.constant(None))], []
        now[let.variable] = now.get(let.variable, let.variable) if is_change else let.variable
        news = [_again(update.variable) for update in updates]
        for update, new in zip(updates, news, strict=True):
            steps += self._updated(update, new, now)
        body = self._term(let.body, now)
        for variable, step in reversed(steps):
            body = ir.Let(t.NEVER, variable, step, body, at=let.at)
        whole, body = ir.unpacking([*results, *news], body)
        value = replace(value, type=whole.type) if isinstance(value, ir.Call) else value
        return ir.Let(t.NEVER, whole, value, body, otherwise, at=let.at)

    def _updated(self, update: Update, new: Var, now: Current) -> list[tuple[Var, Term]]:
        steps: list[tuple[Var, Term]] = []

        def assign(variable: Var, value: Term) -> None:
            now[variable] = _again(variable)
            steps.append((now[variable], value))

        now[update.variable] = new
        for variable, loan in update.written_back:
            assign(loan.parent, _put(loan, variable, now[loan.parent], now[variable]))
        for variable, loan in update.read_again:
            assign(variable, _get(loan, variable, now[loan.parent], now[variable]))
        return steps

    def _changes(self, term: Term) -> dict[Var, None]:
        if term not in self._assigned:
            found: dict[Var, None] = {}
            for update in self._updates.get(term, ()) if isinstance(term, ir.Let) else ():
                parents = (loan.parent for _, loan in update.written_back)
                others = (variable for variable, _ in update.read_again)
                found |= dict.fromkeys([update.variable, *parents, *others])
            for inner in ir.continuations(term):
                found |= self._changes(inner)
            self._assigned[term] = found
        return self._assigned[term]

    def _join(self, join: ir.Join, now: Current) -> Term:
        target = self._targets[join.label] = _Target(
            [v for v in self._changes(join.body) if v in now]
        )
        body, own = self._term(join.body, dict(now)), len(join.parameters)
        differing = [
            position
            for position, variable in enumerate(target.threaded, own)
            if any(jump.arguments[position] is not now[variable] for jump in target.jumps)
        ]
        for jump in target.jumps:
            jump.arguments = tuple(jump.arguments[n] for n in [*range(own), *differing])
        news = {v: _again(v) for v in (target.threaded[position - own] for position in differing)}
        if not target.jumps:
            return body
        rest = self._term(join.rest, now | news | _same(*join.parameters))
        return replace(join, parameters=(*join.parameters, *news.values()), body=body, rest=rest)

    def _loop(self, loop: ir.Loop, now: Current) -> Term:
        threaded = [variable for variable in self._changes(loop.body) if variable in now]
        self._targets[loop.label] = self._targets[loop.again] = _Target(threaded)
        inside, after = ({variable: _again(variable) for variable in threaded} for _ in range(2))
        return replace(
            loop,
            items=loop.items and self._value(loop.items, now),
            initial=tuple(self._value(one, now) for one in [*loop.initial, *threaded]),
            state=(*loop.state, *inside.values()),
            body=self._term(loop.body, now | inside | _same(loop.item, *loop.state)),
            parameters=(*loop.parameters, *after.values()),
            rest=self._term(loop.rest, now | after | _same(*loop.parameters)),
        )


def _same(*variables: Var | None) -> Current:
    return {variable: variable for variable in variables if variable}


def _with_part(whole: Term, position: int, value: Term) -> Term:
    parts = [ir.part(whole, n) for n in range(len(t.parts(whole.type)))]
    return ir.Build(whole.type, (*parts[:position], value, *parts[position + 1 :]))


def _member(loan: Loan, variable: Var) -> ir.Member | None:
    if isinstance(loan.reading, ir.Match):
        return next(arm.member for arm in loan.reading.arms if arm.payload is variable)
    return "some" if getattr(loan.reading, "primitive", None) is logic.UNWRAP else None


def _put(loan: Loan, variable: Var, whole: Term, part: Term) -> Term:
    """The parent, with the loan's new value in its place."""
    reading = loan.reading
    if member := _member(loan, variable):
        return ir.Build(whole.type, (part,), member)
    if isinstance(reading, ir.Part):
        return _with_part(whole, reading.position, part)
    assert isinstance(reading, ir.Apply)
    if lens := reading.primitive.lens:
        return ir.Apply(whole.type, lens.put, (whole, reading.arguments[1], part), at=reading.at)
    return ir.Apply(whole.type, logic.ALIAS, (part,))


def _get(loan: Loan, variable: Var, whole: Term, old: Term) -> Term:
    """The loan's value, read again from its parent."""
    reading = loan.reading
    if member := _member(loan, variable):
        if member == "some":
            return ir.Apply(old.type, logic.GET_OR, (whole, old))
        assert isinstance(reading, ir.Match)
        arms = [
            ir.Arm(
                arm.member, own := Var(arm.payload.type), own if arm.payload is variable else old
            )
            for arm in reading.arms
            if arm.payload
        ]
        return ir.Match(old.type, whole, arms, whole.type)
    if isinstance(reading, ir.Part):
        return ir.part(whole, reading.position)
    assert isinstance(reading, ir.Apply)
    if lens := reading.primitive.lens:
        return ir.Apply(old.type, lens.get, (whole, reading.arguments[1], old), at=reading.at)
    return ir.Apply(old.type, logic.ALIAS, (whole,))
