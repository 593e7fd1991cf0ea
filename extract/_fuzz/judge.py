"""Holding a run to the rules, the invariants and the declared ranges."""

from collections.abc import Iterator, Sequence

from .. import _types as t
from .._check.rules import Failure, apply_rule
from .._runner.crashes import Crash
from .._runner.model import Rule
from .._runner.timer import Overrun
from .._vocabulary.chance import opened
from .declared import Declared
from .invariants import Invariant
from .machine import Fault, Machine, Run, State, Step, Subject
from .options import patience
from .parts import is_in_range, parts_of

_RENDER, _ACTIONS = Subject("function", "render"), Subject("function", "actions")


class Judge:
    def __init__(self, machine: Machine, declared: Declared, invariants: Sequence[Invariant]):
        self.machine, self.invariants = machine, invariants
        self._ranged = [
            (name, type_)
            for name, type_ in (("world", declared.world), ("reading", declared.reading))
            if type_ and any(isinstance(inner, t.Bounded) for inner in t.within(type_))
            if name == "world" or machine.model.observe
        ]

    def verdicts(
        self, moment: State | Step, only: Subject | None = None
    ) -> Iterator[tuple[Subject, Failure | None]]:
        """Each check that applies to a run's first state or to a step, and how it fails."""
        if isinstance(moment, Step):
            for rule in self.machine.model.rules:
                if only in (None, subject := Subject("rule", rule.name)):
                    yield from _if_applied(subject, _rule_verdict(rule, moment))
        if (state := state_of(moment)) is None:
            return
        layout = self.machine.layouts[state.level]
        for invariant in self.invariants:
            if only in (None, subject := Subject("invariant", invariant.name)):
                yield from _if_applied(subject, invariant.verdict(layout, state))
        if only is None or only.kind == "range":
            yield from self._out_of_range(state)

    def draw(self, state: State) -> None:
        if self.machine.model.render:
            self.machine.call("render", state.level, state.world)

    def faults(self, run: Run, only: Subject | None = None) -> Iterator[tuple[Fault, Run]]:
        """Each fault, with as much of the run as leads to it."""
        moments, played = self.machine.play(run), len(run.actions) - len(opened(run.actions)[1]) - 1
        while True:
            found: list[Fault] = []
            try:
                with patience():
                    played += 1
                    if (moment := next(moments, None)) is None:
                        return
                    found += [Fault(s, f) for s, f in self.verdicts(moment, only) if f]
                    if (state := state_of(moment)) and only in (None, _RENDER):
                        self.draw(state)
                    if state and only in (None, _ACTIONS):
                        self.machine.suggestions(state)
            except Fault as fault:
                found.append(fault)
            except Overrun as error:
                found.append(timeout(error))
            for each in found:
                yield each, Run(run.level, run.actions[:played], run.origin)

    def _out_of_range(self, state: State) -> Iterator[tuple[Subject, Failure]]:
        for name, declared in self._ranged:
            for part in parts_of(getattr(state, name), declared):
                type_, value = part.held_type, part.value
                if isinstance(type_, t.Bounded) and not is_in_range(value, type_):
                    bounds = f"Between({type_.low}, {type_.high})"
                    cause = f"the {name}'s {part.field} is {value}, which is not {bounds}"
                    yield Subject("range", part.field), Failure(cause, ())


def state_of(moment: State | Step) -> State | None:
    return moment.after if isinstance(moment, Step) else moment


def timeout(error: Overrun) -> Fault:
    cause = f"{error.culprit or 'a step'} {error}; --timeout allows more"
    return Fault(Subject("timeout", "the model"), Failure(cause, Crash.of(error).trace))


def _if_applied(
    subject: Subject, result: str | Failure | None
) -> Iterator[tuple[Subject, Failure | None]]:
    if not isinstance(result, str):
        yield subject, result


def _rule_verdict(rule: Rule, step: Step) -> str | Failure | None:
    result = apply_rule(rule, step.w, step.action, step.nw, step.ctx)
    # `step` gives no world where the game ends, though a recording may have a reading there.
    if step.nw is None and isinstance(result, Failure) and "'NoneType'" in result.cause:
        return "no reading after"
    return result
