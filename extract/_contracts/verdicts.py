"""What was found out about each implementation."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from .._documents import Count, Document, ProblemJson, Result, problem_json
from .._errors import Problem
from .._induction.search import Breach
from .._induction.sites import Part
from .._portable import shown
from .._text import counted
from .fixtures import Fixture, Outcome, Raised, Returned
from .kernel import Section, Theorem
from .laws import Law
from .trials import Trial

DISAGREEMENT = "disagreement"
FixtureStatus = Literal["passed", "failed", "undecided"]
LawStatus = Literal["proved", "tested", "refuted", "undecided"]
Verdict = Literal["proved", "refuted", "refused"]


class TheoremJson(Document):
    name: str
    axioms: list[str]


class FixtureJson(Document):
    label: str | None
    call: str
    expected: str
    actual: str | None
    raises: str | None
    status: FixtureStatus
    theorem: TheoremJson | None


class ObstacleJson(Document):
    site: str
    cause: str
    state: dict[str, str]
    then: dict[str, str] | None


class LawJson(Document):
    status: LawStatus
    summary: str
    description: str | None
    known_false: bool
    tested: Count
    out_of_scope: Count
    too_slow: Count
    counterexample: dict[str, str] | None
    theorem: TheoremJson | None
    # For each loop or recursion of a proof by induction, Python expressions that hold there.
    invariants: dict[str, list[str]]
    # For each `while` loop or recursion, an integer that falls, and is not negative until it ends.
    variants: dict[str, str]
    # Whether those are proved to end. Null unless the law is proved, and has some.
    terminates: bool | None
    # Why no induction proves it.
    obstacle: ObstacleJson | None
    # Whether `--prover` ended the search for a proof, so that more time may give one.
    out_of_time: bool


class ImplementationJson(Document):
    verdict: Verdict
    passed: Count
    failed: Count
    undecided: Count
    path: str
    sha256: str | None
    fixtures: list[FixtureJson]
    laws: dict[str, LawJson]
    errors: list[ProblemJson]
    warnings: list[str]


class ContractJson(Result):
    """Values are given as Python prints them. Counts and statuses are those of the kernel."""

    function: str
    implementations: dict[str, ImplementationJson]
    warnings: list[str]


@dataclass
class FixtureVerdict:
    """Only the kernel makes a fixture passed or failed."""

    number: int
    fixture: Fixture
    outcome: Outcome
    status: FixtureStatus = "undecided"
    theorem: Theorem | None = None

    def document(self, function: str) -> FixtureJson:
        return FixtureJson(
            label=self.fixture.label,
            call=self.fixture.call.written(function),
            expected=shown(self.fixture.expected),
            actual=str(self.outcome) if isinstance(self.outcome, Returned) else None,
            raises=self.outcome.error if isinstance(self.outcome, Raised) else None,
            status=self.status,
            theorem=TheoremJson.of(self.theorem) if self.theorem else None,
        )


@dataclass
class LawVerdict:
    law: Law
    trial: Trial = field(default_factory=Trial)
    status: LawStatus = "undecided"
    theorem: Theorem | None = None
    # Those of its proof by induction.
    invariants: list[Part] = field(default_factory=list)
    # Whether its `while` loops and recursions are proved to end, if it is proved and has any.
    ends: bool | None = None
    obstacle: Breach | None = None
    out_of_time: bool = False

    @property
    def is_broken(self) -> bool:
        return self.status == ("proved" if self.law.known_false else "refuted")

    @property
    def is_kept(self) -> bool:
        return self.status in (("refuted",) if self.law.known_false else ("proved", "tested"))

    @property
    def summary(self) -> str:
        if self.status == "proved" and self.theorem:
            inputs = "all inputs" + " on which it ends" * (self.ends is False)
            return f"proved for {inputs}, {self.theorem.finding}"
        if self.status == "tested":
            return f"tested on {counted(self.trial.tested, 'input')}, not proved"
        return self.status

    def found(self, *, is_variant: bool) -> dict[str, list[str]]:
        parts = [part for part in self.invariants if part.is_variant == is_variant]
        return {one.site: [part.text for part in parts if part.site == one.site] for one in parts}

    def document(self) -> LawJson:
        witness = self.trial.counterexample
        return LawJson.of(
            self.trial,
            status=self.status,
            summary=self.summary,
            description=self.law.description,
            known_false=self.law.known_false,
            counterexample=witness and {n: shown(v) for n, v in witness.arguments.named.items()},
            theorem=TheoremJson.of(self.theorem) if self.theorem else None,
            invariants=self.found(is_variant=False),
            variants={site: text for site, (text,) in self.found(is_variant=True).items()},
            terminates=self.ends,
            obstacle=ObstacleJson.of(self.obstacle) if self.obstacle else None,
            out_of_time=self.out_of_time,
        )


@dataclass
class Implementation:
    path: Path
    function: str
    sha256: str | None = None
    fixtures: list[FixtureVerdict] = field(default_factory=list)
    laws: list[LawVerdict] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def count(self, status: str) -> int:
        return sum(fixture.status == status for fixture in self.fixtures)

    @property
    def verdict(self) -> Verdict:
        if any(problem.code == DISAGREEMENT for problem in self.problems):
            return "refused"
        if self.count("failed") or any(law.is_broken for law in self.laws):
            return "refuted"
        is_complete = 0 < self.count("passed") == len(self.fixtures) and not self.problems
        return "proved" if is_complete and all(law.is_kept for law in self.laws) else "refused"

    def document(self) -> ImplementationJson:
        return ImplementationJson.of(
            self,
            **{status: self.count(status) for status in get_args(FixtureStatus)},
            fixtures=[fixture.document(self.function) for fixture in self.fixtures],
            laws={law.law.name: law.document() for law in self.laws},
            errors=list(map(problem_json, self.problems)),
        )


@dataclass(frozen=True)
class ContractVerdict:
    function: str
    implementations: list[Implementation]
    warnings: tuple[str, ...]

    @property
    def status(self) -> int:
        statuses = {"proved": 0, "refuted": 1, "refused": 2}
        return max(statuses[implementation.verdict] for implementation in self.implementations)

    def as_json(self) -> dict[str, Any]:
        found = {one.path.stem: one.document() for one in self.implementations}
        return ContractJson.of(self, ok=self.status == 0, implementations=found).as_json()
