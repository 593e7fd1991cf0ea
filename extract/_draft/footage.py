"""The part of a record that the search learns from, as arrays."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import cast

import numpy as np

from .._recordings.episodes import Attempt, Frame, Record
from .._runner.series import is_level_reset
from .._screens.components import to_numpy
from .._screens.pictures import Screen
from .._vocabulary.actions import Action, Click
from .._vocabulary.outcomes import Outcome
from .library.looking import Pixels

# More would only slow the search. What it finds is checked against all of the record.
MOST_MOVES = 2500
_MOST_PIXELS = 64 * 64 * MOST_MOVES


@dataclass(frozen=True)
class Turn:
    """An action on the frame with the number `before`. Without an outcome, the next one follows."""

    before: int
    action: Action
    outcome: Outcome | None


@dataclass(frozen=True, eq=False)
class Footage:
    """Frames are numbered through all attempts. Those that end a game are left out."""

    screens: list[Screen]
    levels: Pixels
    # For each frame, the action that led to it. None where an attempt begins.
    actions: list[Action | None]
    turns: list[Turn]
    has_other_sizes: bool
    # By one action, anywhere in the record, and at least 1.
    most_levels_won: int
    # By the first frame of an attempt, the last click before it, whose mark may still show.
    earlier_clicks: dict[int, Click]
    # By the first frame of an attempt that a level's RESET began, the last frame before that.
    resets: dict[int, int]

    @cached_property
    def pixels(self) -> Pixels:
        return np.array([to_numpy(screen) for screen in self.screens])

    @cached_property
    def follows(self) -> Pixels:
        return np.array([action is not None for action in self.actions])

    @cached_property
    def frames(self) -> dict[int, Pixels]:
        """The numbers of each level's frames. The level with the most comes first."""
        levels = Counter(self.levels.tolist()).most_common()
        return {level: np.flatnonzero(self.levels == level) for level, _ in levels}

    @cached_property
    def has_clicks(self) -> bool:
        return any(isinstance(turn.action, Click) for turn in self.turns)

    @property
    def size(self) -> tuple[int, int]:
        return self.screens[0].width, self.screens[0].height


def _size(attempt: Attempt) -> tuple[int, int]:
    screen = cast(Screen, attempt.first.shown)
    return screen.width, screen.height


def _earlier_clicks(record: Record) -> dict[Frame, Click]:
    found, last = {}, None
    for frame in record.frames:
        last = frame.action if isinstance(frame.action, Click) else last
        if last:
            found[frame] = last
    return found


def footage_of(record: Record) -> Footage:
    """The record must be of screens. Each level gets its share, but only one size is learnt."""
    sizes = Counter(_size(attempt) for attempt in record.attempts for _ in (0, *attempt.moves))
    size = max(sizes, key=lambda one: (sizes[one], one))
    attempts = [attempt for attempt in record.attempts if _size(attempt) == size]
    opened = [one for one in attempts if one.from_start]
    if 2 * sum(len(one.moves) for one in opened) > sum(len(one.moves) for one in attempts):
        attempts = opened
    by_level = defaultdict[int, list[Attempt]](list)
    for attempt in sorted(attempts, key=lambda one: not one.from_start):
        by_level[attempt.level].append(attempt)
    screens: list[Screen] = []
    levels: list[int] = []
    actions: list[Action | None] = []
    turns: list[Turn] = []
    clicks, earlier = _earlier_clicks(record), {}
    ends = {one.after: one.before for one in record.transitions if is_level_reset(one)}
    numbers, resets = dict[Frame, int](), {}
    most = max(2, min(MOST_MOVES, _MOST_PIXELS // (size[0] * size[1])))
    for attempt in filter(None, chain.from_iterable(zip_longest(*by_level.values()))):
        if len(screens) >= most:
            break
        if attempt.first in clicks:
            earlier[len(screens)] = clicks[attempt.first]
        if ends.get(attempt.first) in numbers:
            resets[len(screens)] = numbers[ends[attempt.first]]
        numbers[attempt.first] = len(screens)
        screens.append(cast(Screen, attempt.first.shown))
        actions.append(None)
        for move in attempt.moves[: most - len(screens)]:
            action = cast(Action, move.after.action)
            turns.append(Turn(len(screens) - 1, action, move.outcome))
            if move.outcome is None:
                screens.append(cast(Screen, move.after.shown))
                actions.append(action)
            if move.outcome is not Outcome.WON:
                numbers[move.after] = len(screens) - 1
        levels += [attempt.level] * (len(screens) - len(levels))
    won = max(1, *(t.after.level - t.before.level for t in record.transitions))
    return Footage(screens, np.array(levels), actions, turns, len(sizes) > 1, won, earlier, resets)
