"""What a check found, as plain data for the terminal, JSON and the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import astuple

from .._documents import Count, Document, PlaceJson, Result
from .._errors import Place, Problem
from .._recordings.episodes import Frame, Transition
from .._runner.model import Region
from .._runner.values import Size
from .._screens.pictures import Screen

Kind = Literal["start", "reading", "outcome", "exception", "pixels"]


class Difference(Document):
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
    # The variables and fields that the failed expression rests on, with their values as text.
    inputs: Mapping[str, str] = field(default_factory=dict)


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

    kind: Kind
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
        replay = self.replay or ReplayVerdict(0, 0, 0, ())
        pixels = self.pixels or PixelVerdict(0, {}, (), 0.0, ())
        not_covered = sum(pixels.not_covered.values())
        return CheckJson.of(
            self,
            rules={name: _rule_json(rule) for name, rule in self.rules.items()},
            replay=ReplayJson.of(replay, **_compared(self.replay)),
            pixels=PixelsJson.of(pixels, **_compared(self.pixels), not_covered=not_covered),
        ).as_json()


class ChangeJson(Document):
    field: str
    before: str
    after: str


class DeviationJson(Document):
    field: str
    expected: str
    recorded: str


class FailureJson(Document):
    recording: str
    line: Count
    # Null at the start of an attempt.
    action: str | None
    cause: str
    # Lines of the model, innermost last.
    trace: list[PlaceJson]


class ViolationJson(FailureJson):
    # The sides of the comparison that failed.
    compared: list[Difference]
    # From w to nw.
    changes: list[ChangeJson]
    # The variables and fields that it rests on, with their values.
    inputs: dict[str, str]


class MismatchJson(FailureJson):
    kind: Kind
    differences: list[DeviationJson]


class RuleJson(Document):
    hits: Count
    violations: Count
    out_of_scope: dict[str, Count]
    python_only: str | None
    failures: list[ViolationJson]


class _ComparedJson(Document):
    # False where the model lacks step, or render.
    checked: bool
    mismatches: Count
    failures: list[MismatchJson]


class ReplayJson(_ComparedJson):
    attempts: Count
    steps: Count
    not_replayed: Count


class PixelsJson(_ComparedJson):
    screens: Count
    not_covered: Count
    # Of the compared screens' pixels, those outside UNDRAWN.
    share: Annotated[float, Meta(ge=0, le=1)]


class CheckJson(Result):
    recordings: Count
    # Duplicates included.
    transitions: Count
    # Duplicates within a recording count once, as in the rules' counts.
    distinct: Count
    levels_won: list[Count]
    rules: dict[str, RuleJson]
    replay: ReplayJson
    pixels: PixelsJson
    # How much each level's layout holds.
    layouts: dict[str, Size]
    unreadable: dict[str, Count]
    skipped: dict[str, Count]
    warnings: list[str]


def _rule_json(rule: RuleVerdict) -> RuleJson:
    failures = list(map(failure_json, rule.violations))
    return RuleJson.of(rule, violations=len(failures), failures=failures)


def _compared(part: ReplayVerdict | PixelVerdict | None) -> dict[str, Any]:
    failures = list(map(failure_json, part.mismatches if part else ()))
    return {"checked": part is not None, "mismatches": len(failures), "failures": failures}


def failure_json(found: Violation | Mismatch) -> FailureJson:
    trace = list(map(PlaceJson.of, found.trace))
    where = {"recording": found.frame.path, "line": found.frame.line, "trace": trace}
    if isinstance(found, Mismatch):
        differences = [DeviationJson(*astuple(one)) for one in found.differences]
        return MismatchJson.of(found, **where, differences=differences)
    changes = [ChangeJson(*astuple(one)) for one in found.changes]
    return ViolationJson.of(found, **where, changes=changes)
