"""Building a job's Lean, and saying where a failure lies."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from .._check.verdicts import Verdict
from .._lean.checking import check_text, undecided
from .._model.project import Project
from .building import build, failed_checks
from .gathering import gather_evidence
from .job import Job
from .pieces import module_names
from .placing import aside
from .proofs import Failure, Proof, store_proof
from .recordings import recording_modules
from .runaways import placing_stops
from .theorems import Check, LeanProject, quoted
from .translating import ModelSource


def job_of(project: Project, verdict: Verdict, source: ModelSource | None = None) -> Job:
    source = source or ModelSource.of(project.model)
    return Job(source, gather_evidence(project, source, verdict), project.record)


def build_folder(project: Project, paths: Sequence[Path] | None) -> Path:
    """The project itself, unless a recording from outside it is to be proved."""
    root = project.model.root
    outside = any(not path.resolve().is_relative_to(root) for path in paths or ())
    return aside(root, "prove") if outside else root


def prove_job(job: Job, verdict: Verdict, folder: Path, *, jobs: int | None = None) -> Proof:
    """Build in `folder`. A success is stored in the project, for the report."""
    generated = job.generate()
    with placing_stops(job, folder):
        proof, run = build(folder, generated, jobs=jobs)
        for error in run.errors:
            # A claim's proof is sought again, and may be found another way.
            if error.is_undecided and not any(a.holds(error.path or "") for a in job.additions):
                raise undecided(error, folder)
    if failed := failed_checks(run, generated.checks):
        paths = {recording.name: str(recording.path) for recording in job.record.recordings}
        checks = [*_narrowed(job, failed[0], folder), *failed[1:]]
        located = [Failure(_cause(c), paths[c.recording], c.first_line) for c in checks]
        others = [f for f in proof.failures if _key(f.cause) not in generated.checks]
        proof = replace(proof, failures=(*located, *others))
    elif proof.ok and (differences := _differences(job, generated, proof, verdict)):
        proof = replace(proof, failures=tuple(map(Failure, differences)), theorems={})
    store_proof(job.source.root, generated, proof)
    return proof


def _key(message: str) -> str:
    return quoted(message.partition("\n")[0])


def _cause(check: Check) -> str:
    if check.first_line == check.last_line:
        return f"in Lean, {check.fault}"
    return f"in Lean, between here and line {check.last_line}, {check.fault}"


def _narrowed(job: Job, failed: Check, folder: Path) -> list[Check]:
    """Check the failed piece again line by line, and give the first line that fails."""
    (recording,) = (one for one in job.record.recordings if one.name == failed.recording)
    name = module_names(job.record)[recording.name]
    modules = recording_modules(job.source, job.evidence, recording, name, failed)
    (module,) = (module for module in modules if module.name == failed.module)
    checks = {quoted(str(check)): check for check in module.checks}
    return [
        check
        for check in failed_checks(check_text(module.text, project=folder), checks)
        if failed.first_line <= check.first_line == check.last_line <= failed.last_line
    ][:1] or [failed]


def _differences(job: Job, generated: LeanProject, proof: Proof, verdict: Verdict) -> list[str]:
    """Lean and Python must have counted alike, or they did not check the same thing."""
    coverage, replay, pixels = generated.coverage, verdict.replay, verdict.pixels
    counts = {
        f"hits of {rule.name}": (proof.guard_hits.get(rule.name, 0), verdict.rules[rule.name].hits)
        for rule in job.source.rules
    }
    counts["distinct transitions"] = (coverage.transitions, verdict.distinct)
    counts["steps"] = (coverage.steps, replay.steps if replay else 0)
    counts["screens"] = (coverage.screens, pixels.screens if pixels else 0)
    return [
        f"{what}: Lean has {lean:,}, but Python has {python:,}"
        for what, (lean, python) in counts.items()
        if lean != python
    ]
