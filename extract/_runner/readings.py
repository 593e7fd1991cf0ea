"""What the reader made of a record, and what the rules are given.

Nothing here runs the model, and the values may be of any form: the model's own objects, or the
same as stored data. So Python, the generated Lean and a certificate agree on `ctx` and duplicates.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

from .._documents import Count, Document
from .._errors import Problem
from .._recordings.episodes import UNNAMED, Frame, Recording, Transition
from .._vocabulary.chance import Chosen
from .._vocabulary.context import CONTEXT_KEYS
from .values import apart, by_fields


class Inferred(Frame, frozen=True):
    """A step that has no line. It is given that of the next step which has."""

    @classmethod
    def before(cls, frame: Frame, level: int) -> Self:
        return cls(frame.path, frame.line, UNNAMED, level, level, "NOT_FINISHED", None)


class Unrecorded(Document):
    """What the record leaves out, and a search has put in."""

    unlogged_steps: Count
    # Of the logged steps, those whose action the log does not name.
    unnamed_actions: Count
    choices: Count
    # With PARTIAL_LOG: the fields of the states after the logged steps; and those that are logged.
    fields: Count
    logged_fields: Count


@dataclass(frozen=True)
class Near:
    """A run that nearly explains a line."""

    unlogged: tuple[Any, ...]
    move: Any
    # A reading, an `Outcome` or a `Raised`.
    result: Any
    # The line's reading, with the result's fields where the line has none.
    reading: Any


@dataclass(frozen=True)
class Unexplained:
    """A line at which no world is possible any more."""

    nearest: tuple[Near, ...]
    # In how many worlds the line's action was tried, and in how many ways it went.
    worlds: int
    results: int
    # False where the search ran out of steps.
    is_certain: bool
    # Whether the line gives a whole world, from which a replay can go on.
    is_world: bool
    # An unlogged move that was not taken, with its `Raised`.
    raising: tuple[Any, Any] | None


@dataclass(frozen=True, eq=False)
class Readings:
    """A layout for each level, and a reading for each frame that has one."""

    layouts: Mapping[int, Any]
    # The distinct readings, in the order in which they first occur.
    values: tuple[Any, ...]
    # Each readable frame's position in `values`.
    numbers: Mapping[Frame, int]
    # The actions of logs, as the model's types read them.
    logged_actions: Mapping[Frame, Any] = field(default_factory=dict)
    # The reader's reason, for each frame that it could not read.
    unreadable: Mapping[Frame, str] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    # The choices of the `step` that leads to a frame, and of the `start` that does.
    moves: Mapping[Frame, Chosen] = field(default_factory=dict)
    openings: Mapping[Frame, Chosen] = field(default_factory=dict)
    unexplained: Mapping[Frame, Unexplained] = field(default_factory=dict)
    inference: Unrecorded | None = None
    # If anything was inferred: these as they were before, where a reading may have holes.
    logged: "Readings | None" = None

    def reading(self, frame: Frame) -> Any:
        """The frame's reading, or None."""
        number = self.numbers.get(frame)
        return None if number is None else self.values[number]

    @cached_property
    def other_layouts(self) -> Mapping[int, Any]:
        """In Lean, no two arguments of a rule have an object in common."""
        return {level: apart(layout) for level, layout in self.layouts.items()}

    def action(self, transition: Transition) -> Any:
        return self.logged_actions.get(transition.after, transition.after.action)

    def move(self, transition: Transition) -> Any:
        """The action, with its choices if it made any."""
        return self.moves.get(transition.after) or self.action(transition)

    def opening(self, frame: Frame) -> tuple[int, ...]:
        return self.openings[frame].choices if frame in self.openings else ()


class ReadingTable:
    """Gives readings with equal fields the same number."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Any) -> int:
        number = self._numbers.setdefault(by_fields(value), len(self.values))
        if number == len(self.values):
            self.values.append(apart(value))
        return number


def context(
    *,
    level: int,
    level_next: int,
    state: str,
    state_next: str,
    layout: Any,
    layout_next: Any,
    k: int,
) -> Mapping[str, Any]:
    """A rule's read-only `ctx`."""
    values = (level, level_next, state, state_next, layout, layout_next, k)
    return MappingProxyType(dict(zip(CONTEXT_KEYS, values, strict=True)))


def context_of(
    transition: Transition, layouts: Mapping[int, Any], others: Mapping[int, Any] | None = None
) -> Mapping[str, Any]:
    before, after = transition.before, transition.after
    return context(
        level=before.level,
        level_next=after.level,
        state=before.state,
        state_next=after.state,
        layout=layouts[before.shown_level],
        layout_next=(others or layouts)[after.shown_level],
        k=transition.k,
    )


@dataclass(frozen=True, eq=False)
class Case:
    """The four arguments of a rule, and the transitions of one recording that give exactly them."""

    w: Any
    action: Any
    nw: Any
    ctx: Mapping[str, Any]
    transitions: list[Transition]

    @property
    def transition(self) -> Transition:
        return self.transitions[0]


def cases_of(recording: Recording, readings: Readings) -> list[Case]:
    """The recording's transitions, in order, with duplicates counted once.

    Two transitions are duplicates when no rule could tell them apart.
    """
    found: dict[Hashable, Case] = {}
    numbers, keys, kinds = readings.numbers, dict[int, int](), dict[Hashable, int]()
    for transition in recording.transitions:
        before, after = transition.before, transition.after
        if (action := readings.action(transition)) is after.action and action == UNNAMED:
            continue
        # Equal lines of a log share one action.
        if id(action) not in keys:
            keys[id(action)] = kinds.setdefault(by_fields(action), len(kinds))
        key = (
            *(numbers.get(before), before.level, before.shown_level, before.state),
            *(numbers.get(after), after.level, after.shown_level, after.state),
            *(keys[id(action)], transition.k),
        )
        if key not in found:
            ctx = context_of(transition, readings.layouts, readings.other_layouts)
            w, nw = readings.reading(before), readings.reading(after)
            found[key] = Case(w, action, apart(nw) if nw is w else nw, ctx, [])
        found[key].transitions.append(transition)
    return list(found.values())
