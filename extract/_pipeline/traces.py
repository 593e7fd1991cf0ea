"""The runs that each command finds, written as ITF traces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from .._claims.results import ClaimResult
from .._errors import refused
from .._fuzz.findings import Counterexample
from .._fuzz.machine import Machine, Run
from .._fuzz.plain_runs import run_of
from .._fuzz.simulation import Simulator
from .._fuzz.traces import write_traces
from .._fuzz.worded_runs import worded_run
from .._runner.crashes import prints_aside
from .._runner.project import Project
from .._solve.answers import Solution


def of_walks(
    project: Project, folder: Path, levels: Sequence[int], runs: int, steps: int, seed: int
) -> list[Path]:
    """The levels take turns."""
    simulator = Simulator(project, seed)
    if missing := sorted(set(levels) - simulator.layouts.keys()):
        hint = f"the levels are {', '.join(map(str, simulator.layouts))}"
        raise refused(f"there is no level {missing[0]}", hint=hint, code="no-level")
    levels, digits = levels or sorted(simulator.layouts), len(str(runs - 1))
    with prints_aside():
        walks = {
            f"{n:0{digits}}": simulator.walk(levels[n % len(levels)], steps) for n in range(runs)
        }
    return write_traces(project, walks, folder, "walk")


def of_counterexamples(
    project: Project, folder: Path, counterexamples: Iterable[Counterexample]
) -> list[Path]:
    machine, runs, seen = Machine(project), {}, Counter[str]()
    # A run on which the model hangs cannot be played to its end.
    for found in (one for one in counterexamples if one.subject.kind != "timeout"):
        if written := found.run:
            seen[name := "-".join(found.subject)] += 1
            name += f"-{seen[name]}" * (seen[name] > 1)
            run = written["level"], written["actions"], written.get("start")
            runs[name] = run_of(project, machine, *run)
    return write_traces(project, runs, folder, "fuzz")


def of_solution(project: Project, folder: Path, solution: Solution) -> list[Path]:
    runs = {}
    for level, answer in solution.answers.items():
        if answer.plan is not None:
            runs[f"level-{level}"] = Run(level, tuple(answer.plan))
        if answer.fault:
            runs[f"level-{level}-fault"] = Run(level, tuple(answer.fault.run))
    return write_traces(project, runs, folder, "solve")


def of_claims(project: Project, folder: Path, claims: Iterable[ClaimResult]) -> list[Path]:
    """Those that refute one. A run from a world that may not be reachable is left out."""
    with prints_aside():
        runs = {
            claim.name: worded_run(project, claim.run.level, claim.run.actions)
            for claim in claims
            if claim.status == "refuted" and claim.run and claim.run.origin is None
        }
    return write_traces(project, runs, folder, "claim")
