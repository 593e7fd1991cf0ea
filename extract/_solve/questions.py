"""What a search can be asked about a level. The kernel has yet to check each answer."""

from dataclasses import dataclass
from typing import Literal

from .._model.crashes import Crash
from .._proof.theorems import Addition
from .conclusions import Conclusions
from .levels import Condition, Level
from .search import Exploration, Run, exhaust, planned, wander


@dataclass(frozen=True)
class Finding:
    """The addition proves what was asked, or, if that is refuted, the opposite.

    Where the model fails, `run` leads to the `crash`. Otherwise it is the example, if there is one.
    """

    status: Literal["proved", "refuted", "fails", "open"]
    addition: Addition | None = None
    run: Run | None = None
    crash: Crash | None = None
    states: int = 0
    reason: str = ""


def _conclusions(level: Level, name: str) -> Conclusions:
    return Conclusions(level, name.rpartition(".")[2])


def _finding(explored: Exploration, drawn: Conclusions, *, wants_run: bool) -> Finding:
    if explored.found is not None:
        return Finding("proved" if wants_run else "refuted", drawn.addition, explored.found)
    if fault := explored.fault:
        return Finding("fails", run=fault.run, crash=fault.crash, reason=fault.crash.error)
    if explored.stopped:
        return Finding("open", reason=explored.stopped)
    status: Literal["proved", "refuted"] = "refuted" if wants_run else "proved"
    return Finding(status, drawn.addition, states=len(explored.worlds))


def _winning(level: Level, name: str, *, wants_run: bool) -> Finding:
    run, _ = planned(level)
    explored = Exploration(found=run) if run else (wander if wants_run else exhaust)(level)
    drawn = _conclusions(level, name)
    if explored.found is not None:
        drawn.winnable(name, explored.found)
    elif explored.is_complete:
        drawn.unwinnable(name, explored)
    return _finding(explored, drawn, wants_run=wants_run)


def winnable(level: Level, name: str) -> Finding:
    return _winning(level, name, wants_run=True)


def unwinnable(level: Level, name: str) -> Finding:
    return _winning(level, name, wants_run=False)


def shorter_than(level: Level, least: int) -> Exploration:
    """All the runs of fewer than `least` actions."""
    return exhaust(level, longest=least - 1) if least > 1 else Exploration()


def needs(level: Level, least: int, name: str) -> Finding:
    run, _ = planned(level)
    explored = Exploration(found=run) if run and len(run) < least else shorter_than(level, least)
    drawn = _conclusions(level, name)
    if explored.found is not None:
        drawn.winnable(name, explored.found, fewer_than=least)
    elif explored.is_complete:
        drawn.needs(name, least, explored)
    return _finding(explored, drawn, wants_run=False)


def _reaching(level: Level, condition: Condition, name: str, *, value: bool) -> Finding:
    """Look for a world where the condition has the value. Only a true one is wished for."""
    search = wander if value else exhaust
    explored = search(level, goal=lambda w: bool(condition.python(w)) == value)
    drawn = _conclusions(level, name)
    if explored.found is not None:
        drawn.reaches(name, condition, value, explored.found)
    elif explored.is_complete:
        drawn.always(name, condition, not value, explored)
    return _finding(explored, drawn, wants_run=value)


def always(level: Level, condition: Condition, name: str) -> Finding:
    return _reaching(level, condition, name, value=False)


def reachable(level: Level, condition: Condition, name: str) -> Finding:
    return _reaching(level, condition, name, value=True)
