"""Finding the function and the recording's line on which Lean passed a limit, or gave up.

Lake shows nothing of a module until it ends. So the module is checked again, with a word before
each check, and then the guilty piece, line by line and function by function.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from .._errors import ExtractError, Place
from .._lean.checker import check_text
from .._lean.process import LimitReached, Stopped
from .._lean.runtime import module_path
from .._limits import Limits, limited, limits
from .._types.names import visible
from .generator import Job
from .recordings import RecordingModule
from .theorems import Check, quoted

_MARK = "reached "
# A runaway shows long before the limit, but Lean needs this much to do anything.
_SHARE, _LEAST_GIGABYTES, _LEAST_SECONDS = 0.25, 1.5, 60


@contextmanager
def placing_stops(job: Job, folder: Path) -> Iterator[None]:
    """Tell a stop of the build in `folder` by its claim, its level or its recording's line."""
    try:
        yield
    except Stopped as stop:
        raise (_placed(stop, job, folder) if stop.source else None) or stop from None


def _placed(stop: Stopped, job: Job, folder: Path) -> ExtractError | None:
    assert stop.source
    for addition in job.additions:
        if addition.subject and addition.holds(stop.source):
            return stop.about(addition.subject, addition.place)
    checks = job.generate().checks.values()
    if not (own := [check for check in checks if stop.source.match(module_path(check.module))]):
        return None
    if isinstance(stop, LimitReached):
        print("Lean reached a limit. Finding where.", file=sys.stderr, flush=True)
        find, piece = _costliest, _costliest(job.module(own[0].module), folder)
    else:
        find, piece = _undecided, _named(own, [stop.said])
    if piece is None:
        return None
    check = find(job.module(piece.module, piece), folder, piece) or piece
    where = f" on the lines from here to {check.last_line}"
    where = " on this line" if check.first_line == check.last_line else where
    path = next(one.path for one in job.record.recordings if one.name == check.recording)
    return stop.about(check.subject, Place(path, check.first_line), where)


def _named(checks: list[Check], errors: list[str]) -> Check | None:
    """The first that `by_kernel` left undecided."""
    lines = {line.partition("rule out: ")[2] for error in errors for line in error.split("\n")}
    return next((check for check in checks if visible(str(check)) in lines), None)


def _undecided(module: RecordingModule, folder: Path, within: Check | None = None) -> Check | None:
    errors = [error.text for error in check_text(module.text, project=folder).errors]
    return _named([c for c in module.checks if within is None or _is_part(c, within)], errors)


def _costliest(module: RecordingModule, folder: Path, within: Check | None = None) -> Check | None:
    """The check that passes a part of the limit, or else the slowest."""
    checks = [check for check in module.checks if within is None or _is_part(check, within)]
    if len(checks) == 1:
        return checks[0]
    began: list[tuple[Check, float]] = []

    def note(line: str) -> None:
        if line.startswith(_MARK):
            began.append((checks[int(line.removeprefix(_MARK))], time.monotonic()))

    try:
        with limited(_lowered(limits())):
            check_text(_marked(module, checks), project=folder, on_trace=note)
    except LimitReached as stop:
        # Time adds up over the checks, so the last need not be to blame.
        if stop.excess.option == "max_memory":
            return began[-1][0] if began else None
    ends = [*(moment for _, moment in began[1:]), time.monotonic()]
    seconds = {check: end - moment for (check, moment), end in zip(began, ends, strict=False)}
    return max(seconds, key=seconds.__getitem__, default=None)


def _is_part(check: Check, piece: Check) -> bool:
    is_inside = piece.first_line <= check.first_line <= check.last_line <= piece.last_line
    return is_inside and check.subject != piece.subject


def _marked(module: RecordingModule, checks: list[Check]) -> str:
    """The module with only these checks, each of which first prints its number."""
    proofs = {
        check: f'(by dbg_trace "{_MARK}{n}"; decide +kernel)' for n, check in enumerate(checks)
    }
    text = module.text
    for check in module.checks:
        text = text.replace(f"by_kernel {quoted(str(check))}", proofs.get(check, "sorry"))
    return text


def _lowered(chosen: Limits) -> Limits:
    gigabytes, seconds = chosen.gigabytes, chosen.lean_seconds
    return replace(
        chosen,
        max_memory=max(gigabytes * _SHARE, min(gigabytes, _LEAST_GIGABYTES)),
        lean_timeout=max(seconds * _SHARE, min(seconds, _LEAST_SECONDS)),
    )
