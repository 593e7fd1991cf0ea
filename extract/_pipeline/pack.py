"""Prove a project, and seal it if it holds."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from .._certificates.archives import zipped
from .._certificates.seal import seal
from .._check.verdicts import Verdict
from .._claims.plan import Paths
from .._report.output import check_output, write_output
from .._report.subject import subject_of
from .prove import Judgement, checked_project, prove


@dataclass(frozen=True)
class Written:
    path: str
    bytes: int
    sha256: str


def pack(
    root: Path,
    paths: Paths,
    output: Path,
    *,
    jobs: int | None = None,
    on_checked: Callable[[Verdict], None] | None = None,
    on_proved: Callable[[Judgement], None] | None = None,
) -> tuple[Judgement, Written | None]:
    project, verdict = checked_project(root, paths)
    check_output(output, project)
    judged = prove(project, verdict, paths, jobs=jobs, on_checked=on_checked)
    if on_proved:
        on_proved(judged)
    if not judged.ok:
        return judged, None
    subject = replace(subject_of(project, verdict, paths), proof=judged.proof, sealed=True)
    write_output(output, archive := zipped(seal(subject)))
    return judged, Written(str(output), len(archive), hashlib.sha256(archive).hexdigest())
