"""The kernel's check of a generated project: the build, its audit, and where a failure lies."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from .._check.verdicts import Verdict
from .._errors import Place, refused
from .._lean.audit import audit
from .._lean.cache import locked
from .._lean.checker import Prelude, build_project, check_text, undecided
from .._lean.messages import Message, Run
from .._lean.runtime import module_path
from .._lean.toolchain import toolchain
from .._runner.project import Project
from .collector import gather_evidence
from .folders import aside, stale_files, write_project
from .generator import Job
from .proofs import CheckedTheorem, Failure, Proof, store_proof
from .runaways import placing_stops
from .source import ModelSource
from .theorems import Check, LeanProject, quoted

_BUILT = re.compile(r"^. \[\d+/\d+\] Built ", re.MULTILINE)


def job_of(project: Project, verdict: Verdict, source: ModelSource | None = None) -> Job:
    source = source or ModelSource.of(project)
    return Job(source, gather_evidence(project, source, verdict), project.record)


def build_folder(project: Project, paths: Sequence[Path] | None) -> Path:
    """The project itself, unless a recording from outside it is to be proved."""
    root = project.model.root
    outside = any(not path.resolve().is_relative_to(root) for path in paths or ())
    return aside(root, "prove") if outside else root


def prove_job(
    job: Job,
    verdict: Verdict,
    folder: Path,
    *,
    jobs: int | None = None,
    prelude: Prelude | None = None,
) -> Proof:
    """Build in `folder`. A success is stored in the project, for the report."""
    generated = job.generate()
    with placing_stops(job, folder):
        proof, run = build(folder, generated, jobs=jobs, prelude=prelude)
        for error in run.errors:
            # A claim's proof is sought again, and may be found another way.
            if error.is_undecided and not any(a.holds(error.path or "") for a in job.additions):
                raise undecided(error, folder)
    if failed := failed_checks(run, generated.checks):
        paths = {recording.name: str(recording.path) for recording in job.record.recordings}
        checks = [*_narrowed(job, failed[0], folder), *failed[1:]]
        located = [Failure(_cause(c), paths[c.recording], c.first_line) for c in checks]
        keys = {f: quoted(f.cause.partition("\n")[0]) for f in proof.failures}
        others = [failure for failure in proof.failures if keys[failure] not in generated.checks]
        proof = replace(proof, failures=(*located, *others))
    elif proof.ok and (differences := _differences(job, generated, proof, verdict)):
        proof = replace(proof, failures=tuple(map(Failure, differences)), theorems={})
    store_proof(job.source.root, generated, proof)
    return proof


def _cause(check: Check) -> str:
    if check.first_line == check.last_line:
        return f"in Lean, {check.fault}"
    return f"in Lean, between here and line {check.last_line}, {check.fault}"


def _narrowed(job: Job, failed: Check, folder: Path) -> list[Check]:
    """Check the failed piece again line by line, and give the first line that fails."""
    module = job.module(failed.module, failed)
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
    counts["screens that end a game"] = (coverage.endings, pixels.endings if pixels else 0)
    if not job.source.engine:
        counts["layers"] = (coverage.layers, (pixels and pixels.layers) or 0)
    return [
        f"{what}: Lean has {lean:,}, but Python has {python:,}"
        for what, (lean, python) in counts.items()
        if lean != python
    ]


def build(
    folder: Path,
    project: LeanProject,
    *,
    jobs: int | None = None,
    label: str | None = "Checking with Lean",
    prelude: Prelude | None = None,
) -> tuple[Proof, Run]:
    """Write the project into `folder`, build it and audit it."""
    lean = toolchain(folder)
    with locked(folder / ".lake" / "generate.lock"):
        write_project(folder, project)
        run = build_project(folder, lean=lean, jobs=jobs, label=label, prelude=prelude)
        if changed := stale_files(folder, project) or _edited_proofs(folder, project):
            cause = "this file changed while Lean was checking it"
            raise refused(cause, Place(folder / changed[0]), "run the command again")
    # Only the generated top module is believed: any other might print anything.
    said = [message for message in run.messages if message.path == module_path("Game")]
    audited = audit([theorem.name for theorem in project.theorems], said)
    if run.ok:
        failures = [Failure(f"{name}: {fault}") for name, fault in audited.faults.items()]
    else:
        failures = _failures(folder, run)
    theorems = {
        theorem.name: CheckedTheorem(
            theorem.statement, theorem.description, audited.axioms[theorem.name]
        )
        for theorem in (() if failures else project.theorems)
    }
    proof = Proof(
        version=1,
        sha256=project.sha256,
        lean_version=lean.version,
        theorems=theorems,
        guard_hits={} if failures else _guard_hits(said),
        failures=tuple(failures),
        modules=len(project.modules),
        modules_built=len(_BUILT.findall(run.output)),
        seconds=round(run.usage.seconds, 2),
        cpu_seconds=round(run.usage.cpu_seconds, 2),
        peak_bytes=run.usage.peak_bytes,
    )
    return proof, run


def failed_checks(run: Run, checks: Mapping[str, Check]) -> list[Check]:
    """The checks of recordings that the kernel did not accept, in the order of Lean's messages."""
    causes = (message.headline for message in run.errors)
    return [checks[key] for key in map(quoted, causes) if key in checks]


def _edited_proofs(folder: Path, project: LeanProject) -> list[str]:
    paths = [module_path(module) for module in project.modules if module.startswith("Proofs.")]
    return [path for path in paths if (folder / path).read_text("utf-8") != project.files[path]]


def _guard_hits(messages: list[Message]) -> dict[str, int]:
    lines = [message.text for message in messages if message.text.startswith("GUARD_HITS ")]
    pairs = [pair.rpartition("=") for line in lines for pair in line.partition(" ")[2].split(",")]
    return {name: int(count) for name, _, count in pairs}


def _failures(folder: Path, run: Run) -> list[Failure]:
    placed = [message for message in run.errors if message.path]
    for message in placed:
        if message.path in (module_path("Game.Types"), module_path("Game.Model")):
            cause = f"Lean rejects the translation of the model\n{message.text}"
            hint = "this is a fault in the toolkit's compiler, and says nothing about the model"
            place = Place(folder / message.path, message.line)
            raise refused(cause, place, hint, "bad-translation")
    return [Failure(m.text, str(folder / (m.path or "")), m.line) for m in placed]
