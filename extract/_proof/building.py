"""Having the kernel check a generated project, and auditing what it accepted."""

import re
from collections.abc import Mapping
from pathlib import Path

from .._errors import ExtractError, Place, Problem
from .._lean.audit import audit
from .._lean.cache import locked
from .._lean.checking import build_project
from .._lean.messages import Message, Run
from .._lean.runtime import module_path
from .._lean.toolchain import toolchain
from .placing import stale_files, write_project
from .proofs import CheckedTheorem, Failure, Proof
from .theorems import Check, LeanProject, quoted

_BUILT = re.compile(r"^. \[\d+/\d+\] Built ", re.MULTILINE)


def build(
    folder: Path,
    project: LeanProject,
    *,
    jobs: int | None = None,
    label: str | None = "Checking with Lean",
) -> tuple[Proof, Run]:
    """Write the project into `folder`, build it and audit it."""
    lean = toolchain(folder)
    with locked(folder / ".lake" / "generate.lock"):
        write_project(folder, project)
        run = build_project(folder, lean=lean, jobs=jobs, label=label)
        if changed := stale_files(folder, project) or _edited_proofs(folder, project):
            cause = "this file changed while Lean was checking it"
            raise ExtractError(Problem(cause, Place(folder / changed[0]), "run the command again"))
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
        if message.path == module_path("Game.Model"):
            cause = f"Lean rejects the translation of the model\n{message.text}"
            hint = "this is a fault in the toolkit's compiler, and says nothing about the model"
            place = Place(folder / message.path, message.line)
            raise ExtractError(Problem(cause, place, hint, "bad-translation"))
    return [Failure(m.text, str(folder / (m.path or "")), m.line) for m in placed]
