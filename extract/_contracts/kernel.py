"""Putting theorems to Lean. A goal lists what to try, and each round tries the next of each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .._compiler.program import Translation
from .._errors import refused
from .._lean.audit import audit, print_axioms
from .._lean.checker import check_text
from .._lean.messages import Message

# The kernel keeps what it has computed, so this also ends a check that would take minutes.
MOST_MEGABYTES = 1500
# The codes of the errors after which nothing can be proved.
NO_LEAN = ("no-lean", "runtime-broken")
_OPENING = """\
open Extract
set_option Elab.async false
set_option linter.all false
set_option maxErrors 100000
set_option maxRecDepth 100000
"""
_METER = """\
macro "metered " counted:command : command => `(#eval IO.getNumHeartbeats
  $counted:command
  #eval IO.getNumHeartbeats)
"""
_LIMITED = re.compile(r"^(?=set_option maxHeartbeats ([1-9]\d*))", re.MULTILINE)


@dataclass(frozen=True)
class Attempt:
    """`finding` is what it would show. `preamble` is what must be declared first."""

    finding: str
    name: str
    statement: str
    proof: str
    preamble: str = ""

    @property
    def text(self) -> str:
        heading = f"{self.preamble}theorem Proved.{self.name}"
        return f"{heading} :\n    {self.statement} := by\n  {self.proof}\n"


@dataclass(frozen=True)
class Theorem:
    finding: str
    name: str
    axioms: tuple[str, ...]


@dataclass(eq=False)
class Goal:
    attempts: Sequence[Attempt]
    theorem: Theorem | None = None
    # What Lean said against the latest attempt.
    errors: list[str] = field(default_factory=list)
    # In thousands of heartbeats, as `maxHeartbeats` counts, of its attempts that have a limit.
    work: int = 0


@dataclass
class Section:
    """A translation, and goals about it, in a namespace of their own."""

    namespace: str
    translation: Translation
    goals: list[Goal] = field(default_factory=list)
    # Further modules of the runtime, for its proofs.
    imports: tuple[str, ...] = ()

    def parts(self, attempts: Iterable[Attempt]) -> list[str]:
        return [
            f"\nnamespace {self.namespace}\n\n{self.translation.text}\n",
            *(attempt.text + "\n" for attempt in attempts),
            f"end {self.namespace}\n",
        ]


def _heading(sections: Iterable[Section]) -> str:
    needed = {"Extract.Laws"}.union(*([*s.translation.imports, *s.imports] for s in sections))
    return "".join(f"import {module}\n" for module in sorted(needed)) + _OPENING


def prove(sections: Sequence[Section], most_seconds: float | None = None) -> float:
    """Gives each goal the theorem of its first attempt that the kernel accepts, if any.

    Returns Lean's processor time. A round that takes `most_seconds` raises `LimitReached`.
    """
    seconds = 0.0
    rounds = max((len(goal.attempts) for s in sections for goal in s.goals), default=0)
    for turn in range(rounds):
        still_open = [
            (section, [g for g in section.goals if not g.theorem and turn < len(g.attempts)])
            for section in sections
        ]
        if chosen := [(section, goals) for section, goals in still_open if goals]:
            seconds += _round(chosen, turn, most_seconds)
    return seconds


def _round(
    chosen: list[tuple[Section, list[Goal]]], turn: int, most_seconds: float | None
) -> float:
    heading = _heading(section for section, _ in chosen) + _METER
    parts: list[tuple[Goal | None, str]] = [(None, heading)]
    names: dict[Goal, str] = {}
    for section, goals in chosen:
        own = section.parts(goal.attempts[turn] for goal in goals)
        texts = [_LIMITED.sub("metered ", text) for text in own]
        parts += zip([None, *goals, None], texts, strict=True)
        names |= {goal: f"{section.namespace}.Proved.{goal.attempts[turn].name}" for goal in goals}
    texts = [*(text for _, text in parts), print_axioms(names.values())]
    run = check_text("".join(texts), most_megabytes=MOST_MEGABYTES, most_seconds=most_seconds)
    for tried in names:
        tried.errors = []
    for (goal, text), said in zip(parts, run.by_part(texts), strict=False):
        if goal:
            goal.work += _work(text, said)
        for error in (one for one in said if one.severity == "error" and one.line):
            if goal is None:
                hint = "this is a fault of the toolkit: please report it"
                cause = f"Lean rejects the translation: {error.text}"
                raise refused(cause, hint=hint, code="bad-translation")
            goal.errors.append(error.text)
    checked = audit(names.values(), run.messages)
    for goal, name in names.items():
        if not goal.errors and name not in checked.faults:
            goal.theorem = Theorem(goal.attempts[turn].finding, name, checked.axioms[name])
    return run.usage.cpu_seconds


def _work(text: str, said: list[Message]) -> int:
    """If Lean ended before its last reading, as for want of memory, all the limits count."""
    limits = [*map(int, _LIMITED.findall(text.replace("metered ", "")))]
    readings = [int(one.text) for one in said if one.text.strip().isdecimal()]
    if len(readings) != 2 * len(limits):
        return sum(limits)
    return (sum(readings[1::2]) - sum(readings[::2])) // 1000


def lean_file(sections: Sequence[Section]) -> str:
    """The translations, with the theorems that were accepted."""
    text = _heading(sections)
    for section in sections:
        proved = [(goal.attempts, goal.theorem.finding) for goal in section.goals if goal.theorem]
        accepted = (a for attempts, finding in proved for a in attempts if a.finding == finding)
        text += "".join(section.parts(accepted))
    return text
