"""Check in Python, plan the Lean, and have the kernel judge it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from .._check.checker import check_project
from .._check.rules import judge_rule
from .._check.verdicts import Verdict
from .._claims.plan import Paths, Plan, plan_of, store_findings, write_plan
from .._claims.predicates import written_claims
from .._claims.results import ClaimResult
from .._errors import Problem
from .._profile.forecast import forecast
from .._progress import showing_progress
from .._proof.build import build_folder, prove_job
from .._proof.proofs import Proof
from .._runner.loader import load_model
from .._runner.project import Project, project_of


@dataclass(frozen=True)
class Judgement:
    """There is no proof when Python's check fails."""

    verdict: Verdict
    proof: Proof | None = None
    claims: Sequence[ClaimResult] = ()

    @property
    def ok(self) -> bool:
        return bool(self.proof) and all(claim.ok for claim in self.claims)

    def as_json(self) -> dict[str, Any]:
        nothing = {"version": 1, "theorems": {}, "guard_hits": {}, "failures": []}
        return {
            "ok": self.ok,
            **(nothing if self.proof is None else msgspec.to_builtins(self.proof)),
            "python_only": [name for name, rule in self.verdict.rules.items() if rule.python_only],
            "check": self.verdict.as_json(),
            "claims": {claim.name: msgspec.to_builtins(claim) for claim in self.claims},
        }


def checked_project(root: Path, paths: Paths) -> tuple[Project, Verdict]:
    """A model with claims, layouts and no `recordings/` has only its claims proved."""
    model = load_model(root)
    if (
        paths
        or (model.root / "recordings").exists()
        or not (model.layouts or model.default_layouts())
    ):
        has_only_claims = False
    else:
        has_only_claims = bool(written_claims(model.root))
    project = project_of(model, paths, need_record=not has_only_claims)
    if not has_only_claims:
        return project, check_project(project)
    layouts = project.readings.layouts or model.default_layouts()
    project = replace(project, readings=replace(project.readings, layouts=layouts))
    rules = {rule.name: judge_rule(rule, []) for rule in model.rules}
    warning = Problem("there is no recording, so only the claims are proved, of the model alone")
    return project, Verdict(0, 0, 0, (), rules, None, None, {}, {}, {}, (warning,))


def prove(
    project: Project,
    verdict: Verdict,
    paths: Paths = None,
    *,
    jobs: int | None = None,
    on_checked: Callable[[Verdict], None] | None = None,
) -> Judgement:
    """`on_checked` hears Python's verdict once the model is translated, before the long build."""
    plan = plan_of(project, verdict, paths, jobs=jobs) if verdict.ok else None
    if on_checked:
        on_checked(verdict)
    return Judgement(verdict, *_proof_of(plan, jobs)) if plan else Judgement(verdict)


def _proof_of(plan: Plan, jobs: int | None) -> tuple[Proof, list[ClaimResult]]:
    """An unproved claim does not keep the rest from being proved, but `lake build` then fails."""
    folder = build_folder(plan.project, plan.paths)
    plan.trials.lend(folder)
    with showing_progress("Proving") as task:
        prelude = partial(forecast, plan.partial, folder, task)
        proof = prove_job(plan.partial, plan.verdict, folder, jobs=jobs, prelude=prelude)
    ours = [folder / "lean" / name for name in ("Game/Claims", "Game/Search", "Proofs")]
    if any(f.path and Path(f.path).is_relative_to(one) for f in proof.failures for one in ours):
        # A remembered proof may have stopped working, with another Lean or another toolkit.
        plan = plan_of(plan.project, plan.verdict, plan.paths, jobs=jobs, distrusted=plan.findings)
        plan.trials.lend(folder)
        proof = prove_job(plan.partial, plan.verdict, folder, jobs=jobs)
    if folder == plan.project.model.root:
        (store_findings if plan.ok else write_plan)(plan)
    return proof, plan.results(proof)
