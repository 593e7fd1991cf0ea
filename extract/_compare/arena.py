"""One level of the game and of the model, played side by side and judged as `check` judges."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Self

from msgspec.structs import replace

from .._check.follower import Follower
from .._check.verdicts import Mismatch
from .._errors import ExtractError
from .._recordings.actions import format_action
from .._recordings.episodes import Episode, Frame, Record, Recording, Transition
from .._runner.project import Project
from .._runner.reader import Reader
from .._runner.values import snapshot
from .._vocabulary.actions import RESET, Action
from .._vocabulary.outcomes import WON, Outcome, Unreadable
from .real import GameRaised, RealGame

Run = tuple[Action, ...]


class Differs(Exception):
    """The run is from the level's start, and ends at the difference."""

    def __init__(self, frames: tuple[Frame, ...], mismatch: Mismatch) -> None:
        self.frames, self.mismatch = frames, mismatch

    @property
    def run(self) -> Run:
        return run_of(self.frames)


def run_of(frames: tuple[Frame, ...]) -> Run:
    return tuple(frame.action for frame in frames[1:])  # type: ignore[misc]


class Arena:
    """`first` is the game at the level's start, and is never played itself."""

    def __init__(self, project: Project, first: RealGame) -> None:
        self.project, self.model, self.first = project, project.model, first
        self.opening = replace(first.frame, action=RESET)
        self.number = self.opening.level
        self.actions = 0
        # The shortest run that has won the game's level, and the first on which the game raised.
        self.win: Run | None = None
        self.crash: tuple[Run, str] | None = None
        # Runs whose screens have shown more of the level than the record does.
        self.revealing: list[tuple[Frame, ...]] = []
        self._use(self._layout_with([(self.opening,)]))

    def _use(self, layout: Any) -> None:
        self.layout, self.reader = layout, Reader(self.model)

    def _layout_with(self, runs: Iterable[tuple[Frame, ...]]) -> Any:
        path = self.opening.path
        new = Recording(path, path.name, tuple(Episode(None, frames) for frames in runs))
        record = Record((*self.project.record.recordings, new))
        return Reader(self.model).layouts(record, [self.number])[self.number]

    def played(self, run: Iterable[Action]) -> "Pair":
        """As much of the run as can be played. Raises `Differs`."""
        pair = Pair(self)
        for action in run:
            if not pair.allows(action):
                break
            pair.play(action)
        return pair

    def difference(self, run: Run) -> Differs | None:
        try:
            self.played(run)
        except Differs as found:
            return found
        return None

    def with_hindsight(self, found: Differs) -> Differs | None:
        """What is left of it once the layout is read as `check` will read it, with this run."""
        layout = self._layout_with([found.frames])
        if snapshot(layout) == snapshot(self.layout):
            return found
        other = copy(self)
        other._use(layout)
        return other.difference(found.run)

    def learn_from(self, frames: tuple[Frame, ...]) -> None:
        self.revealing.append(frames)
        self._use(self._layout_with(self.revealing))


class Pair:
    """The game and the model's world after the same run. There is no world after an outcome."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self._game = arena, arena.first.copy()
        self.frames: tuple[Frame, ...] = (arena.opening,)
        self.outcome: Outcome | None = None
        self.world: Any = None
        self._last_world: Any = None
        self._is_over = False
        self._reading: int | None = None
        self._judge(None)

    @property
    def run(self) -> Run:
        return run_of(self.frames)

    def copy(self) -> Self:
        twin = copy(self)
        twin._game = self._game.copy()
        return twin

    def allows(self, action: Action) -> bool:
        if action != RESET:
            return self.world is not None
        # After a RESET, `check` takes the world of a game's source from the engine.
        if self._arena.model.game:
            return False
        # At a level's start, a RESET would go back to the first level.
        return not (self._is_over or self.outcome is WON or self.frames[-1].action == RESET)

    def play(self, action: Action) -> None:
        arena = self._arena
        arena.actions += 1
        try:
            frame = self._game.play(action)
        except GameRaised as error:
            self._is_over, self.world = True, None
            if arena.crash is None or len(self.frames) < len(arena.crash[0]):
                arena.crash = (*self.run, action), str(error)
            return
        if action == RESET and frame.level != arena.number:
            self._is_over, self.world = True, None
            return
        move = Transition(self.frames[-1], frame, 0)
        self.frames, self.outcome = (*self.frames, frame), move.outcome
        if self.outcome is WON and (arena.win is None or len(self.frames) <= len(arena.win)):
            arena.win = self.run
        self._judge(None if action == RESET else move)

    def _judge(self, move: Transition | None) -> None:
        arena, frame = self._arena, self.frames[-1]
        follower = Follower(arena.model)
        reading = None if arena.model.render or self.outcome else self._read(frame, move)
        if move is None and arena.model.restart and len(self.frames) > 1:
            follower.go_on_from(arena.layout, self._last_world)
            follower.restart(frame, reading)
        elif move is None:
            follower.begin(arena.layout, frame, reading)
        else:
            follower.go_on_from(arena.layout, self.world)
            follower.advance(move, frame.action, reading)
        for mismatch in (*follower.mismatches, *follower.pixel_mismatches):
            raise Differs(self.frames, mismatch)
        self.world = follower.world
        self._last_world = self._last_world if self.world is None else self.world

    def _read(self, frame: Frame, move: Transition | None) -> Any:
        arena, action = self._arena, format_action(frame.action) if move else None
        self._reading = self._reading if move else None
        try:
            result = arena.reader.read(frame, arena.layout, self._reading)
        except ExtractError as error:
            problem = error.problems[0]
            trace = (problem.place,) if problem.place else ()
            cause = problem.cause.replace(f" on {frame.place}", "")
            raise Differs(self.frames, Mismatch("exception", frame, action, cause, trace)) from None
        assert result is not None
        if not isinstance(result, Unreadable):
            self._reading = result
            return arena.reader.table.values[result]
        if not arena.model.allow_unreadable:
            cause = f"the reader finds this screen unreadable: {result.reason}"
            raise Differs(self.frames, Mismatch("reading", frame, action, cause))
        return None
