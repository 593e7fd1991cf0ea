"""What was found out about each implementation."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from .._errors import Problem
from .._types.portable import shown
from .fixtures import Fixture, Outcome, Raised, Returned
from .kernel import Section, Theorem
from .laws import Law
from .trials import Trial

DISAGREEMENT = "disagreement"


def _theorem_json(theorem: Theorem | None) -> dict[str, Any] | None:
    return {"name": theorem.name, "axioms": list(theorem.axioms)} if theorem else None


@dataclass
class FixtureVerdict:
    """Only the kernel makes a fixture passed or failed."""

    number: int
    fixture: Fixture
    outcome: Outcome
    status: Literal["passed", "failed", "undecided"] = "undecided"
    theorem: Theorem | None = None

    def as_json(self, function: str) -> dict[str, Any]:
        outcome = self.outcome
        return {
            "label": self.fixture.label,
            "call": self.fixture.call.written(function),
            "expected": shown(self.fixture.expected),
            "actual": str(outcome) if isinstance(outcome, Returned) else None,
            "raises": outcome.error if isinstance(outcome, Raised) else None,
            "status": self.status,
            "theorem": _theorem_json(self.theorem),
        }


@dataclass
class LawVerdict:
    law: Law
    trial: Trial = field(default_factory=Trial)
    status: Literal["proved", "tested", "refuted", "undecided"] = "undecided"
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
            return (
                f"tested on {self.trial.tested} input{'s' * (self.trial.tested != 1)}, not proved"
            )
        return self.status

    def as_json(self) -> dict[str, Any]:
        witness = self.trial.counterexample
        named = witness.arguments.named if witness else {}
        return {
            "status": self.status,
            "summary": self.summary,
            "description": self.law.description,
            "known_false": self.law.known_false,
            "tested": self.trial.tested,
            "out_of_scope": self.trial.out_of_scope,
            "too_slow": self.trial.too_slow,
            "counterexample": {name: shown(v) for name, v in named.items()} if witness else None,
            "theorem": _theorem_json(self.theorem),
        }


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
    def verdict(self) -> Literal["proved", "refuted", "refused"]:
        if any(problem.code == DISAGREEMENT for problem in self.problems):
            return "refused"
        if self.count("failed") or any(law.is_broken for law in self.laws):
            return "refuted"
        is_complete = 0 < self.count("passed") == len(self.fixtures) and not self.problems
        return "proved" if is_complete and all(law.is_kept for law in self.laws) else "refused"

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            **{status: self.count(status) for status in ("passed", "failed", "undecided")},
            "path": str(self.path),
            "sha256": self.sha256,
            "fixtures": [fixture.as_json(self.function) for fixture in self.fixtures],
            "laws": {law.law.name: law.as_json() for law in self.laws},
            "errors": [problem.as_json() for problem in self.problems],
            "warnings": self.warnings,
        }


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
        return {
            "version": 1,
            "ok": self.status == 0,
            "function": self.function,
            "implementations": {one.path.stem: one.as_json() for one in self.implementations},
            "warnings": list(self.warnings),
        }
