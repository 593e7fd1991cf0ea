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
from .._runner.readings import Unrecorded
from .._runner.values import Size
from .._screens.pictures import Screen

Kind = Literal["start", "reading", "outcome", "exception", "pixels", "layers"]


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


class Nearest(Document):
    """A run that nearly explains a line."""

    # Its unlogged steps since the line before, and last the line's own.
    steps: list[str]
    # The world that it comes to, or how else it ends.
    result: str
    # The fields that rule it out. The model's value is on the left, the recorded one on the right.
    differences: list[Difference]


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
    # What the model drew. The recorded screen is `frame.shown`, or else this one of its `layers`.
    expected: Screen | None = None
    layer: int | None = None
    # Where the record leaves something out, and nothing that it could be explains the line.
    nearest: tuple[Nearest, ...] = ()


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
    # With `animate`: the layers before those screens that were compared, and those that were not.
    layers: int | None = None
    layers_not_covered: int = 0
    # The screens that end a game, and that `render_end` drew.
    endings: int = 0
    # With `animate`: the steps whose line keeps only the settled screen.
    without_layers: int = 0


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
    inference: Unrecorded | None = None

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
    # Which of the frame's layers, from 0.
    layer: Count | None
    nearest: list[Nearest]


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
    # Those before the settled screens. Null where the model has no animate.
    layers: Count | None
    layers_not_covered: Count
    # The screens that end a game, and that render_end drew.
    endings: Count


class CheckJson(Result):
    recordings: Count
    # Duplicates included, and inferred steps left out.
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
    # Null where the record leaves nothing out.
    inference: Unrecorded | None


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
