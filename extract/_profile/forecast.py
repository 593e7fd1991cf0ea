"""Saying, before the recordings are checked, that this will take long."""

from dataclasses import replace
from pathlib import Path
from typing import Final

from .._lean.checker import Prebuild, is_built
from .._lean.lake import LIBRARY
from .._lean.process import LimitReached
from .._lean.runtime import module_path
from .._limits import limited, limits
from .._progress import Task, announce, showing_progress
from .._proof.generator import Job
from .._text import counted, duration
from .sample import Stretch, check_names, sample_module, sample_of, theorems_of
from .stopwatch import Timing, timed

HINT: Final = "`extract prove --profile` shows which lines of the model cost the most."
SLOW_SECONDS: Final = 30.0
# For fewer, the second that a forecast takes is a large part of most builds.
_FEWEST_MOVES, _FEWEST_ON_ENGINE = 100, 40
_SECONDS_MEASURED = 1.0
_SECONDS_ALLOWED = 15.0
_MOVES_TO_ACQUIT = 12
_TIMED = 'by dbg_trace "began"; decide +kernel; dbg_trace "ended"'
_SHARED = ("Game.Types", "Game.Model", "Game.Interface")


def forecast(job: Job, folder: Path, task: Task, prebuild: Prebuild) -> None:
    """A build that takes long after all gets the hint then."""
    stale = [one for one in theorems_of(job) if _may_be_stale(folder, one.module)]
    moves = sum(map(len, stale))
    is_large = moves >= (_FEWEST_ON_ENGINE if job.source.engine else _FEWEST_MOVES)
    modules = sorted({f"+{one.module}" for one in stale})
    is_needed = is_large and prebuild(["+Game.Interface"]) and not is_built(folder, modules)
    if is_needed and (warning := _warning(job, folder, stale, moves)):
        announce(f"This will be slow: {warning}")
        announce(HINT)
    elif stale:
        task.advise(f"This is taking long. {HINT}")


def _may_be_stale(folder: Path, module: str) -> bool:
    built = folder / LIBRARY / f"{module.replace('.', '/')}.olean"
    sources = (folder / module_path(name) for name in (module, *_SHARED))
    return not built.exists() or any(s.stat().st_mtime > built.stat().st_mtime for s in sources)


def _warning(job: Job, folder: Path, stale: list[Stretch], moves: int) -> str | None:
    def goes_on(timing: Timing, length: int) -> bool:
        # Short stretches overstate the cost, so they can show that it is low.
        is_quick = timing.moves >= _MOVES_TO_ACQUIT and timing.rate * moves < SLOW_SECONDS / 2
        return not is_quick and timing.seconds + timing.rate * length < 2 * _SECONDS_MEASURED

    sample = sample_of(stale)
    checks = (f"example : {name} = true := {_TIMED}\n" for name in check_names(sample))
    text, size = sample_module(job, sample) + "".join(checks), counted(moves, "recorded move")
    allowed = replace(limits(), lean_timeout=min(limits().lean_seconds, _SECONDS_ALLOWED))
    try:
        with showing_progress("timing a sample"), limited(allowed):
            timing = timed(text, folder, sample, goes_on)
    except LimitReached as stop:
        return f"Lean {stop.excess} on a small sample of the {size}."
    if timing.errors or not timing.laps or timing.rate * moves < SLOW_SECONDS:
        return None
    return f"the kernel needs about {roughly(timing.rate * moves)} of CPU for {size}."


def roughly(seconds: float) -> str:
    unit = 60 if seconds > 150 else 10 if seconds > 25 else 1
    return duration(max(round(seconds / unit), 1) * unit).replace(" min 0 s", " min")
