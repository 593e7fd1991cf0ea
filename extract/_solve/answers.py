"""The most that a search can say about a level."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from .._documents import Count, Document, Result
from .._lean.messages import Message
from .._proof.proofs import CheckedTheorem, Proof
from .._proof.theorems import Addition
from .._recordings.actions import format_action
from .._types.base import ValueMismatch, to_data
from .._vocabulary.chance import bare, opened
from .clicks import LOST_TRACK, lost_track
from .conclusions import Conclusions
from .levels import Level
from .search import Exploration, Fault, Run, exhaust, planned, shorter_than, wander


@dataclass(frozen=True)
class Answer:
    """It counts only once the kernel has accepted the addition."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    addition: Addition | None = None
    plan: Run | None = None
    shortest: bool = False
    # This says less: a longer run may still make `step` fail.
    none_shorter: bool = False
    # Of the certificate, if there is one.
    states: int | None = None
    # Why the verdict is unknown, or the plan not known to be shortest.
    reason: str | None = None
    fault: Fault | None = None
    warnings: tuple[str, ...] = ()
    rejected: bool = False
    # What is left to say if the kernel rejects the certificate.
    fallback: "Answer | None" = None
    # The certificate has one click for each region of the screen.
    by_regions: bool = False
    wins_on_engine: bool | None = None

    @property
    def ok(self) -> bool:
        is_sound = self.fault is None and not self.rejected and self.wins_on_engine is not False
        return self.verdict != "unknown" and is_sound

    def after_rejection(self, error: Message) -> "Answer":
        is_lost = self.by_regions and lost_track(error)
        blame = "the kernel rejects what the search found: "
        return replace(
            self.fallback or Answer("unknown"),
            reason=LOST_TRACK if is_lost else blame * (not error.is_undecided) + error.headline,
            fault=self.fault,
            warnings=self.warnings,
            rejected=not (is_lost or error.is_undecided),
        )

    def as_json(self) -> dict[str, Any]:
        failure = None
        if fault := self.fault:
            run, trace = list(map(format_action, fault.run)), list(map(str, fault.crash.trace))
            failure = FaultJson(run, fault.crash.error, trace)
        return AnswerJson.of(
            self,
            length=None if self.plan is None else _length(self.plan),
            plan=None if self.plan is None else list(map(format_action, self.plan)),
            failure=failure,
            theorems=[one.name for one in self.addition.theorems] if self.addition else [],
        ).as_json()


@dataclass(frozen=True)
class Solution:
    """There is no proof if no level has a verdict."""

    answers: Mapping[int, Answer]
    proof: Proof | None

    @property
    def ok(self) -> bool:
        return all(one.ok for one in self.answers.values())

    def as_json(self) -> dict[str, Any]:
        levels = {number: one.as_json() for number, one in self.answers.items()}
        theorems = self.proof.theorems if self.proof else {}
        return SolveJson.of(self, about="model", levels=levels, theorems=theorems).as_json()


class FaultJson(Document):
    """A run at whose end step raises in Python."""

    run: list[str]
    error: str
    trace: list[str]


class AnswerJson(Document):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    length: Count | None
    # It is proved that no shorter plan exists, and that step never fails.
    shortest: bool
    # The same, but a longer run may make step fail.
    none_shorter: bool
    plan: list[str] | None
    # The size of the certificate.
    states: Count | None
    # Why the verdict is unknown, or the plan not proved shortest.
    reason: str | None
    failure: FaultJson | None
    # For a game's source: whether the plan wins on the real engine, after those before it.
    wins_on_engine: bool | None
    warnings: list[str]
    theorems: list[str]


class SolveJson(Result):
    """It is `ok` if every level has a verdict, and step was not seen to fail."""

    # The verdicts are about the model, not the real system.
    about: Literal["model"]
    levels: dict[str, AnswerJson]
    # What the kernel accepted, by name.
    theorems: dict[str, CheckedTheorem]


_WITHOUT_RESTART = (
    "this is about the first attempt, and what `restart` keeps may allow a win later. "
    "The claim `level {} is unwinnable` covers every attempt"
)
_RAISES = "step raises in a state that can be reached"


def _length(run: Run) -> int:
    return len(opened(run)[1])


def _name(level: Level, what: str) -> str:
    return f"Game.Levels.L{level.number}_{what}"


def answer(level: Level) -> Answer:
    plan, complaint = planned(level)
    explored = Exploration(found=plan) if plan else wander(level)
    drawn = Conclusions(level, f"L{level.number}")
    if explored.found is not None:
        result = _won(level, explored.found, explored.fault)
    elif explored.is_complete:
        drawn.unwinnable(_name(level, "unwinnable"), explored)
        result = Answer("unwinnable", drawn.addition, states=len(explored.worlds))
    else:
        reason = _RAISES if explored.fault else explored.stopped
        result = Answer("unknown", reason=reason, fault=explored.fault)
    is_limited = result.verdict == "unwinnable" and level.game.source.restart
    warnings = (
        complaint,
        _unannounced(level, result.fault) if result.fault else None,
        _WITHOUT_RESTART.format(level.number) if is_limited else None,
    )
    by_regions = result.states is not None and level.regions is not None
    return replace(result, by_regions=by_regions, warnings=tuple(filter(None, warnings)))


def _unannounced(level: Level, fault: Fault) -> str | None:
    """Why `step` got an action that its annotation leaves out, if it did."""
    source = level.game.source
    declared = list(source.compiler.parameters(source.path, "step").values())[2:3]
    try:
        for kind in filter(None, declared if _length(fault.run) else ()):
            to_data(bare(fault.run[-1]), kind)
    except ValueMismatch:
        return (
            f"step is annotated to take {kind}, but every action is tried, since Python does not "
            "enforce that. If the others do nothing, have step return `w` for them"
        )
    return None


def _won(level: Level, plan: Run, fault: Fault | None) -> Answer:
    while (shorter := shorter_than(level, _length(plan))).found is not None:
        plan, fault = shorter.found, fault or shorter.fault
    drawn = Conclusions(level, f"L{level.number}")
    drawn.winnable(_name(level, "winnable"), plan)
    won = Answer("winnable", drawn.addition, plan)
    fault, reason, everywhere = fault or shorter.fault, shorter.stopped, None
    step = level.game.source.step
    if not fault and not reason and step and (step.fails or step.draws):
        everywhere = exhaust(level, goal=lambda _: False)
        fault = everywhere.fault
        if everywhere.stopped and not fault:
            drawn.needs(_name(level, "needs"), _length(plan), shorter)
            why = level.game.unlisted or f"to rule that out {everywhere.stopped}"
            reason = f"step has operations that can raise, and {why}"
            bounded = replace(won, addition=drawn.addition, none_shorter=True, reason=reason)
            return replace(bounded, states=len(shorter.worlds), fallback=won)
    if fault or reason:
        return replace(won, reason=_RAISES if fault else reason, fault=fault)
    drawn.shortest(_name(level, "shortest"), _length(plan), shorter, everywhere)
    states = len((everywhere or shorter).worlds)
    return Answer("winnable", drawn.addition, plan, True, True, states, fallback=won)
