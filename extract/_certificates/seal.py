"""The entries of a proved project's certificate."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from .._claims.findings import Findings
from .._compiler.sources.modules import Modules
from .._errors import ExtractError, Place, refused, trying_to
from .._report.page import page_of
from .._report.subject import Subject
from .archives import entries_fault
from .games import engine_files
from .manifests import (
    EVIDENCE,
    FINDINGS,
    FORMAT,
    MANIFEST,
    PAGE,
    RECORDINGS,
    Entries,
    Manifest,
    Refused,
    hashes,
    lean_entries,
    toolkit_version,
)
from .regeneration import claim_faults, regenerate, wording_faults


def seal(subject: Subject) -> Entries:
    proof, plan, generated = subject.kernel_proof, subject.plan, subject.generated
    model, recordings = subject.project.model, subject.project.record.recordings
    if not (subject.is_proved and proof and plan and generated):
        cause = "the project is no longer the one that was proved"
        raise refused(cause, Place(model.root), "run this again", "cannot-seal")
    paths = {path.relative_to(model.root).as_posix(): path for path in _sources(model.root)}
    paths |= {RECORDINGS + recording.name: recording.path for recording in recordings}
    paths |= engine_files(plan.job.source)
    entries = {name: _read(path) for name, path in paths.items()}
    # A finding's key names a place in this machine's cache.
    findings = {name: replace(one, key="") for name, one in plan.findings.claims.items()}
    entries[FINDINGS] = Findings.of(findings).as_json()
    entries |= {EVIDENCE: plan.job.evidence.as_json(), PAGE: page_of(subject)}
    if fault := entries_fault(entries):
        raise _unsealable(fault, model.root)
    entries |= lean_entries(generated, entries)
    manifest = Manifest(
        version=FORMAT,
        toolkit=toolkit_version(),
        python="{}.{}".format(*plan.job.source.python),
        lean_version=proof.lean_version,
        sha256=proof.sha256,
        games=model.games,
        recordings=tuple(recording.name for recording in recordings),
        theorems=proof.theorems,
        guard_hits=proof.guard_hits,
        python_only=tuple(plan.job.source.python_only),
        files=hashes(entries),
        log_fields=dict(subject.project.record.fields),
    )
    entries[MANIFEST] = manifest.as_json()
    if fault := entries_fault(entries) or _rehearsal_fault(entries, manifest):
        raise _unsealable(fault, model.root)
    return entries


def _unsealable(fault: str, root: Path) -> ExtractError:
    cause = f"`extract verify` would refuse this certificate: {fault}"
    return refused(cause, Place(root), code="cannot-seal")


def _rehearsal_fault(entries: Entries, manifest: Manifest) -> str | None:
    """The entries alone must give the Lean that was proved. A file may have changed meanwhile."""
    with TemporaryDirectory(prefix="extract-pack-") as folder:
        try:
            afresh = regenerate(entries, manifest, Path(folder))
        except Refused as refusal:
            return refusal.causes[0]
    faults = [*claim_faults(manifest, afresh), *wording_faults(entries, manifest, afresh)]
    return faults[0] if faults else None


def _sources(root: Path) -> list[Path]:
    """All of `model/`, and the Python beside it that it imports."""
    inside = list(_files(root / "model", {(root / "model").resolve()}))
    modules = Modules(root, [root, root / "model"])
    for path in (path for path in inside if path.suffix == ".py"):
        # A file that nothing imports need not be valid.
        with suppress(ExtractError):
            modules.load(path)
    imported = (module.path for module in modules.with_imports())
    return sorted({*inside, *(p for p in imported if p.is_relative_to(root) and p.is_file())})


def _files(folder: Path, above: set[Path]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.endswith("~") or path.name == "__pycache__":
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in above:
            yield from _files(path, above | {path.resolve()})


def _read(path: Path) -> bytes:
    with trying_to("read this file", path, "bad-file"):
        return path.read_bytes()
