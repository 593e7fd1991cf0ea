"""Which transitions the search sees, and which are kept out to try its proposals on."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Final

from .._errors import Place, refused
from .._runner.project import Project
from .._runner.readings import Case, cases_of

_SHARE_HELD_OUT: Final = 0.3


@dataclass(frozen=True)
class Split:
    searched: list[Case]
    held_out: list[Case]
    # In words: the recordings, or the lines of one.
    held_out_from: list[str]


def split(project: Project, named: Collection[Path]) -> Split:
    """`named` are the files and folders to keep out. Otherwise about 30% of the record is."""
    each = {one: cases_of(one, project.readings) for one in project.record.recordings}
    each = {recording: cases for recording, cases in each.items() if cases}
    total = sum(map(len, each.values()))
    kept = []
    for path in named:
        if not (inside := [r for r in each if r.path.resolve().is_relative_to(path.resolve())]):
            cause = "--hold-out names no recording with a transition of this model"
            raise refused(cause, Place(path), code="no-transition")
        kept += inside
    if not named and len(each) == 1:
        ((recording, cases),) = each.items()
        cut = len(cases) - int(len(cases) * _SHARE_HELD_OUT)
        lines = [f"{recording.name} from line {c.transition.after.line}" for c in cases[cut:][:1]]
        return Split(cases[:cut], cases[cut:], lines)
    if not named:
        # The smallest first, since a long recording has the most to teach.
        order = sorted(each, key=lambda recording: len(each[recording]))[:-1]
        sizes = accumulate(len(each[recording]) for recording in order)
        misses = [abs(size - total * _SHARE_HELD_OUT) for size in sizes]
        kept = order[: misses.index(min(misses)) + 1]
    searched = [case for recording in each if recording not in kept for case in each[recording]]
    if not searched:
        hint = "leave at least one recording out of --hold-out"
        raise refused("every recording is held out, so none is left to search", hint=hint)
    kept = [recording for recording in each if recording in kept]
    return Split(searched, [case for one in kept for case in each[one]], [r.name for r in kept])
