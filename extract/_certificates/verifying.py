"""Checking a certificate. What is reported as proved is what was generated and checked here."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, Literal

import msgspec

from .._errors import ExtractError, Place, Problem
from .._lean.toolchain import toolchain
from .._proof.proofs import CheckedTheorem
from .archives import read_archive
from .manifests import (
    EVIDENCE,
    FINDINGS,
    OWN_LEAN,
    PAGE,
    RECORDINGS,
    STANDALONE,
    Entries,
    Manifest,
    Refused,
    hashes,
    is_lean,
    is_source,
    lean_entries,
    load_manifest,
    toolkit_version,
)
from .rechecking import Recheck
from .regenerating import Regenerated, regenerate

OWN_LEAN_FLAG: Final = "--allow-own-lean"
_SOUND_LEAN = "4.33.1"
_NOT_ESTABLISHED = (
    "that the recordings are genuine, or anything about play that they do not hold",
    "that the readings of screens, and the layouts, are what the model's reader gives: they are "
    "data, and no Python was run. pixel_faithful does not depend on the readings",
    f"that {PAGE} is truthful: it is the author's, and is not made again",
)


class Verification(msgspec.Struct, frozen=True, kw_only=True):
    """What `extract verify --json` prints. `theorems` is empty unless `ok`."""

    version: Literal[1] = 1
    ok: bool
    failures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    theorems: dict[str, CheckedTheorem] = {}
    guard_hits: dict[str, int] = {}
    python_only: tuple[str, ...] = ()
    not_established: tuple[str, ...] = ()
    # Whether the Lean in the archive is, byte for byte, the Lean that was checked.
    sealed_lean_checked: bool = False
    # Of the Lean that was checked.
    sha256: str | None = None
    lean_version: str | None = None
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int = 0

    def __bool__(self) -> bool:
        return self.ok


def verify(path: Path, *, allow_own_lean: bool = False, jobs: int | None = None) -> Verification:
    entries = read_archive(path)
    try:
        manifest = load_manifest(entries, Place(path))
        if faults := list(_listing_faults(entries, manifest)):
            raise Refused(*faults)
        if not allow_own_lean and (own := [n for n in entries if n.startswith(OWN_LEAN)]):
            cause = f"the certificate has Lean by its author, which can run code: {', '.join(own)}"
            hint = f"read it, or use a machine that you can throw away, then add {OWN_LEAN_FLAG}"
            raise ExtractError(Problem(cause, Place(path), hint, "own-lean"))
        with TemporaryDirectory(prefix="extract-verify-") as folder:
            return _verify(entries, manifest, Path(folder), jobs)
    except Refused as refusal:
        return Verification(ok=False, failures=refusal.causes)
    except OSError as error:
        cause = f"cannot work in the temporary folder: {error.strerror}"
        raise ExtractError(Problem(cause, hint="set TMPDIR", code="not-writable")) from None


def _verify(entries: Entries, manifest: Manifest, folder: Path, jobs: int | None) -> Verification:
    afresh = regenerate(entries, manifest, folder / "sources")
    generated = afresh.generated
    # The version is the author's word. So it excuses other wording, and never a check.
    differences = list(wording_faults(entries, manifest, afresh))
    strict = differences if manifest.toolkit == toolkit_version() else []
    if faults := [*claim_faults(manifest, afresh), *strict]:
        raise Refused(*faults)
    lean = toolchain()
    recheck = Recheck(lean, folder, jobs)
    axioms = recheck.axioms(generated)
    # Another Lean's tactics may find other proofs.
    if not differences and manifest.lean_version == lean.version:
        for name, listed in manifest.theorems.items():
            if sorted(listed.axioms) != sorted(axioms[name]):
                raise Refused(f"the manifest misstates the axioms of {name}")
    warnings = list(afresh.unproved_claims)
    if differences:
        warnings.append(
            f"the certificate says that extract {manifest.toolkit[:40]!r} made it, and its Lean is "
            f"not what {toolkit_version()} generates. The theorems here were generated and checked "
            f"afresh. The archive's {STANDALONE}, its Lake project and the statements in its "
            "manifest were NOT checked"
        )
    if not lean.is_at_least(_SOUND_LEAN):
        warnings.append(
            f"this is Lean {lean.version}. {_SOUND_LEAN} fixes kernel bugs that a crafted proof "
            "can exploit: set EXTRACT_LEAN_BIN to it, or to a later one"
        )
    return Verification(
        ok=True,
        warnings=tuple(warnings),
        theorems={
            t.name: CheckedTheorem(t.statement, t.description, axioms[t.name])
            for t in generated.theorems
        },
        guard_hits=afresh.guard_hits,
        python_only=afresh.python_only,
        not_established=(*_NOT_ESTABLISHED, *afresh.gaps),
        sealed_lean_checked=not differences,
        sha256=generated.sha256,
        lean_version=lean.version,
        seconds=round(recheck.usage.seconds, 2),
        cpu_seconds=round(recheck.usage.cpu_seconds, 2),
        peak_bytes=recheck.usage.peak_bytes,
    )


def _listing_faults(entries: Entries, manifest: Manifest) -> Iterator[str]:
    found = hashes(entries)
    recordings = {RECORDINGS + name for name in manifest.recordings}
    required = {STANDALONE, PAGE, EVIDENCE, FINDINGS, "model/__init__.py", *recordings}
    for name in sorted({*found, *manifest.files, *required}):
        if name not in found:
            yield f"{name} is missing"
        elif name not in manifest.files:
            yield f"{name} is not in the manifest"
        elif found[name] != manifest.files[name]:
            yield f"{name} does not have the hash that the manifest gives"
        elif not (name in required or is_source(name) or is_lean(name)):
            yield f"{name} has no place in a certificate, so nothing would check it"


def claim_faults(manifest: Manifest, afresh: Regenerated) -> Iterator[str]:
    """What the manifest claims, and no version of the toolkit would generate from these sources."""
    stated = {theorem.name for theorem in afresh.generated.theorems}
    if not manifest.theorems:
        yield "the certificate is vacuous: its manifest lists no theorem"
    for name in sorted(manifest.theorems.keys() - stated):
        yield f"the manifest lists {name}, but the archived sources give no such theorem"
    if manifest.guard_hits != afresh.guard_hits:
        yield "the manifest gives other hits than the archived data"
    if sorted(manifest.python_only) != sorted(afresh.python_only):
        yield "the manifest names other Python-only rules than the archived source"


def wording_faults(entries: Entries, manifest: Manifest, afresh: Regenerated) -> Iterator[str]:
    """Where the sealed Lean, or its description, is not what this version generates."""
    generated = afresh.generated
    for theorem in generated.theorems:
        if (listed := manifest.theorems.get(theorem.name)) is None:
            yield f"the manifest leaves out the theorem {theorem.name}"
        elif (listed.statement, listed.description) != (theorem.statement, theorem.description):
            yield f"the manifest misstates the theorem {theorem.name}"
    expected = lean_entries(generated, entries)
    for name in sorted({*expected, *filter(is_lean, entries)}):
        if entries.get(name) != expected.get(name):
            yield f"{name} is not what the toolkit generates for the rest of the archive"
    if manifest.sha256 != generated.sha256:
        yield "the manifest gives another SHA-256 than that of the generated Lean"
