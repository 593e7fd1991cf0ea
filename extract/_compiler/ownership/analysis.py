"""Follows one definition: its summary, its conflicts, and what each write must update."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ... import _types as t
from ..ir import terms as ir
from ..ir.flows import flows
from ..ir.paths import ITEM, READS, leads_to, objects, reachable
from ..ir.runtime import lists, logic, tables
from ..ir.terms import Term, Var
from ..lattice import holds_mutable, is_object
from . import effects, outside
from .conflicts import NOT_AHEAD, READ_LATER, SEEN, TOLD_APART, Conflicts
from .effects import (
    FRESH,
    RESULT,
    STORED,
    Effect,
    Given,
    Lasting,
    Made,
    Operand,
    Origin,
    Step,
    Twin,
)
from .liveness import Liveness, Variables
from .sharing import Loan, Position, Sharing, Source, merged
from .transfer import transfer, twin


@dataclass
class Update:
    """A variable takes a new value. Its parents then get that, and other loans are read again."""

    variable: Var
    written_back: list[tuple[Var, Loan]]
    read_again: list[tuple[Var, Loan]]


@dataclass
class Ownership:
    effect: Effect = field(default_factory=Effect)
    # A `Mutate` with no update stores an object where it already is.
    updates: dict[ir.Let, list[Update]] = field(default_factory=dict)


class Analysis:
    def __init__(
        self,
        definition: ir.Definition,
        known: Mapping[ir.Definition, Ownership],
        conflicts: Conflicts,
    ) -> None:
        self._definition, self._known, self._conflicts = definition, known, conflicts
        self._live = Liveness(definition)
        self._found = Ownership()
        self._result = Var(definition.result)
        self._parameters: dict[Var, tuple[Var, ...]] = {definition.exit: (self._result,)}
        self._arrivals = defaultdict[Var, list[Sharing]](list)
        # The loop that each item, and each variable for remaining items, belongs to.
        self._loops: dict[Var, ir.Loop] = {}
        # A caller may read its arguments after the call.
        holding = [one for one in definition.parameters if holds_mutable(one.type)]
        self._kept = frozenset(() if definition.is_closed else holding)

    def run(self) -> Ownership:
        definition, state = self._definition, Sharing()
        for number, parameter in enumerate(definition.parameters):
            for path in objects(parameter.type):
                state.note(
                    (parameter, path), [FRESH if definition.is_closed else Given(number, path)]
                )
        self._follow(definition.body, state)
        if arrivals := self._arrivals[definition.exit]:
            self._summarise(merged(arrivals))
        effect = self._found.effect
        effect.tables.sort(key=lambda pool: pool.number)
        order: list[Operand] = [*range(len(definition.parameters)), *effect.tables]
        effect.changed = [one for one in order if one in effect.changed]
        return self._found

    def _operand(self, root: Var) -> Operand | None:
        """What the caller knows a root as."""
        if root is self._result:
            return RESULT
        if self._definition.is_closed:
            return None
        if isinstance(root.type, t.Table):
            return root.type.pool
        return self._definition.parameters.index(root) if root in self._kept else None

    def _summarise(self, state: Sharing) -> None:
        effect = self._found.effect
        for (root, path), origins in state.origins.items():
            operand = self._operand(root)
            if operand is not None and origins != {Given(operand, path)}:
                kept = state.origins_of((root, path))
                if self._definition.is_closed:
                    kept = frozenset(one for one in kept if not isinstance(one, Given))
                effect.origins[operand, path] = kept
        for (root, path), partners in state.pairs.items():
            for other, inner in partners:
                first, second = self._operand(root), self._operand(other)
                if first is not None and second is not None:
                    effect.pairs.add(((first, path), (second, inner)))

    def _follow(self, term: Term, state: Sharing) -> None:
        while isinstance(term, ir.Let):
            if term.otherwise:
                self._follow(term.otherwise, state.copy())
            self._let(term, state)
            term = term.body
        match term:
            case ir.If():
                self._follow(term.yes, state.copy())
                self._follow(term.no, state)
            case ir.Match(subject=subject):
                for arm in term.arms:
                    inside = state.copy()
                    if arm.payload and isinstance(subject, Var) and holds_mutable(arm.payload.type):
                        inside.loans[arm.payload] = Loan(subject, (), term)
                    self._follow(arm.body, inside)
            case ir.Join():
                self._parameters[term.label] = term.parameters
                if isinstance(term, ir.Loop):
                    self._loop(term, state)
                else:
                    self._follow(term.body, state)
                if arrivals := self._arrivals.pop(term.label, None):
                    self._follow(term.rest, merged(arrivals))
            case ir.Jump():
                self._jump(term.label, term.arguments, state)

    def _jump(self, label: Var, arguments: tuple[Term, ...], state: Sharing) -> None:
        parameters = self._parameters[label]
        moved: list[tuple[Position, Source]] = [
            ((parameter, path), (state.position(argument, path), number))
            for number, (parameter, argument) in enumerate(zip(parameters, arguments, strict=True))
            if isinstance(argument, Var)
            for path in objects(parameter.type)
        ]
        state.assign(moved, _positions(parameters))
        state.keep([*parameters, *self._live.at[label], *self._kept])
        self._arrivals[label].append(state)

    def _loop(self, loop: ir.Loop, state: Sharing) -> None:
        self._parameters[loop.again] = loop.state
        if (remaining := self._live.remaining.get(loop)) and isinstance(loop.items, Var):
            rest = ir.Apply(remaining.type, lists.COPY, (loop.items,))
            transfer(effects.of_value(rest), {0: loop.items, RESULT: remaining}, state)
            self._loops[remaining] = loop
        self._jump(loop.again, loop.initial, state)
        top = self._arrivals.pop(loop.again)[0]
        while True:
            inside = top.copy()
            if remaining and loop.item:
                # Each round takes another item, so two are one only where the list held one twice.
                self._loops[item := loop.item] = loop
                taken = [((item, p), ((remaining, (ITEM, *p)), 0)) for p in objects(item.type)]
                inside.assign(list(taken), is_move=True)
            self._follow(loop.body, inside)
            if (wider := merged([top, *self._arrivals.pop(loop.again, ())])) == top:
                break
            top = wider
        if loop.items:
            self._jump(loop.label, loop.state, top)

    def _let(self, let: ir.Let, state: Sharing) -> None:
        variable, value = let.variable, let.value
        is_rearranged = isinstance(let, ir.Mutate) and not isinstance(value, ir.Apply | ir.Update)
        operands = [variable] if is_rearranged else ir.children(value)
        named: dict[Operand, Var] = {n: x for n, x in enumerate(operands) if isinstance(x, Var)}
        for one in named.values():
            if isinstance(one.type, t.Table):
                self._need(one.type.pool)
        if isinstance(value, ir.Apply):
            self._look_at(value, named, state)
        if isinstance(let, ir.Mutate):
            self._mutate(let, named, state)
        elif isinstance(value, ir.Call):
            self._call(let, value, named | {RESULT: variable}, state)
        elif not holds_mutable(variable.type):
            return
        elif 0 in named and _is_loan(value) and holds_mutable(named[0].type):
            path = next(source for _, position, source in flows(value) if position == 0)
            state.loans[variable] = Loan(named[0], path, value)
        else:
            transfer(effects.of_value(value), named | {RESULT: variable}, state)
        primitive = getattr(value, "primitive", None)
        for path in objects(variable.type) if not isinstance(let, ir.Mutate) else ():
            origins = state.origins.get(position := state.position(variable, path), frozenset())
            if primitive in (logic.LASTING, logic.BORROWED):
                state.outlive(position, is_argument=primitive is logic.BORROWED)
            elif variable.site and FRESH in origins:
                state.origins[position] = origins - {FRESH} | {Made(variable.site[1], path)}

    def _look_at(self, applied: ir.Apply, named: dict[Operand, Var], state: Sharing) -> None:
        if applied.primitive in (logic.RECEIVED, logic.KEPT):
            outside.cross(applied, state, self._conflicts.decisions)
        for number, path, type_ in effects.told_apart(applied):
            if isinstance(type_, t.Ref):
                self._conflicts.decisions.identified.add(type_.pool)
            elif origins := state.origins_of(state.position(named[number], path)):
                self._conflicts.share(origins, self._found.effect, applied.at)
                self._conflicts.refuse(applied.at, *TOLD_APART)
            elif applied.primitive is logic.IDENTIFIED:
                # Its type allows an object here, though no expression puts one there.
                self._conflicts.classes.update([type_] * isinstance(type_, t.Record))
                self._conflicts.refuse(applied.at, *TOLD_APART)

    def _need(self, pool: t.Pool) -> None:
        if pool not in self._found.effect.tables:
            self._found.effect.tables.append(pool)

    def _mutate(self, change: ir.Mutate, named: dict[Operand, Var], state: Sharing) -> None:
        effect, value = effects.of_change(change), change.value
        if _is_stored_back(change, state):
            self._found.updates[change] = []
            return
        if getattr(value, "primitive", None) is tables.ALLOCATE:
            if 1 in named and is_object(named[1].type):
                self._move(named[1], self._live.after[change], change.at, state)
            effect.writes.clear()
            effect.origins.pop((0, (ITEM,)), None)
        self._change(change, effect, named, [], state)

    def _call(self, let: ir.Let, call: ir.Call, named: dict[Operand, Var], state: Sharing) -> None:
        effect = self._known[call.definition].effect
        for pool in effect.tables if not call.definition.is_closed else ():
            self._need(pool)
            named[pool] = self._conflicts.decisions.table(t.Ref(pool))
        for given, at in effect.shared.items():
            origins = state.origins_of(state.position(named[given.operand], given.path))
            self._conflicts.share(origins, self._found.effect, at)
        if call.ahead and any(isinstance(written, Given) for written, _ in effect.writes):
            self._conflicts.refuse(let.at, *NOT_AHEAD)
        self._change(let, effect, named, [key for key in named if key != RESULT], state)
        for key, operand in named.items() if call.ahead else ():
            read = [
                state.position(operand, path) for path in objects(operand.type) if key != RESULT
            ]
            state.assign([((let.variable, (READS,)), (position, key)) for position in read])

    def _change(
        self,
        let: ir.Let,
        effect: Effect,
        named: dict[Operand, Var],
        held: list[Operand],
        state: Sharing,
    ) -> None:
        """`held` are the operands that are in use all the while."""
        live, written = self._live.after[let], []
        for (target, step), where in effect.writes.items():
            at = where if where and where[0].shown_path else let.at
            given = target.of if isinstance(target, Twin) else target
            assert isinstance(given, Given)
            variable = named[given.operand]
            position = state.position(variable, given.path)
            if isinstance(target, Twin):
                self._write_copy(variable, position, step, at, state)
                continue
            others = [named[key] for key in held if key != given.operand]
            own = [variable] if given.path else []
            self._write(position, step, at, others, live.union(others, own) - _new(let), state)
            written.append((position, step))
        changed = [named[operand] for operand in effect.changed]
        operands = [variable for key, variable in named.items() if key != RESULT]
        self._end_loans(written, live.union(operands), getattr(let, "taken", None), state)
        self._found.updates[let] = [
            self._update(variable, written, live, changed, state) for variable in changed
        ]
        transfer(effect, named, state)

    def _record(self, origin: Origin, step: Step, at: ir.Spot | None) -> None:
        source = origin.of if isinstance(origin, Twin) else origin
        if isinstance(source, Given) and isinstance(origin, Given | Twin):
            if isinstance(source.operand, t.Pool):
                self._conflicts.decisions.learn(self._conflicts.decisions.changed, [source.operand])
            if not self._definition.is_closed:
                self._found.effect.writes.setdefault((origin, step), at)
        elif isinstance(origin, Made) and isinstance(origin.node, ast.arg):
            self._conflicts.decisions.changed_arguments.add(origin.node)
        elif isinstance(origin, Lasting):
            self._conflicts.refuse_lasting(origin, at)

    def _write(
        self,
        position: Position,
        step: Step,
        at: ir.Spot | None,
        others: list[Var],
        live: Variables,
        state: Sharing,
    ) -> None:
        for origin in state.origins_of(position):
            self._record(origin, step, at)
        around = (one for path, one in reachable(position[0].type) if leads_to(path, position[1]))
        self._conflicts.decisions.changed_inside.update(x for x in around if hasattr(x, "fields"))
        seen = [(other, position) for other in others if state.holds(other, position)]
        seen += [
            (holder, partner)
            for holder, partner in self._holders(state.partners(position), live, state)
            if not (step == STORED and partner[1] == (READS,) and self._notices_stores(holder))
        ]
        if not seen or any(isinstance(one, Lasting) for one in state.origins_of(position)):
            return
        loops = [self._loops.get(variable) for variable in [position[0], *(v for v, _ in seen)]]
        if not self._conflicts.try_stepwise(loop.site[1] for loop in loops if loop and loop.site):
            self._share(position, at, state, is_read_later=seen[0][1][1][-1:] == (READS,))

    def _holders(
        self, positions: frozenset[Position], live: Variables, state: Sharing
    ) -> Iterator[tuple[Var, Position]]:
        for position in positions:
            tabled = [position[0]] if isinstance(position[0].type, t.Table) else []
            for variable in live.union(self._kept, tabled):
                if state.holds(variable, position):
                    yield variable, position

    def _notices_stores(self, variable: Var) -> bool:
        loop = self._loops.get(variable)
        return bool(loop and loop.items and ir.made_by(loop.items) is tables.LIVE_KEYS)

    def _share(
        self, position: Position, at: ir.Spot | None, state: Sharing, *, is_read_later: bool = False
    ) -> None:
        self._conflicts.share(state.origins_of(position), self._found.effect, at)
        held = (one for path, one in reachable(position[0].type) if path == position[1])
        self._conflicts.classes.update(one for one in held if isinstance(one, t.Record))
        self._conflicts.refuse(at, *(READ_LATER if is_read_later else SEEN))

    def _write_copy(
        self, variable: Var, position: Position, step: Step, at: ir.Spot | None, state: Sharing
    ) -> None:
        """A deep copy of the variable changes at this position."""
        for origin in state.origins_of(position):
            self._record(twin(origin), step, at)
        partners = state.partners(position)
        if any(state.holds(variable, one) or isinstance(one[0].type, t.Table) for one in partners):
            self._share(position, at, state)

    def _move(self, variable: Var, live: Variables, at: ir.Spot | None, state: Sharing) -> None:
        """The object enters a table, so nothing else may have it as a value."""
        position = state.position(variable)
        origins = state.origins_of(position)
        is_held = any(self._holders(state.partners(position) | {position}, live, state))
        for origin in origins:
            if isinstance(origin, Twin) or (isinstance(origin, Lasting) and not origin.is_argument):
                self._record(origin, STORED, at)
        if is_held or any(isinstance(origin, Given | Lasting) for origin in origins):
            self._share(position, at, state)

    def _end_loans(
        self,
        written: list[tuple[Position, Step]],
        live: Variables,
        taken: Var | None,
        state: Sharing,
    ) -> None:
        needed = {one for variable in live for one in state.chain(variable)}
        ended = [
            variable
            for variable, loan in state.loans.items()
            if loan.path and variable in needed
            if any(
                state.position(loan.parent) == position
                and (isinstance(step, str) or step == loan.path)
                for position, step in written
            )
        ]
        latest_first = ended[::-1]
        for variable in sorted(latest_first, key=lambda variable: variable is taken):
            state.end_loan(variable, is_move=variable is taken)

    def _update(
        self,
        variable: Var,
        written: list[tuple[Position, Step]],
        live: Variables,
        changed: list[Var],
        state: Sharing,
    ) -> Update:
        chain = list(state.chain(variable))
        if (operand := self._operand(chain[-1])) is not None:
            self._found.effect.changed.append(operand)
        # An operand that is handed back after this one is written into its own parents.
        needed = {one for other in live.union(changed) for one in state.chain(other)}
        again = [
            (other, loan)
            for other, loan in state.loans.items()
            if other in needed and other not in chain
            if any(
                state.holds(other, position) and position[0] is chain[-1] for position, _ in written
            )
            and other not in changed
        ]
        return Update(variable, [(one, state.loans[one]) for one in chain[:-1]], again)


def _positions(variables: tuple[Var, ...]) -> set[Position]:
    return {(variable, path) for variable in variables for path in objects(variable.type)}


def _new(let: ir.Let) -> set[Var]:
    return set() if isinstance(let, ir.Mutate) else {let.variable}


def _is_loan(value: Term) -> bool:
    if isinstance(value, ir.Apply):
        return value.primitive in (logic.ALIAS, logic.UNWRAP) or value.primitive.lens is not None
    return isinstance(value, ir.Part)


def _is_stored_back(change: ir.Mutate, state: Sharing) -> bool:
    """Whether it puts a loan where that was read from, as `table[key] += items` does."""
    value = change.value
    stored = ir.children(value)[-1] if isinstance(value, ir.Apply | ir.Update) else None
    loan = state.loans.get(stored) if isinstance(stored, Var) else None
    if loan is None or loan.parent is not change.variable:
        return False
    if isinstance(value, ir.Update):
        return getattr(loan.reading, "position", None) == value.position
    is_store = getattr(value, "primitive", None) in (lists.SET, tables.DICT_SET)
    return is_store and ir.children(loan.reading)[1:2] == ir.children(value)[1:2]
