"""Gathers the evidence on a law's invariants. This runs the user's code."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Final

from .._imports.parser import parsed
from .._portable import portable, shown
from .._runner.timer import Overrun, time_limit
from .._types.base import Data
from .candidates import Candidates, Hints
from .evaluation import BOUNDED, Allowance, within
from .evidence import FREE, Evidence
from .probes import probed
from .runs import Run, Runner, Snapshot, Subject
from .sites import Part, Site, loops_by_line
from .states import States
from .tally import Tally, visits
from .templates import Template
from .usual import variants

_MOST_EVALUATIONS: Final = 5_000_000
# For code whose every run or evaluation is slow.
MOST_SECONDS: Final = 15
_REAL_RUNS: Final = 250
_DISTURBED_RUNS: Final = 350
_ATTACKS: Final = 200
_LAST_ATTACKS: Final = 800
_MOST_BREAKING: Final = 5
_MOST_TURNS: Final = 6
_MOST_VARIANTS: Final = 8
_MOST_CONSTANTS: Final = 36


@dataclass(frozen=True)
class Breach:
    """A state that stands in the way of a proof. Values are given as Python prints them."""

    site: str
    cause: str
    state: dict[str, str]
    # Where the run has come when the invariant fails, if that is what it shows.
    then: dict[str, str] | None = None


@dataclass
class Findings:
    evidence: Evidence = field(default_factory=Evidence)
    # Why no invariant can be chosen, if none can.
    breach: Breach | None = None
    # An input on which the law itself fails.
    counterexample: list[Data] | None = None
    evaluations: int = 0


@dataclass(frozen=True)
class Request:
    sites: Mapping[str, Site]
    templates: list[Template]
    # The user's own invariants.
    stated: Sequence[Part]
    # Inputs that meet the law's precondition.
    seeds: list[list[Data]]
    seed: int
    most_evaluations: int = _MOST_EVALUATIONS
    most_seconds: float = MOST_SECONDS


def search(request: Request, subject: Subject, modules: Mapping[Path, dict[str, Any]]) -> Findings:
    """`modules` are the globals of the user's files. A name means what the last of them says."""
    runner = Runner(subject, request.sites, request.seed)
    names = {k: v for own in modules.values() for k, v in own.items() if not k.startswith("__")}
    names = BOUNDED | names
    constants = sorted({abs(n) for n in subject.constants.integers[:_MOST_CONSTANTS]})
    allowance = Allowance(request.most_evaluations)
    found = Findings(
        breach=Breach(next(iter(request.sites)), "the search for an invariant took too long", {})
    )
    with (
        suppress(Overrun),
        within(allowance),
        time_limit(request.most_seconds),
        probed(request.sites.values(), modules, runner),
    ):
        real = list(runner.real_runs(request.seeds, _REAL_RUNS))
        if failed := [run.inputs for run in real if run.failure]:
            return Findings(counterexample=min(failed, key=lambda data: len(repr(data))))
        found = _Search(request, runner, real, names).findings(constants)
    found.evaluations = allowance.used
    return found


class _Search:
    def __init__(
        self, request: Request, runner: Runner, real: list[Run], names: dict[str, Any]
    ) -> None:
        self._request, self._runner, self._stated = request, runner, request.stated
        # The smallest first, since the first that will do is shown.
        self._real = sorted(real, key=lambda run: len(repr(run.inputs)))
        self._tally, self._names = Tally(names), names
        self._evidence = self._tally.evidence
        self._sources: dict[str, Candidates] = {}

    def findings(self, constants: list[int]) -> Findings:
        for part in self._stated:
            for visit in visits(self._real, part.site):
                if not self._tally.holds(part, visit):
                    cause = "the invariant is false in a real run"
                    return Findings(breach=Breach(part.site, cause, _shown(visit)))
        self._tally.add(self._runner.disturbed_runs(self._real, _DISTURBED_RUNS))
        self._tally.offer(dict.fromkeys(self._stated, FREE))
        for site in self._request.sites.values():
            self._propose(site, constants)
        for _ in range(_MOST_TURNS):
            if not self._improves():
                break
        return Findings(self._evidence, self._breach())

    def _propose(self, site: Site, constants: list[int]) -> None:
        samples = [one.values for one in visits(self._real, site.name)]
        loop = loops_by_line(parsed(site.path))[site.line][1] if site.kind == "loop" else None
        states = States(site, samples, self._names)
        if samples and site.moving:
            own = Candidates(states, Hints(self._request.templates, loop, constants))
            self._sources[site.name] = own
            self._offer(site.name, own.invariants())
        if site.needs_variant:
            parts = (Part(site.name, text, is_variant=True) for text in variants(states, constants))
            falling = (part for part in parts if not self._tally.rises(part, reversed(self._real)))
            self._tally.offer_variants(site.name, islice(falling, _MOST_VARIANTS))

    def _offer(self, site: str, costs: dict[str, int]) -> None:
        self._tally.offer({Part(site, text): cost for text, cost in costs.items()})

    def _improves(self) -> bool:
        """Attacks the present choice. If there is none, looks for what would make one possible."""
        if (chosen := self._evidence.choose(self._stated, ())) is None:
            if run := self._in_the_way():
                first = run.snapshots[0]
                self._offer(first.site, self._sources[first.site].further(first.values))
            return bool(run)

        def admits(state: Snapshot) -> bool:
            own = (part for part in chosen if part.site == state.site and not part.is_variant)
            return all(self._tally.holds(part, state) for part in own)

        self._tally.add(self._runner.disturbed_runs(self._real, _ATTACKS, admits))
        if self._evidence.choose(self._stated, ()) != chosen:
            return True
        # A round of Lean costs far more than these runs, if only those that break it are tallied.
        more = self._runner.disturbed_runs(self._real, _LAST_ATTACKS, admits)
        breaking = (run for run in more if run.failure or not all(map(admits, run.snapshots)))
        self._tally.add(islice(breaking, _MOST_BREAKING))
        return self._evidence.choose(self._stated, ()) != chosen

    def _in_the_way(self) -> Run | None:
        """The smallest run that shows all the candidates together to be too weak."""
        evidence = self._evidence
        admitted = [evidence.admitted(one) for one in (evidence.invariants, evidence.inductive())]
        # What a stated invariant loses by itself tells the user most.
        against = [evidence.against(self._stated, bad) for bad in (0, evidence.bad)]
        weak = next(filter(None, (a & b for a in against for b in admitted)), 0)
        runs = (run for at, run in enumerate(self._tally.runs) if weak >> at & 1)
        return min(
            runs, key=lambda run: (len(repr(run.snapshots[0].values)), run.visits), default=None
        )

    def _breach(self) -> Breach | None:
        if self._evidence.choose(self._stated, ()) is not None or not (run := self._in_the_way()):
            return None
        first, *later = run.snapshots
        for visit in later:
            if not all(
                self._tally.holds(part, visit) for part in self._stated if part.site == visit.site
            ):
                cause = "the invariant holds in this state, but not in a later one"
                return Breach(first.site, cause, _shown(first), _shown(visit))
        is_stated = any(part.site == first.site for part in self._stated)
        cause = "the invariant allows" if is_stated else "no invariant was found that rules out"
        return Breach(
            first.site, f"{cause} this state, from which the law {run.failure}", _shown(first)
        )


def _shown(snapshot: Snapshot) -> dict[str, str]:
    return {name: _value(value) for name, value in snapshot.values.items()}


def _value(value: Any) -> str:
    if repr(value) != object.__repr__(value) or not hasattr(value, "__dict__"):
        return shown(portable(value))
    fields = (f"{name}={_value(held)}" for name, held in vars(value).items())
    return f"{type(value).__name__}({', '.join(fields)})"
