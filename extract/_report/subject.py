"""What a page is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .._check.verdicts import Verdict
from .._claims.plan import Plan, plan_of
from .._claims.results import ClaimResult
from .._errors import ExtractError, Place, Problem
from .._proof.generator import Job
from .._proof.proofs import Proof, stored_proof
from .._proof.theorems import LeanProject
from .._runner.project import Project


@dataclass(frozen=True)
class Subject:
    project: Project
    verdict: Verdict
    # Both are None when the model cannot be translated. Then `refusals` says why.
    plan: Plan | None = None
    generated: LeanProject | None = None
    refusals: tuple[Problem, ...] = ()
    proof: Proof | None = None
    # A certificate's page leaves out what differs from one run to the next.
    sealed: bool = False

    @property
    def job(self) -> Job | None:
        return self.plan.partial if self.plan else None

    @cached_property
    def kernel_proof(self) -> Proof | None:
        """The proof, if it is a success and about exactly this Lean."""
        proof, generated = self.proof, self.generated
        if not (self.verdict.ok and proof and generated) or proof.sha256 != generated.sha256:
            return None
        return proof if set(proof.theorems) == {t.name for t in generated.theorems} else None

    @cached_property
    def claims(self) -> list[ClaimResult]:
        return self.plan.results(self.kernel_proof) if self.plan else []

    @property
    def is_proved(self) -> bool:
        return self.kernel_proof is not None and all(claim.ok for claim in self.claims)

    @property
    def is_false(self) -> bool:
        return not self.verdict.ok or any(claim.status == "refuted" for claim in self.claims)

    def name_of(self, path: Path) -> str:
        """A page is passed on, so it never says where on this machine a file lies."""
        for recording in self.project.record.recordings:
            if recording.path == path:
                return recording.name
        root = self.project.model.root
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name

    def spelled_place(self, place: Place) -> str:
        return self.name_of(place.path) + (f":{place.line}" if place.line else "")

    def without_root(self, text: str) -> str:
        return text.replace(f"{self.project.model.root}/", "")


def subject_of(project: Project, verdict: Verdict, paths: Sequence[Path] | None) -> Subject:
    """Runs no Lean. It looks up what the kernel has said of exactly these sources."""
    try:
        plan = plan_of(project, verdict, paths, search=False)
        generated = plan.partial.generate()
    except ExtractError as error:
        return Subject(project, verdict, refusals=error.problems)
    proof = stored_proof(project.model.root, generated)
    return Subject(project, verdict, plan, generated, proof=proof)
