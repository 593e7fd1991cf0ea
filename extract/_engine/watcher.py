"""Comparing a model with a run while it is being played."""

from dataclasses import dataclass
from typing import Any

from .._check.follower import Follower
from .._check.rules import Failure, apply_to_case, violation_of
from .._check.verdicts import Mismatch, Violation
from .._recordings.actions import format_action
from .._recordings.episodes import Episode, Frame, Record, Recording, Transition
from .._runner.driver import Driver
from .._runner.inference.clues import Clue
from .._runner.inference.completion import unexplained
from .._runner.inference.reader import Clues
from .._runner.inference.trail import Trail, Way
from .._runner.model import Model
from .._runner.reader import Reader
from .._runner.readings import Case, Unexplained, context_of
from .._runner.series import is_level_reset
from .._runner.values import are_equal
from .._vocabulary.outcomes import LOST

Surprise = Violation | Mismatch


@dataclass
class _Pass:
    """One walk along a run, with fixed layouts."""

    model: Model
    layouts: dict[int, Any]

    def __post_init__(self) -> None:
        self._unexplained: dict[Frame, Unexplained] = {}
        self.follower = Follower(self.model, self._unexplained)
        self._reader, self._clues = Reader(self.model), Clues(self.model)
        self._trail: Trail | None = None
        self._frame: Frame | None = None
        self._transition: Transition | None = None
        self._reading: Any = None
        self._previous: int | None = None

    def see(self, frame: Frame) -> list[Surprise]:
        move = self._move_to(frame)
        layout = self.layouts[frame.shown_level]
        if move is None or move.begins_attempt:
            self._previous = None
        result = self._reader.read(frame, layout, self._previous)
        w, self._reading = self._reading, None
        found: list[Surprise] = []
        if isinstance(result, int):
            self._previous, self._reading = result, self._reader.table.values[result]
        elif result and not (frame.ends_game or self.model.allow_unreadable):
            cause = f"the reader finds this screen unreadable: {result.reason}"
            action = format_action(frame.action) if move else None
            found.append(Mismatch("reading", frame, action, cause))
        mismatches = self._mismatches(move, frame, layout) if self.model.step else []
        if result is None and not mismatches and self.follower.world is not None:
            self._reading = Driver(self.model).observe(layout, self.follower.world)
        # What comes before a reading depends on the steps that are not seen.
        if move and not self.model.unlogged:
            found += self._violations(move, w)
        return [*found, *mismatches]

    def _move_to(self, frame: Frame) -> Transition | None:
        if self._transition:
            self._transition = self._transition.then(frame)
        elif self._frame:
            self._transition = Transition(self._frame, frame, 0)
        self._frame = frame
        return self._transition

    def _violations(self, move: Transition, w: Any) -> list[Violation]:
        case = Case(w, move.after.action, self._reading, context_of(move, self.layouts), [move])
        results = [(r, apply_to_case(r, case)) for r in self.model.rules]
        return [
            violation_of(r, case, result) for r, result in results if isinstance(result, Failure)
        ]

    def _mismatches(self, move: Transition | None, frame: Frame, layout: Any) -> list[Mismatch]:
        follower, reading = self.follower, self._reading
        restarts = bool(move and self.model.restart and is_level_reset(move))
        if move and (restarts or (not move.is_reset and follower.world is not None)):
            way = self._way(self._clue(move, frame))
            if way and way.before:
                follower.go_on_from(self.layouts[move.before.shown_level], way.before.world)
            if restarts:
                follower.restart(frame, reading)
            else:
                follower.advance(move, way.move if way else frame.action, reading)
        if not restarts and (move is None or move.begins_attempt):
            if self.model.may_draw or self.model.unlogged:
                self._trail = Trail(self._clues.search(frame.shown_level, layout))
            way = self._way(self._clue(None, frame))
            follower.begin(layout, frame, reading, way.move.choices if way and way.move else ())
        return [*follower.mismatches, *follower.pixel_mismatches]

    def _clue(self, move: Transition | None, frame: Frame) -> Clue:
        number = None if self._reading is None else self._previous
        if move is None:
            return self._clues.opening(frame, number, self._reading)
        is_last = not (self.model.restart and move.outcome is LOST)
        return self._clues.of(move, frame.action, number, self._reading, is_last=is_last)

    def _way(self, clue: Clue) -> Way | None:
        """One that explains the run so far. The next frame may call for another."""
        if not (self._trail and self._trail.possible.nodes and self._frame):
            return None
        if stuck := self._trail.extend(clue):
            self._unexplained[self._frame] = unexplained(stuck, clue)
        return self._trail.last_way


class Watcher:
    """Finds the first frame that the model does not explain.

    A layout is read with hindsight, so a new screen may only have shown more of the level. Before
    a surprise counts, the layouts are read again as `check` will read them, this run included.
    """

    def __init__(self, model: Model, known: Record) -> None:
        self._model = model
        self._known = known
        self._frames: list[Frame] = []
        self._pass = _Pass(model, {})

    @property
    def layout(self) -> Any:
        return self._pass.layouts[self._frames[-1].shown_level]

    @property
    def world(self) -> Any:
        """The model's world now; None if it has no `step`, or the game has ended."""
        return self._pass.follower.world

    def see(self, frame: Frame) -> list[Surprise]:
        self._frames.append(frame)
        if frame.shown_level not in self._pass.layouts:
            self._pass.layouts[frame.shown_level] = self._layouts()[frame.shown_level]
        found = self._pass.see(frame)
        return self.review(found) if found else []

    def review(self, found: list[Surprise]) -> list[Surprise]:
        """What hindsight leaves of these surprises, or adds to them."""
        if are_equal(layouts := self._layouts(), self._pass.layouts):
            return found
        self._pass = _Pass(self._model, layouts)
        return next(filter(None, map(self._pass.see, self._frames)), [])

    def _layouts(self) -> dict[int, Any]:
        """Those of the levels played so far."""
        path = self._frames[0].path
        run = Recording(path, path.name, (Episode(None, tuple(self._frames)),))
        recordings = sorted((*self._known.recordings, run), key=lambda r: r.path)
        levels = {frame.shown_level for frame in self._frames}
        layouts = Reader(self._model).layouts(Record(tuple(recordings)), levels)
        return {level: layouts[level] for level in levels}
