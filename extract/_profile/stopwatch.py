"""Timing the kernel on one stretch after another, for as long as that is wanted."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from .._lean.checker import check_text
from .._lean.messages import Message
from .._progress import note_progress
from .._text import counted
from .sample import Stretch


@dataclass
class Timing:
    # The length and the CPU seconds of each stretch that was checked.
    laps: list[tuple[int, float]] = field(default_factory=list)
    # What Lean printed after the word `counted`.
    counts: list[str] = field(default_factory=list)
    errors: Sequence[Message] = ()

    @property
    def moves(self) -> int:
        return sum(length for length, _ in self.laps)

    @property
    def seconds(self) -> float:
        return sum(seconds for _, seconds in self.laps)

    @property
    def rate(self) -> float:
        """Seconds a move. The later stretches are the longer, and so more like the proof's."""
        later = Timing(self.laps[len(self.laps) // 2 :])
        return later.seconds / later.moves


class _Enough(Exception):
    pass


def timed(
    text: str, folder: Path, sample: Sequence[Stretch], goes_on: Callable[[Timing, int], bool]
) -> Timing:
    """The text prints `began` and `ended` around each stretch. `goes_on` gets the next's length."""
    timing, began = Timing(), 0.0

    def hear(line: str) -> None:
        nonlocal began
        word, _, rest = line.partition(" ")
        if word == "began":
            if timing.laps and not goes_on(timing, len(sample[len(timing.laps)])):
                raise _Enough
            began = _lean_seconds() or 0.0
        elif word == "ended" and (ended := _lean_seconds()):
            timing.laps.append((len(sample[len(timing.laps)]), max(ended - began, 0.001)))
            note_progress(counted(timing.moves, "transition"))
        elif word == "counted":
            timing.counts.append(rest)

    with suppress(_Enough):
        run = check_text(text, project=folder, on_trace=hear)
        # What was printed on the way counts as errors too, with no place.
        placed = [error for error in run.errors if error.path]
        timing.errors = () if run.ok else placed or run.errors[-1:]
    return timing


def _lean_seconds() -> float | None:
    """By the processor, since a busy machine would distort the clock. Lean is the newest child."""
    with suppress(psutil.Error, ValueError):
        return float(sum(max(psutil.Process().children(), key=_age).cpu_times()[:2]))
    return None


def _age(process: psutil.Process) -> tuple[float, int]:
    return process.create_time(), process.pid
