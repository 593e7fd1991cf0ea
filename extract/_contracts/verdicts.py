"""What was found out about each implementation."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from .._documents import Count, Document, ProblemJson, Result, problem_json
from .._errors import Problem
from .._text import counted
from .._types.portable import shown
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

    @property
    def is_broken(self) -> bool:
        return self.status == ("proved" if self.law.known_false else "refuted")

    @property
    def is_kept(self) -> bool:
        return self.status in (("refuted",) if self.law.known_false else ("proved", "tested"))

    @property
    def summary(self) -> str:
        if self.status == "proved" and self.theorem:
            return f"proved for all inputs, {self.theorem.finding}"
        if self.status == "tested":
            return f"tested on {counted(self.trial.tested, 'input')}, not proved"
        return self.status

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
