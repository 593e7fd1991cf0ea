"""Playing a recorded run again on the real engine, for the states that it goes through."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import TYPE_CHECKING, Any, Final

from .._errors import refused
from .._games.addresses import setting_up
from .._recordings.episodes import Frame
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET, Action
from .._vocabulary.chance import Dice, drawing_from
from .._vocabulary.outcomes import Unreadable
from .branches import every_branch
from .crashes import USER_ERRORS, Crash
from .inference.climb import climbed
from .inference.clues import pixels_apart
from .source_game import SourceGame
from .timer import working_on
from .values import by_fields

if TYPE_CHECKING:
    from .._games.runs import Moment, Run

_WAYS_TRIED: Final = 64
_MOST_WAYS: Final = 4096
_GAMES_KEPT: Final = 32


@dataclass(frozen=True)
class _Course:
    """One way in which the game may have gone. There is no moment where it raised."""

    run: "Run"
    moment: "Moment | None"
    frame: Frame
    earlier: "_Course | None"


class Shadow:
    """Goes a frame at a time, for as long as the game goes along with the recording.

    Once the game has drawn at random, each move is tried on copies, and those are kept that show
    the recorded screen.
    """

    def __init__(self, game: SourceGame) -> None:
        self._game = game
        self._courses: list[_Course] = []
        self._frames: list[Frame] = []
        self._has_drawn = self._is_astray = False
        self._parted: Unreadable | None = None

    def world_at(self, frame: Frame) -> Any:
        """A game that raises or ends otherwise in a move is left for the replay to report."""
        if not self._frames and (frame.action != RESET or frame.level):
            self._parted = Unreadable("the run is not recorded from the game's first screen")
        self._frames.append(frame)
        if self._parted:
            return self._parted
        courses = self._onward(frame)
        moment = courses[0].moment
        # The replay searches again, and tells a mismatch from a search that was too short.
        is_lost = self._is_astray and frame.action != RESET
        if moment and (moment.level, moment.state) == (frame.level, frame.state) and not is_lost:
            self._courses = courses
            return moment.world if len(courses) == 1 else Unreadable("chance leaves it open")
        if moment and frame.action == RESET:
            cause = f"this RESET leads to level {frame.level}, but in the game to {moment.level}"
            raise refused(cause, frame.place, "record it again with `extract record`", "bad-line")
        self._parted = Unreadable("the game has parted from the recording")
        return self._parted

    def worlds(self) -> dict[Frame, Any]:
        """With hindsight, those of one course."""
        found: dict[Frame, Any] = dict.fromkeys(self._frames, self._parted)
        course = next(iter(self._courses), None)
        while course and course.moment:
            found[course.frame], course = course.moment.world, course.earlier
        return found

    def _onward(self, frame: Frame) -> list[_Course]:
        befores: list[_Course | None] = [*self._courses] or [None]
        if not self._has_drawn or self._is_astray:
            course = self._played(befores[0], frame, dice := Dice())
            if not dice.choices or self._is_astray:
                return [course]
            self._has_drawn, befores = True, [self._again()]
        tried = [course for before in befores for course in self._ways(before, frame)]
        least = min(map(_distance, tried))
        # Nothing later can make up for this screen, so the search would be wasted.
        self._is_astray = any(least)
        best = {_key(course): course for course in reversed(tried) if _distance(course) == least}
        return list(best.values())[::-1][: 1 if self._is_astray else _GAMES_KEPT]

    def _ways(self, before: _Course | None, frame: Frame) -> Iterator[_Course]:
        call, fits = partial(self._on_a_copy, before, frame), False
        for count, (dice, course) in enumerate(every_branch(call), 1):
            fits = fits or not any(_distance(course))
            yield course
            is_vast = prod(options for options, _ in dice.offers) > _MOST_WAYS
            if count >= (_WAYS_TRIED if fits or is_vast else _MOST_WAYS):
                if not fits:
                    yield climbed(call, lambda _, one: _distance(one), None, 8 * _WAYS_TRIED)[1]
                return

    def _again(self) -> _Course | None:
        """The game before the latest frame. Until that, it drew nothing."""
        course = None
        for frame in self._frames[:-1]:
            course = self._played(course, frame, Dice())
        return course

    def _on_a_copy(self, before: _Course | None, frame: Frame, dice: Dice) -> _Course:
        return self._played(before, frame, dice, before.run.copy() if before else None)

    def _played(
        self, before: _Course | None, frame: Frame, dice: Dice, run: "Run | None" = None
    ) -> _Course:
        action: Action = frame.action  # type: ignore[assignment]
        last = before.frame if before else None
        is_set_up = last is None or action == RESET or frame.shown_level != last.shown_level
        with drawing_from(None if self._game.is_seeded else dice):
            run = run or (before.run if before else self._game.new_run())
            try:
                with working_on("the game", frame), setting_up() if is_set_up else nullcontext():
                    return _Course(run, run.play(action), frame, before)
            except USER_ERRORS as error:
                if last is None or action == RESET or run.level > last.level:
                    doing = f"setting up a level raised, at {frame.place}"
                    raise Crash.of(error).refusal(doing, frame.place) from None
                return _Course(run, None, frame, before)


def _key(course: _Course) -> object:
    return course.moment and by_fields(course.moment.world)


def _distance(course: _Course) -> tuple[int, int]:
    moment, frame = course.moment, course.frame
    if moment is None or (moment.level, moment.state) != (frame.level, frame.state):
        return 1 + (moment is None), 0
    assert isinstance(frame.shown, Screen)
    return 0, pixels_apart(moment.world.settled_screen, frame.shown, ())
