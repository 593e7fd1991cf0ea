"""The branches of `step`, and of what it calls, that no recording takes, and how to take them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from .._runner.crashes import source_place
from .._runner.timer import Overrun
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Dice, bare, opened
from .._vocabulary.outcomes import Outcome
from .findings import Branch, Branches
from .machine import Fault, Machine, Run, Step
from .options import patience
from .plain_runs import spelled
from .probes import Probes, probed
from .shrinker import shortened
from .walks import Walked

Way = tuple[int, bool]

_STEPS_TO_SHRINK = 3000
_MOST_SHRUNK = 12


def untried_branches(machine: Machine, walked: Walked) -> Branches:
    with probed(machine.model) as probes:
        recorded = {way for step in walked.recorded for way in _ways(machine, probes, step)}
        found: dict[Way, Step] = {}
        for step in sorted(walked.steps, key=lambda step: step.before.k):
            for way in _ways(machine, probes, step) - recorded:
                found.setdefault(way, step)
        decisions = probes.decisions
        entered = {(decisions[n].path, decisions[n].function) for n, _ in (*recorded, *found)}
        ways = [
            ((number, truth), decision, words)
            for number, decision in sorted(enumerate(decisions), key=lambda pair: pair[1])
            if (decision.path, decision.function) in entered
            for truth, words in zip((True, False), decision.ways, strict=False)
        ]
        untried: list[Branch] = []
        for way, decision, words in (each for each in ways if each[0] not in recorded):
            run = found[way].run() if way in found else None
            if run and len(untried) < _MOST_SHRUNK:
                run = shortened(run, partial(_taking, machine, probes, way), _STEPS_TO_SHRINK)
            place = source_place(decision.path, decision.line)
            played = run and spelled(run, machine.model)
            untried.append(Branch.of(place, condition=words, run=played))
    return Branches(len(ways), tuple(untried))


def _ways(machine: Machine, probes: Probes, step: Step) -> set[Way]:
    probes.begin()
    if step.action != RESET:
        with suppress(Fault):
            machine.call("step", step.before.level, step.before.world, step.move)
    return probes.taken


def _taking(machine: Machine, probes: Probes, way: Way, run: Run) -> Run | None:
    with suppress(Fault, Overrun), patience():
        for count in _played(machine, probes, run):
            if way in probes.taken:
                return Run(run.level, run.actions[:count], run.origin)
    return None


def _played(machine: Machine, probes: Probes, run: Run) -> Iterator[int]:
    """After each call of `step`, how many actions are played. The probes hold that call alone."""
    choices, moves = opened(run.actions)
    state = machine.recorded(run.origin) if run.origin else machine.first(run.level, Dice(choices))
    world = state.world
    for count, move in enumerate(moves, start=1 + len(run.actions) - len(moves)):
        if bare(move) == RESET:
            world = machine.take(replace(state, world=world), move).after.world  # type: ignore[union-attr]
            continue
        probes.begin()
        world = machine.call("step", run.level, world, move)
        yield count
        if isinstance(world, Outcome):
            return
