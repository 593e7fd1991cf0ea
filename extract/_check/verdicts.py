"""What a check found, as plain data for the terminal, JSON and the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .._errors import Place, Problem
from .._recordings.episodes import Frame, Transition
from .._runner.model import Region
from .._runner.values import Size
from .._screens.pictures import Screen


@dataclass(frozen=True)
class Difference:
    """A field in which two values differ, such as `piece.x`, with both as text."""

    field: str
    left: str
    right: str


@dataclass(frozen=True)
class Violation:
    """A transition on which a rule does not hold, or raises."""

    rule: str
    frame: Frame
    action: str
    cause: str
    # The failing line of the rule, or the model's calls that led to an exception, innermost last.
    trace: tuple[Place, ...]
    # Where the two sides of the comparison that failed differ.
    compared: tuple[Difference, ...]
    # What changed from `w` to `nw`.
    changes: tuple[Difference, ...]


@dataclass(frozen=True)
class RuleVerdict:
    """One rule over the record. All counts take the duplicates within a recording as one."""

    name: str
    description: str
    python_only: str | None
    hits: int
    violations: tuple[Violation, ...]
    # Each reason for being out of scope, the commonest first.
    out_of_scope: Mapping[str, int]
    # Every transition in scope, duplicates included.
    covered: tuple[Transition, ...]


@dataclass(frozen=True)
class Mismatch:
    """A frame that the model's `start`, `step`, `observe` or `render` does not reproduce."""

    kind: Literal["start", "reading", "outcome", "exception", "pixels"]
    frame: Frame
    # None on the first frame of an attempt.
    action: str | None
    cause: str
    trace: tuple[Place, ...] = ()
    # The model's value is on the left, the recorded one on the right.
    differences: tuple[Difference, ...] = ()
    # What `render` drew. The recorded screen is `frame.shown`.
    expected: Screen | None = None


@dataclass(frozen=True)
class ReplayVerdict:
    attempts: int
    steps: int
    # Moves of attempts with no first screen, or after a mismatch that leaves the world unknown.
    not_replayed: int
    mismatches: tuple[Mismatch, ...]


@dataclass(frozen=True)
class PixelVerdict:
    screens: int
    # The screens that were not compared, by reason.
    not_covered: Mapping[str, int]
    undrawn: tuple[Region, ...]
    # The share of each compared screen's pixels that lies outside `undrawn`.
    share: float
    mismatches: tuple[Mismatch, ...]


@dataclass(frozen=True)
class Verdict:
    """The result of a check. `replay` is None without `step`, and `pixels` without `render`."""

    recordings: int
    transitions: int
    distinct: int
    levels_won: tuple[int, ...]
    rules: Mapping[str, RuleVerdict]
    replay: ReplayVerdict | None
    pixels: PixelVerdict | None
    layouts: Mapping[int, Size]
    # How many frames have no reading, by the reader's reason.
    unreadable: Mapping[str, int]
    skipped: Mapping[str, int]
    warnings: tuple[Problem, ...]

    @property
    def violations(self) -> list[Violation]:
        return [violation for rule in self.rules.values() for violation in rule.violations]

    @property
    def mismatches(self) -> list[Mismatch]:
        return [m for part in (self.replay, self.pixels) if part for m in part.mismatches]

    @property
    def ok(self) -> bool:
        return not self.violations and not self.mismatches

    def __bool__(self) -> bool:
        """So that `assert check(...)` cannot pass by accident."""
        return self.ok

    def as_json(self) -> dict[str, Any]:
        """The object that `extract check --json` prints."""
        replay = self.replay or ReplayVerdict(0, 0, 0, ())
        pixels = self.pixels or PixelVerdict(0, {}, (), 0.0, ())
        return {
            "version": 1,
            "ok": self.ok,
            "recordings": self.recordings,
            "transitions": self.transitions,
            "distinct": self.distinct,
            "levels_won": list(self.levels_won),
            "rules": {name: _rule_json(rule) for name, rule in self.rules.items()},
            "replay": {
                "checked": self.replay is not None,
                "attempts": replay.attempts,
                "steps": replay.steps,
                "not_replayed": replay.not_replayed,
                "mismatches": len(replay.mismatches),
                "failures": list(map(mismatch_json, replay.mismatches)),
            },
            "pixels": {
                "checked": self.pixels is not None,
                "screens": pixels.screens,
                "not_covered": sum(pixels.not_covered.values()),
                "share": pixels.share,
                "mismatches": len(pixels.mismatches),
                "failures": list(map(mismatch_json, pixels.mismatches)),
            },
            "layouts": {
                str(level): {"values": size.values, "pixels": size.pixels}
                for level, size in self.layouts.items()
            },
            "unreadable": dict(self.unreadable),
            "skipped": dict(self.skipped),
            "warnings": list(map(str, self.warnings)),
        }


def _rule_json(rule: RuleVerdict) -> dict[str, Any]:
    return {
        "hits": rule.hits,
        "violations": len(rule.violations),
        "out_of_scope": dict(rule.out_of_scope),
        "python_only": rule.python_only,
        "failures": list(map(violation_json, rule.violations)),
    }


def _failure_json(failure: Violation | Mismatch) -> dict[str, Any]:
    return {
        "recording": str(failure.frame.path),
        "line": failure.frame.line,
        "action": failure.action,
        "cause": failure.cause,
        "trace": [place.as_json() for place in failure.trace],
    }


def _differences_json(found: tuple[Difference, ...], left: str, right: str) -> list[dict[str, str]]:
    return [{"field": d.field, left: d.left, right: d.right} for d in found]


def violation_json(violation: Violation) -> dict[str, Any]:
    return _failure_json(violation) | {
        "compared": _differences_json(violation.compared, "left", "right"),
        "changes": _differences_json(violation.changes, "before", "after"),
    }


def mismatch_json(mismatch: Mismatch) -> dict[str, Any]:
    differences = _differences_json(mismatch.differences, "expected", "recorded")
    return _failure_json(mismatch) | {"kind": mismatch.kind, "differences": differences}
