"""Check in Python, and measure the kernel's work on a sample of the record."""

from dataclasses import dataclass
from typing import Any

from .._check.verdicts import Verdict
from .._profile.profiler import Profile, profile
from .._runner.project import Project
from .prove import Judgement


@dataclass(frozen=True)
class Profiled:
    """There is no profile when Python's check fails."""

    verdict: Verdict
    profile: Profile | None

    @property
    def ok(self) -> bool:
        return self.profile is not None

    def as_json(self) -> dict[str, Any]:
        """That of a proof with no theorem."""
        measured = self.profile.as_json() if self.profile else None
        return Judgement(self.verdict).as_json() | {"ok": self.ok, "profile": measured}


def profiled(project: Project, verdict: Verdict, *, jobs: int | None = None) -> Profiled:
    return Profiled(verdict, profile(project, verdict, jobs=jobs) if verdict.ok else None)
