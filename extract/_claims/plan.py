"""All that is to be proved of a project: its record, and its claims.

Every command that generates Lean gets its `Job` here, so they all generate the same.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from .._check.verdicts import Verdict
from .._errors import ExtractError, Problem
from .._lean.files import differing, write_files
from .._proof.build import job_of
from .._proof.folders import stale_files, write_project
from .._proof.generator import Job
from .._proof.proofs import Proof
from .._proof.source import ModelSource
from .._runner.project import Project
from .additions import claims_additions
from .far import Far, modules_of
from .findings import FINDINGS_FILE, Finding, Findings, Memory
from .keys import Keys
from .own_proofs import own_proofs
from .predicates import Claims, read_claims
from .results import ClaimResult, claim_results
from .review import Reviewer
from .settler import Settler
from .statements import Stated, stated_claims
from .trials import Trials

Paths = Sequence[Path] | None


@dataclass(frozen=True)
class Plan:
    """The Lean of `job` fails if a claim is not proved. `partial` leaves such claims out."""

    project: Project
    verdict: Verdict
    paths: Paths
    job: Job
    partial: Job
    claims: Claims
    findings: Findings
    proofs: Mapping[str, str]
    trials: Trials

    @property
    def ok(self) -> bool:
        return self.partial is self.job

    def results(self, proof: Proof | None) -> list[ClaimResult]:
        return list(claim_results(self.claims, self.job.evidence, self.findings, proof))


def plan_of(
    project: Project,
    verdict: Verdict,
    paths: Paths = None,
    *,
    jobs: int | None = None,
    search: bool = True,
    distrusted: Findings | None = None,
) -> Plan:
    """What is not remembered is found out now, with the model and Lean, unless `search` is off."""
    source = ModelSource.of(project)
    claims = read_claims(source)
    bare = job_of(project, verdict, source)
    if not paths:
        _require_layouts(claims, bare)
    proofs = own_proofs(source.root) if claims.all else {}
    trials, memory = Trials(claims, bare.evidence, proofs, jobs), Memory(source.root)
    if distrusted:
        memory.forget(distrusted)
    stated = stated_claims(claims, bare.evidence.layouts)
    keys = Keys(bare, proofs, is_partial=bool(paths))
    found = {one.name: memory.recall(keys.of(one)) for one in stated}
    # Most runs remember all that they need.
    far = cache(lambda: Far(project, source))
    if verdict.ok and search:
        if unknown := [one for one in stated if found[one.name] is None]:
            settled = Settler(far(), trials, is_partial=bool(paths)).settle(unknown)
            found |= {one.name: keys.kept(memory, one, settled[one.name]) for one in unknown}
        found |= _by_hand(stated, found, keys, memory, trials)
    if verdict.ok:
        found |= _objections(project, far, stated, found, keys, memory)
    untried = Finding("unchecked", cause="no proof has been tried")
    findings = Findings.of({name: finding or untried for name, finding in found.items()})
    job = partial = replace(
        bare, additions=claims_additions(claims, bare.evidence, findings, proofs)
    )
    if any(finding.status not in ("proved", "skipped") for finding in findings.claims.values()):
        proved = claims_additions(claims, bare.evidence, findings, proofs, only_proved=True)
        partial = replace(bare, additions=proved)
    modules = {module for addition in job.additions for module in addition.modules}
    used = {module: text for module, text in proofs.items() if module in modules}
    return Plan(project, verdict, paths, job, partial, claims, findings, used, trials)


def _require_layouts(claims: Claims, job: Job) -> None:
    """With the project's own record, a level that has no layout is a slip, not a gap."""
    skipped, levels = claims.skipped(job.evidence.layouts), sorted(job.evidence.layouts)
    hint = f"the recordings and LAYOUTS give levels {', '.join(map(str, levels))}"
    problems = [
        Problem(
            f"level {skipped[claim.name][0]} has no layout", claim.levels_place, hint, "no-level"
        )
        for claim in claims.all
        if claim.name in skipped
    ]
    if problems:
        raise ExtractError(*problems)


def _by_hand(
    stated: list[Stated],
    found: Mapping[str, Finding | None],
    keys: Keys,
    memory: Memory,
    trials: Trials,
) -> dict[str, Finding]:
    """Try the user's proofs of the claims that are open."""
    candidate = Finding("proved", method="own-proof")
    left = {name: finding for name, finding in found.items() if finding and finding.goal}
    written = [one for one in stated if one.name in left and keys.own(one)]
    rejections = trials.rejections({one.name: candidate for one in written}) if written else {}
    return {
        one.name: msgspec.structs.replace(
            left[one.name],
            cause=f"Lean does not accept Proofs.{one.name}: {rejections[one.name]}",
            example=None,
            goal=None,
        )
        if one.name in rejections
        else keys.kept(memory, one, candidate)
        for one in written
    }


def _objections(
    project: Project,
    far: Callable[[], Far],
    stated: list[Stated],
    found: Mapping[str, Finding | None],
    keys: Keys,
    memory: Memory,
) -> dict[str, Finding]:
    """Review every proof, whether it is new, remembered or the user's own."""
    files, objections = list(modules_of(project.model)), {}
    for one in stated:
        if (proof := found[one.name]) is None or proof.status != "proved":
            continue
        key = keys.of_review(proof, files)
        if (review := memory.review(key)) is None:
            review = Reviewer(far()).objection(one, proof) or Finding("proved")
            memory.keep(one.name, review := msgspec.structs.replace(review, key=key))
        if review.status != "proved":
            objections[one.name] = review
    return objections


def _stored(plan: Plan) -> dict[str, str]:
    proved = {name: one for name, one in plan.findings.claims.items() if one.status == "proved"}
    return {FINDINGS_FILE: Findings.of(proved).as_json().decode()} if proved else {}


def stale_in(plan: Plan) -> list[str]:
    """What `write_plan` would change."""
    root = plan.project.model.root
    return stale_files(root, plan.job.generate()) + differing(root, _stored(plan))


def write_plan(plan: Plan) -> list[str]:
    """Write the project's `lean/`. Returns the files that changed."""
    root = plan.project.model.root
    return write_project(root, plan.job.generate()) + store_findings(plan)


def store_findings(plan: Plan) -> list[str]:
    root = plan.project.model.root
    if not (stored := _stored(plan)):
        (root / FINDINGS_FILE).unlink(missing_ok=True)
    return write_files(root, stored)
