"""Checking a certificate. What is reported as proved is what was generated and checked here."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from .._certificates.archives import read_archive
from .._certificates.manifests import (
    OWN_LEAN,
    PAGE,
    STANDALONE,
    Entries,
    Manifest,
    Refused,
    lean_entries,
    load_manifest,
    toolkit_version,
)
from .._certificates.recheck import Recheck
from .._certificates.regeneration import (
    Regenerated,
    claim_faults,
    listing_faults,
    regenerate,
    wording_faults,
)
from .._certificates.verification import Verification
from .._errors import ExtractError, Place, refused
from .._lean.toolchain import toolchain
from .._proof.proofs import CheckedTheorem
from .._proof.runaways import placing_stops
from .._report.output import write_output
from .._report.verified import verified_page

OWN_LEAN_FLAG: Final = "--allow-own-lean"
FRESH_FLAG: Final = "--write-fresh"
_NOT_ESTABLISHED = (
    "that the recordings are genuine, or anything about play that they do not hold",
    "that the readings of screens, and the layouts, are what the model's reader gives: they are "
    "data, and no Python was run. pixel_faithful does not depend on the readings",
    f"that the sealed {PAGE} is truthful: it is the author's. {FRESH_FLAG} DIR makes one from "
    "what was checked",
)


def verify(
    path: Path, *, allow_own_lean: bool = False, jobs: int | None = None, fresh: Path | None = None
) -> Verification:
    """If it holds, the folder `fresh` gets the Lean that was checked, and a page about it."""
    if fresh is not None:
        _require_unused(fresh)
    entries = read_archive(path)
    try:
        manifest = load_manifest(entries, Place(path))
        if faults := list(listing_faults(entries, manifest)):
            raise Refused(*faults)
        if not allow_own_lean and (own := [n for n in entries if n.startswith(OWN_LEAN)]):
            cause = f"the certificate has Lean by its author, which can run code: {', '.join(own)}"
            hint = f"read it, or use a machine that you can throw away, then add {OWN_LEAN_FLAG}"
            raise refused(cause, Place(path), hint, "own-lean")
        with TemporaryDirectory(prefix="extract-verify-") as folder:
            afresh = regenerate(entries, manifest, Path(folder) / "sources")
            result = _verify(entries, manifest, afresh, Path(folder), jobs)
            if fresh is not None:
                _write_fresh(fresh, entries, afresh, result)
            return result
    except Refused as refusal:
        return Verification(ok=False, failures=refusal.causes)
    except OSError as error:
        cause = f"cannot work in the temporary folder: {error.strerror}"
        raise refused(cause, hint="set TMPDIR", code="not-writable") from None


def _verify(
    entries: Entries, manifest: Manifest, afresh: Regenerated, folder: Path, jobs: int | None
) -> Verification:
    generated = afresh.generated
    # The release is the author's word. So an earlier one excuses only what the verdict disowns.
    is_current = manifest.toolkit == toolkit_version()
    differences = wording_faults(entries, manifest, afresh) if is_current else ()
    if faults := [*claim_faults(manifest, afresh), *differences]:
        raise Refused(*faults)
    lean = toolchain()
    recheck = Recheck(lean, folder, jobs)
    try:
        with placing_stops(afresh.job, recheck.project):
            axioms = recheck.axioms(generated)
    except ExtractError as error:
        folders = afresh.job.source.root, recheck.project
        raise ExtractError(error.problems[0].relative_to(*folders)) from None
    warnings = list(afresh.unproved_claims)
    listed = manifest.theorems.items() if is_current else ()
    if misstated := [name for name, one in listed if sorted(one.axioms) != sorted(axioms[name])]:
        fault = f"the manifest misstates the axioms of {', '.join(misstated)}"
        if manifest.lean_version == lean.version:
            raise Refused(fault)
        warnings.append(f"{fault}, unless the other Lean that it names found other proofs")
    if not is_current:
        warnings.append(
            f"the archive's {PAGE}, its {STANDALONE}, its Lake project and the statements in its "
            f"manifest were NOT checked, and may say anything. {FRESH_FLAG} DIR writes fresh ones"
        )
    if bugs := lean.kernel_bugs:
        known = "; ".join(f"{bug} (fixed in {fix})" for fix, bug in bugs.items())
        warnings.append(
            f"a crafted proof can fool the kernel of Lean {lean.version}, with {known}. "
            f"Set EXTRACT_LEAN_BIN to Lean {[*bugs][-1]} or later"
        )
    return Verification(
        ok=True,
        warnings=tuple(warnings),
        theorems={
            t.name: CheckedTheorem(t.statement, t.description, axioms[t.name])
            for t in generated.theorems
        },
        guard_hits=afresh.guard_hits,
        python_only=tuple(afresh.job.source.python_only),
        not_established=(*_NOT_ESTABLISHED, *afresh.gaps),
        sealed_lean_checked=is_current,
        toolkit=manifest.toolkit,
        python=manifest.python,
        sha256=generated.sha256,
        lean_version=lean.version,
        independent_kernels=recheck.independently_checked,
        seconds=round(recheck.usage.seconds, 2),
        cpu_seconds=round(recheck.usage.cpu_seconds, 2),
        peak_bytes=recheck.usage.peak_bytes,
    )


def _require_unused(folder: Path) -> None:
    """To be called before the work, so that a slip costs no time."""
    try:
        if not os.path.lexists(folder) or not any(folder.iterdir()):
            return
        cause = "this folder is not empty"
    except OSError as error:
        cause = f"cannot write here: {error.strerror}"
    raise refused(cause, Place(folder), "name a new folder", "not-writable")


def _write_fresh(folder: Path, entries: Entries, afresh: Regenerated, result: Verification) -> None:
    """None of the archive's Python is written, so nothing there can run by mistake."""
    page = verified_page(afresh.job.source, afresh.job.record, afresh.job.evidence, result)
    files = {PAGE: page} | lean_entries(afresh.generated, {**entries, PAGE: page})
    _require_unused(folder)
    for name, content in files.items():
        write_output(folder / name, content)
