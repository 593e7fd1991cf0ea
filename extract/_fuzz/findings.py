"""What fuzzing found, as plain data for the terminal, JSON and pytest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .._check.verdicts import Difference
from .._errors import Place, Problem
from .machine import Subject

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


@dataclass(frozen=True)
class Survivor:
    """A wrong value that every rule accepts. It has no place if a walk made the transition."""

    place: Place | None
    level: int
    action: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Tally:
    """Transitions on which the rules reject every wrong value of a field, some, and none."""

    pinned: int
    loose: int
    free: int
    survivor: Survivor | None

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


@dataclass(frozen=True)
class RuleStrength:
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


@dataclass(frozen=True)
class Branch:
    """A way through `step` that no recording takes, and a run that does, if one was found."""

    place: Place
    condition: str
    run: Mapping[str, Any] | None


@dataclass(frozen=True)
class Branches:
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


@dataclass(frozen=True)
class Walks:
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
    not_checked: Mapping[str, str]
    warnings: tuple[Problem, ...]

    @property
    def is_weak(self) -> bool:
        strength = self.strength
        return bool(strength.unpinned or strength.never_failing or strength.never_in_scope)

    @property
    def ok(self) -> bool:
        return not self.counterexamples and not (self.is_strict and self.is_weak)

    def as_json(self) -> dict[str, Any]:
        """The object that `extract fuzz --json` prints."""
        strength, walks, branches = self.strength, self.walks, self.branches
        return {
            "version": 1,
            "ok": self.ok,
            "seed": self.seed,
            "counterexamples": list(map(_counterexample_json, self.counterexamples)),
            "unpinned": strength.unpinned,
            "never_failing": strength.never_failing,
            "never_in_scope": strength.never_in_scope,
            "rules": {name: vars(rule) for name, rule in strength.rules.items()},
            "corrupted": strength.source,
            "fields": {
                name: {situation: _tally_json(tally) for situation, tally in each.tallies.items()}
                for name, each in strength.fields.items()
            },
            "walks": walks and vars(walks),
            "branches": branches
            and {"total": branches.total, "untried": list(map(_branch_json, branches.untried))},
            "translation": self.comparison
            and {"agreed": self.comparison.agreed, "undecided": self.comparison.undecided},
            "not_checked": dict(self.not_checked),
            "warnings": list(map(str, self.warnings)),
        }


def _counterexample_json(found: Counterexample) -> dict[str, Any]:
    return {
        "kind": found.subject.kind,
        "name": found.subject.name,
        "cause": found.cause,
        "level": None,
        "start": None,
        "actions": None,
        **(found.run or {}),
        "frame": found.frame and found.frame.as_json(),
        "trace": list(map(Place.as_json, found.trace)),
        "values": dict(found.values),
        "test": found.test,
    }


def _tally_json(tally: Tally) -> dict[str, Any]:
    survivor = tally.survivor
    accepted = survivor and {
        "frame": survivor.place and survivor.place.as_json(),
        **{key: value for key, value in vars(survivor).items() if key != "place"},
    }
    return {"pinned": tally.pinned, "loose": tally.loose, "free": tally.free, "accepted": accepted}


def _branch_json(branch: Branch) -> dict[str, Any]:
    return {**branch.place.as_json(), "condition": branch.condition, "run": branch.run}
