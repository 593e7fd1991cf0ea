"""What a draft gets wrong when it replays a record."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from .._recordings.actions import format_action
from .._recordings.episodes import Attempt, Frame, Record
from .._runner.series import attempts_of
from .._screens.changes import told
from .._screens.components import to_numpy
from .._screens.pictures import Screen
from .._vocabulary.outcomes import Outcome, Unreadable
from .library.looking import Pixels
from .library.mechanics import NOWHERE
from .search import Draft

_ENDS = {None: "goes on", Outcome.WON: "is won", Outcome.LOST: "is lost"}


@dataclass(frozen=True)
class Miss:
    frame: Frame
    # What the draft drew, if it is the screen that is wrong, and otherwise how it ended the move.
    guess: Screen | Outcome | None
    outcome: Outcome | None = None

    def __str__(self) -> str:
        action = format_action(self.frame.action)
        if not isinstance(self.guess, Screen):
            recorded, guessed = _ENDS[self.outcome], _ENDS[self.guess]
            return f"after {action} the level {recorded}; in the draft it {guessed}"
        shown = cast(Screen, self.frame.shown)
        if (shown.width, shown.height) != (self.guess.width, self.guess.height):
            return f"after {action} the screen has another size"
        return f"after {action}, from the draft's screen: {'; '.join(told(self.guess, shown, 3))}"


class Replay:
    """With `may_look`, it goes on after a miss from what the screen shows."""

    def __init__(self, draft: Draft, record: Record, may_look: bool) -> None:
        self._names, self._may_look = draft.program.names, may_look
        # The pixels that were ever wrong.
        self.wrong = np.zeros(draft.scene.footage.size[::-1], bool)
        series = attempts_of(*record.recordings, restarts=bool(draft.dynamics.lasting))
        attempts = [attempt for attempt in series if attempt.from_start]
        self.moves = sum(not move.is_reset for attempt in attempts for move in attempt.moves)
        screens = defaultdict[int, list[Any]](list)
        for attempt in attempts:
            screens[attempt.level] += [one.shown for one in attempt.frames if not one.ends_game]
        layouts = {n: self._names["read_layout"](n, own) for n, own in screens.items()}
        self.misses = [miss for one in attempts for miss in self._of(one, layouts[one.level])]

    def _differing(self, drawn: Screen, shown: Screen) -> Pixels:
        if (drawn.width, drawn.height) != (shown.width, shown.height):
            return np.ones_like(self.wrong)
        return np.asarray(to_numpy(drawn) != to_numpy(shown))

    def _of(self, attempt: Attempt, layout: Any) -> Iterator[Miss]:
        step, render, read = (self._names[name] for name in ("step", "render", "read"))
        world, lasting = self._names["start"](layout), np.zeros_like(self.wrong)
        for move in (None, *attempt.moves):
            frame, before = move.after if move else attempt.first, world
            if move and move.is_reset:
                world, guess = self._names["restart"](layout, world), None
            elif move:
                result = step(layout, world, frame.action)
                guess = result if isinstance(result, Outcome) else None
                if guess is not move.outcome:
                    yield Miss(frame, guess, move.outcome)
                if move.outcome:
                    continue
                world = world if guess else result
            shown, drawn = cast(Screen, frame.shown), render(layout, world)
            if drawn == shown:
                lasting[:] = False
                continue
            differing = self._differing(drawn, shown)
            self.wrong |= differing
            if (differing & ~lasting).any() and not (move and guess):
                yield Miss(frame, drawn)
            reading = read(layout, shown, before) if self._may_look else None
            if reading and not isinstance(reading, Unreadable):
                seen = {name: value for name, value in vars(reading).items() if value != NOWHERE}
                world = replace(world, **seen)
            lasting = self._differing(render(layout, world), shown)
