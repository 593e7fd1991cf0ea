"""Telling what was inferred, and of a line that no run explains."""

from dataclasses import replace

from .._errors import Problem
from .._limits import limits
from .._recordings.actions import format_action
from .._recordings.episodes import Frame
from .._runner.driver import Raised
from .._runner.readings import Near, Unexplained, Unrecorded
from .._text import counted
from .._vocabulary.outcomes import Outcome
from .differences import differences, shown
from .verdicts import Mismatch, Nearest

_WIDEST = 300


def with_nearest(mismatch: Mismatch, stuck: Unexplained) -> Mismatch:
    """The mismatch is that of the nearest run."""
    if stuck.raising:
        move, raised = stuck.raising
        where = "".join(f" at {place}" for place in raised.crash.trace[-1:])
        aside = f"the unlogged {format_action(move)} was not taken, since {raised}{where}"
        mismatch = replace(mismatch, cause=f"{mismatch.cause}; {aside}")
    if stuck.results == 1:
        return mismatch
    tried = f"{counted(stuck.results, 'result')} from {counted(stuck.worlds, 'possible world')}"
    cause = f"no run explains this line ({tried}); in the nearest, {mismatch.cause}"
    is_drawn = mismatch.kind in ("pixels", "layers")
    nearest = () if is_drawn else tuple(map(_nearest, stuck.nearest))
    return replace(mismatch, cause=cause if stuck.nearest else mismatch.cause, nearest=nearest)


def _nearest(near: Near) -> Nearest:
    steps = [format_action(move) for move in (*near.unlogged, near.move) if move is not None]
    if isinstance(near.result, Outcome):
        return Nearest(steps, near.result.name, [])
    if isinstance(near.result, Raised):
        return Nearest(steps, str(near.result), [])
    found = differences(near.result, near.reading)
    return Nearest(steps, shown(near.result, _WIDEST), list(found))


def undecided(frame: Frame, stuck: Unexplained) -> Problem:
    steps = f"{int(limits().inference_steps):,} steps"
    cause = f"the search found no run that explains this line, but stopped after {steps}"
    for near in map(_nearest, stuck.nearest[:1]):
        fields = (f"{one.field} is {one.left}, not {one.right}" for one in near.differences[:3])
        cause += f"; in the nearest, {', '.join(fields)}" if near.differences else ""
    hint = (
        "this is no verdict; raise --max-inference (in the API, max_inference=), log more, or "
        "bound what can happen unlogged"
    )
    return Problem(cause, frame.place, hint, "inference-limit")


def inferred_text(inference: Unrecorded, logged_steps: int) -> str:
    """How much of the run is the search's, beside how much is the record's."""
    steps, fields = logged_steps + inference.unlogged_steps, inference.fields
    shares = (
        (inference.unlogged_steps, steps, "steps"),
        (inference.unnamed_actions, logged_steps, "logged steps' actions"),
        (fields - inference.logged_fields, fields, "logged steps' fields"),
    )
    parts = [f"{n:,} of {whole:,} {what} ({n / whole:.0%})" for n, whole, what in shares if n]
    parts += [counted(inference.choices, "choice")] * bool(inference.choices)
    return "; ".join(parts) or "nothing: all was logged"
