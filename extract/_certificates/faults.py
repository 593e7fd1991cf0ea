"""Where a manifest disagrees with the archive, or with what is generated from it."""

from collections.abc import Iterator

from .manifests import (
    EVIDENCE,
    FINDINGS,
    PAGE,
    RECORDINGS,
    STANDALONE,
    Entries,
    Manifest,
    hashes,
    is_lean,
    is_source,
    lean_entries,
)
from .regenerating import Regenerated


def listing_faults(entries: Entries, manifest: Manifest) -> Iterator[str]:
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
