"""What `verify` checked, written out in place of the page and the Lean that were sealed."""

import os
from pathlib import Path

from .._errors import ExtractError, Place, Problem
from .._report.output import write_output
from .._report.verified import verified_page
from .manifests import PAGE, Entries, lean_entries
from .regenerating import Regenerated
from .verification import Verification


def require_unused(folder: Path) -> None:
    """To be called before the work, so that a slip costs no time."""
    try:
        if not os.path.lexists(folder) or not any(folder.iterdir()):
            return
        cause = "this folder is not empty"
    except OSError as error:
        cause = f"cannot write here: {error.strerror}"
    raise ExtractError(Problem(cause, Place(folder), "name a new folder", "not-writable"))


def write_fresh(folder: Path, entries: Entries, afresh: Regenerated, result: Verification) -> None:
    """None of the archive's Python is written, so nothing there can run by mistake."""
    page = verified_page(afresh.job.source, afresh.job.record, afresh.job.evidence, result)
    files = {PAGE: page} | lean_entries(afresh.generated, {**entries, PAGE: page})
    require_unused(folder)
    for name, content in files.items():
        write_output(folder / name, content)
