"""What was recorded. These values compare by identity, so each can be a key in a table."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct

from .._errors import Place, Problem
from .._screens.pictures import Screen
from .._vocabulary.actions import Action, Reset
from .._vocabulary.outcomes import LOST, WON, Outcome
from .cells import as_cells


# Several of these are made for each line, and a frozen dataclass takes ten times as long to make.
class Logged(Struct, frozen=True):
    """A value from a log, as JSON text. Only the model's types say what it means."""

    text: str
    is_from_table: bool = False
    # As an ITF trace has it, where that differs: it tells sets, tuples and maps from lists.
    itf: str | None = None

    @property
    def value(self) -> Any:
        """Parsed afresh."""
        value = json.loads(self.text)
        return as_cells(value) if self.is_from_table else value


# The action of a step in a log that names no actions.
UNNAMED = Logged("null")


class Frame(Struct, frozen=True, eq=False):
    """One recorded moment, and the action that produced it."""

    path: Path
    line: int
    # None on the line that opens a run in a log.
    action: Action | Logged | None
    # The level counter. After the final win it is one past the last level.
    level: int
    # The level that `shown` belongs to, and whose layout reads it.
    shown_level: int
    state: str
    # The settled screen or the logged state. A log may leave it out when a run ends.
    shown: Screen | Logged | None
    logged_layout: Logged | None = None
    # The screens that come before the settled one, if the record was loaded with them.
    layers: tuple[Screen, ...] = ()
    # The level that the action won, where `shown` is already the next one's.
    won_level: int | None = None
    # With the settled one, and whether or not they were loaded.
    layer_count: int = 1
    # False where the line has room only for the settled screen, so that the others are unknown.
    keeps_layers: bool = True

    @property
    def played_level(self) -> int:
        return self.shown_level if self.won_level is None else self.won_level

    @property
    def ends_game(self) -> bool:
        return self.state in ("WIN", "GAME_OVER")

    @property
    def place(self) -> Place:
        return Place(self.path, self.line)


class Transition(Struct, frozen=True, eq=False):
    """Two frames in a row. The action is `after.action`."""

    before: Frame
    after: Frame
    # How many actions came earlier in the attempt that `before` belongs to.
    k: int

    @property
    def is_reset(self) -> bool:
        return isinstance(self.after.action, Reset)

    @property
    def outcome(self) -> Outcome | None:
        """What `step` must return here, unless it must return a world."""
        if (state := self.after.state) == "WIN" or self.after.level > self.before.level:
            return None if self.is_reset else WON
        return LOST if state == "GAME_OVER" and not self.is_reset else None

    @property
    def begins_attempt(self) -> bool:
        return self.is_reset or (self.outcome is WON and not self.after.ends_game)

    def then(self, frame: Frame) -> "Transition":
        """The transition from here to the next frame."""
        return Transition(self.after, frame, 0 if self.begins_attempt else self.k + 1)


@dataclass(frozen=True, eq=False)
class Attempt:
    """One try at a level. No move is a RESET, and only the last can have an outcome."""

    first: Frame
    moves: tuple[Transition, ...]
    # False where the recording begins in the middle: such an attempt cannot be replayed.
    from_start: bool

    @property
    def level(self) -> int:
        return self.first.shown_level

    @property
    def frames(self) -> list[Frame]:
        """Its frames. The one after a level-up is left out: it begins the next attempt."""
        later = (m.after for m in self.moves if m.outcome is None or m.after.ends_game)
        return [self.first, *later]


@dataclass(frozen=True, eq=False)
class Episode:
    """One unbroken run. It has a frame, and its first frame does not end the game."""

    game: str | None
    frames: tuple[Frame, ...]

    @cached_property
    def transitions(self) -> tuple[Transition, ...]:
        found: list[Transition] = []
        for before, after in pairwise(self.frames):
            found.append(found[-1].then(after) if found else Transition(before, after, 0))
        return tuple(found)

    @cached_property
    def attempts(self) -> tuple[Attempt, ...]:
        """Each frame is in the `frames` of exactly one of them."""
        found, moves = [], list[Transition]()
        first = self.frames[0]
        from_start = first.action is None or isinstance(first.action, Reset)
        for transition in self.transitions:
            if not transition.is_reset:
                moves.append(transition)
            if transition.begins_attempt:
                found.append(Attempt(first, tuple(moves), from_start))
                first, moves, from_start = transition.after, [], True
        return (*found, Attempt(first, tuple(moves), from_start))


@dataclass(frozen=True, eq=False)
class Recording:
    """One file."""

    path: Path
    # The path below the folder in which it was found, with slashes. Unique in a record.
    name: str
    episodes: tuple[Episode, ...]

    @property
    def frames(self) -> Iterator[Frame]:
        return (frame for episode in self.episodes for frame in episode.frames)

    @property
    def transitions(self) -> Iterator[Transition]:
        return (t for episode in self.episodes for t in episode.transitions)

    @property
    def attempts(self) -> Iterator[Attempt]:
        return (attempt for episode in self.episodes for attempt in episode.attempts)


@dataclass(frozen=True, eq=False)
class Record:
    """All the recordings that a command was given, and what was left out of them."""

    recordings: tuple[Recording, ...] = ()
    warnings: tuple[Problem, ...] = ()
    # Each reason for leaving out lines or files, with how many it left out.
    skipped: tuple[tuple[str, int], ...] = ()
    # Where its logs were taken to keep their keys.
    fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def frames(self) -> Iterator[Frame]:
        return (frame for recording in self.recordings for frame in recording.frames)

    @property
    def transitions(self) -> Iterator[Transition]:
        return (t for recording in self.recordings for t in recording.transitions)

    @property
    def attempts(self) -> Iterator[Attempt]:
        return (attempt for recording in self.recordings for attempt in recording.attempts)
