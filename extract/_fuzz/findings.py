"""What fuzzing found, as plain data for the terminal, JSON and pytest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .._check.verdicts import Difference
from .._documents import Count, Document, PlaceJson, Result
from .._errors import Place, Problem
from .machine import Subject, SubjectKind

# What a field does on a transition. An attempt begins after a reset, or a level-up.
Situation = Literal["changes", "stays", "begins"]


@dataclass(frozen=True)
class Counterexample:
    """`run` holds the arguments of `extract.testing.play`, if a run shows the failure."""

    subject: Subject
    cause: str
    trace: tuple[Place, ...]
    test: str
    run: Mapping[str, Any] | None = None
    # The recorded frame, for a rule that the record itself violates.
    frame: Place | None = None
    compared: tuple[Difference, ...] = ()
    # The values at the failure, by name, as text.
    values: Mapping[str, str] = field(default_factory=dict)


class Survivor(Document):
    """A wrong value that every rule accepts. It has no frame if a walk made the transition."""

    frame: PlaceJson | None
    level: int
    action: str
    right: str
    wrong: str


class Tally(Document):
    """Transitions on which the rules reject every wrong value of a field, some, and none."""

    pinned: int
    loose: int
    free: int
    accepted: Survivor | None

    @property
    def trials(self) -> int:
        return self.pinned + self.loose + self.free

    @property
    def is_weak(self) -> bool:
        """Hidden state can leave a field loose on many transitions, whatever the rules say."""
        return self.trials > 0 and (self.pinned == 0 or 2 * self.free > self.trials)


@dataclass(frozen=True)
class FieldStrength:
    tallies: Mapping[Situation, Tally]

    @property
    def weak(self) -> dict[Situation, Tally]:
        """First screens count only for a field that nothing else shows."""
        within = {s: tally for s, tally in self.tallies.items() if s != "begins"}
        return {s: tally for s, tally in (within or self.tallies).items() if tally.is_weak}


class RuleStrength(Document):
    recorded_hits: int
    walked_hits: int
    can_fail: bool

    @property
    def is_in_scope(self) -> bool:
        return self.recorded_hits + self.walked_hits > 0


@dataclass(frozen=True)
class Strength:
    """`source` says whose transitions were corrupted."""

    source: Literal["recordings", "walks"]
    fields: Mapping[str, FieldStrength]
    rules: Mapping[str, RuleStrength]

    @property
    def unpinned(self) -> list[str]:
        return [name for name, strength in self.fields.items() if strength.weak]

    @property
    def never_failing(self) -> list[str]:
        return [name for name, r in self.rules.items() if r.is_in_scope and not r.can_fail]

    @property
    def never_in_scope(self) -> list[str]:
        return [name for name, rule in self.rules.items() if not rule.is_in_scope]


class Forgery(Document):
    """A wrong value with which the record would still be explained."""

    frame: PlaceJson
    right: str
    wrong: str


class Corruptions(Document):
    tried: Count
    accepted: Count
    example: Forgery | None


class Tolerance(Document):
    """Lines with one wrong field or action, and how many of them the model would explain."""

    tried: Count
    accepted: Count
    # Others, on which the search ran out of steps.
    undecided: Count
    fields: Mapping[str, Corruptions]

    @property
    def unchecked(self) -> list[str]:
        """The fields that could have been logged with any of the values tried."""
        return [name for name, one in self.fields.items() if one.accepted == one.tried]


class Branch(PlaceJson):
    """A way through `step` that no recording takes, and a run that does, if one was found."""

    condition: str
    run: Mapping[str, Any] | None


class Branches(Document):
    total: int
    untried: tuple[Branch, ...]


@dataclass(frozen=True)
class Disagreement:
    function: str
    place: Place
    cause: str
    arguments: Mapping[str, str]


@dataclass(frozen=True)
class Comparison:
    """How many calls of each function Lean confirmed, and how many it could not evaluate."""

    agreed: Mapping[str, int]
    undecided: int
    disagreements: tuple[Disagreement, ...]


class Walks(Document):
    """`invariants` says how often each was checked."""

    steps: int
    states: int
    levels: int
    remembered: int
    invariants: Mapping[str, int]


@dataclass(frozen=True)
class Findings:
    """A part is None if it could not be done, and `not_checked` then says why."""

    seed: int
    is_strict: bool
    counterexamples: tuple[Counterexample, ...]
    walks: Walks | None
    strength: Strength
    branches: Branches | None
    comparison: Comparison | None
    corrupted_lines: Tolerance | None
    not_checked: Mapping[str, str]
    warnings: tuple[Problem, ...]

    @property
    def is_weak(self) -> bool:
        strength = self.strength
        if self.corrupted_lines and self.corrupted_lines.unchecked:
            return True
        return bool(strength.unpinned or strength.never_failing or strength.never_in_scope)

    @property
    def ok(self) -> bool:
        return not self.counterexamples and not (self.is_strict and self.is_weak)

    def as_json(self) -> dict[str, Any]:
        own = ("ok", "seed", "walks", "branches", "corrupted_lines", "not_checked", "warnings")
        return FuzzJson.of(
            self.strength,
            **{name: getattr(self, name) for name in own},
            counterexamples=list(map(_counterexample_json, self.counterexamples)),
            corrupted=self.strength.source,
            fields={name: each.tallies for name, each in self.strength.fields.items()},
            translation=self.comparison and ComparisonJson.of(self.comparison),
        ).as_json()


class CounterexampleJson(Document):
    kind: SubjectKind
    name: str
    cause: str
    # With `start` and `actions`, the arguments of extract.testing.play. Null where there is no run.
    level: int | None
    start: str | None
    actions: list[Any] | None
    # Where the record itself violates the rule.
    frame: PlaceJson | None
    # Lines of the model, innermost last.
    trace: list[PlaceJson]
    values: dict[str, str]
    # A pytest file that fails.
    test: str


class ComparisonJson(Document):
    # Calls that the kernel confirmed, by function.
    agreed: dict[str, Count]
    undecided: Count


class FuzzJson(Result):
    """A part that was not done is null, and `not_checked` says why."""

    seed: int
    counterexamples: list[CounterexampleJson]
    # Fields of the next reading that no rule fixes, as in `piece.x` or `pads[].y`.
    unpinned: list[str]
    # Rules that accept every corrupted reading and outcome.
    never_failing: list[str]
    # Rules in scope neither in the record nor in a walk.
    never_in_scope: list[str]
    rules: dict[str, RuleStrength]
    # Whose transitions were corrupted.
    corrupted: Literal["recordings", "walks"]
    fields: dict[str, dict[Situation, Tally]]
    walks: Walks | None
    branches: Branches | None
    translation: ComparisonJson | None
    # Null unless the model has step, and the record is a log or leaves something out.
    corrupted_lines: Tolerance | None
    not_checked: dict[str, str]
    warnings: list[str]


def _counterexample_json(found: Counterexample) -> CounterexampleJson:
    return CounterexampleJson.of(
        found,
        **found.subject._asdict(),
        **{key: (found.run or {}).get(key) for key in ("level", "start", "actions")},
        frame=found.frame and PlaceJson.of(found.frame),
        trace=list(map(PlaceJson.of, found.trace)),
    )
