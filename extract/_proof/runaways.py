"""Finding the function and the recording's line on which Lean passed a limit.

Lake shows nothing of a module until it ends. So the module is checked again, with a word before
each check, and then the guilty piece, line by line and function by function.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from .._errors import ExtractError, Place
from .._lean.checking import check_text
from .._lean.process import LimitReached
from .._lean.runtime import module_path
from .._limits import Limits, limited, limits
from .._recordings.episodes import Record
from .evidence import Evidence
from .pieces import module_names
from .recordings import RecordingModule, recording_modules
from .theorems import Check, quoted
from .translating import ModelSource

_MARK = "reached "
# A runaway shows long before the limit, but Lean needs this much to do anything.
_SHARE, _LEAST_GIGABYTES, _LEAST_SECONDS = 0.25, 1.5, 60


def located_stop(
    stop: LimitReached, source: ModelSource, evidence: Evidence, record: Record, folder: Path
) -> ExtractError:
    """`folder` holds the build that was stopped. A stop outside the recordings stays as it is."""
    names = module_names(record)
    for recording in record.recordings:
        name = names[recording.name]
        for number, module in enumerate(recording_modules(source, evidence, recording, name)):
            if not (stop.source and stop.source.match(module_path(module.name)) and module.checks):
                continue
            print("Lean reached a limit. Finding where.", file=sys.stderr, flush=True)
            if (piece := _costliest(module, folder)) is None:
                return stop
            singly = recording_modules(source, evidence, recording, name, piece)[number]
            check = _costliest(singly, folder, piece) or piece
            where = f" on the lines from here to {check.last_line}"
            where = " on this line" if check.first_line == check.last_line else where
            place = Place(recording.path, check.first_line)
            return ExtractError(stop.excess.problem(f"in Lean, {check.subject}", place, where))
    return stop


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
