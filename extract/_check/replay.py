"""Replaying a whole record, and counting what that covers."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from .._errors import Place
from .._recordings.episodes import Attempt, Frame, Transition
from .._runner.mistakes import mistake
from .._runner.project import Project
from .._runner.readings import Inferred, Readings
from .._runner.series import attempts_of
from .._runner.values import by_fields
from .._screens.pictures import Screen
from .follower import Follower
from .pixels import drawn_pixels
from .verdicts import PixelVerdict, ReplayVerdict


def replay(project: Project) -> tuple[ReplayVerdict, PixelVerdict | None]:
    """Replay every attempt that has its first frame. The model must have `step`."""
    model, readings = project.model, project.readings
    run, unopened = _Replay(project), set[Frame]()
    for recording in project.record.recordings:
        for attempt in attempts_of(recording, restarts=bool(model.restart)):
            if not attempt.from_start:
                unopened.update(attempt.frames)
            run.follow(attempt, readings)
    follower = run.follower
    verdict = ReplayVerdict(run.attempts, run.steps, run.not_replayed, tuple(follower.mismatches))
    return verdict, _pixel_verdict(project, follower, unopened) if model.render else None


class _Replay:
    """It counts the steps that are logged."""

    def __init__(self, project: Project) -> None:
        model = project.model
        self.follower = Follower(model, project.readings.unexplained)
        self.attempts = self.steps = self.not_replayed = 0
        self._has_given_up = False
        # Where a reading is all that is compared, and all of the world, a step need pass only once.
        self._remembers = not (model.observe or model.render)
        self._worlds: dict[Hashable, Any] = {}
        # The world to which it leads. That may differ from the reading, as in the order of a dict.
        self._passed: dict[Hashable, Any] = {}

    def follow(self, attempt: Attempt, readings: Readings) -> None:
        follower, layout = self.follower, readings.layouts[attempt.level]
        is_followed = attempt.from_start and not self._gives_up(attempt.first, readings)
        if is_followed:
            self.attempts += 1
            first = attempt.first
            follower.begin(layout, first, readings.reading(first), readings.opening(first))
        for move in attempt.moves:
            frame, is_logged = move.after, type(move.after) is not Inferred
            is_followed = is_followed and not self._gives_up(frame, readings)
            if move.is_reset:
                if is_followed:
                    self.attempts += 1
                    follower.restart(frame, readings.reading(frame))
            elif not is_followed or follower.world is None:
                self.not_replayed += is_logged
            else:
                self.steps += is_logged
                self._advance(move, readings)

    def _advance(self, move: Transition, readings: Readings) -> None:
        follower, number = self.follower, readings.numbers.get(move.after)
        action, reading = readings.move(move), readings.reading(move.after)
        if not self._remembers or number is None or move.outcome:
            follower.advance(move, action, reading)
            return
        step = move.before.shown_level, id(action), number
        if (key := (id(follower.world), step)) not in self._passed:
            key = id(self._kept(follower.world)), step
        if key in self._passed:
            follower.world = self._passed[key]
            return
        known = len(follower.mismatches)
        follower.advance(move, action, reading)
        if len(follower.mismatches) == known:
            follower.world = self._passed[key] = self._kept(follower.world)

    def _kept(self, world: Any) -> Any:
        """The first one like it, which lives on, so that its `id` stands for its value."""
        return self._worlds.setdefault(by_fields(world), world)

    def _gives_up(self, frame: Frame, readings: Readings) -> bool:
        """Nothing is inferred after the line at which the search ran out of steps."""
        if readings.unexplained and (stuck := readings.unexplained.get(frame)):
            self._has_given_up |= not stuck.is_certain
        return self._has_given_up


def _pixel_verdict(project: Project, follower: Follower, unopened: set[Frame]) -> PixelVerdict:
    model, compared, endings = project.model, set(follower.compared), set(follower.endings)
    sizes, left_out = Counter[tuple[int, int]](), Counter[str]()
    screens = [frame for frame in project.record.frames if isinstance(frame.shown, Screen)]
    for frame in screens:
        assert isinstance(frame.shown, Screen)
        if frame in compared:
            sizes[frame.shown.width, frame.shown.height] += 1
        elif frame in endings:
            continue
        elif frame.ends_game:
            left_out["end a game"] += 1
        elif frame in unopened:
            left_out["are in an attempt with no first screen"] += 1
        else:
            left_out["follow a mismatch"] += 1
    total = sum(width * height * count for (width, height), count in sizes.items())
    drawn = sum(drawn_pixels(*size, model.undrawn) * count for size, count in sizes.items())
    if total and not drawn:
        cause = "UNDRAWN covers the whole screen, so no pixel is compared"
        raise mistake(cause, Place(model.root / "model" / "__init__.py"))
    share = drawn / total if total else 0.0
    mismatches = tuple(follower.pixel_mismatches)
    layers = sum(follower.animated.values())
    return PixelVerdict(
        screens=len(compared),
        not_covered=dict(left_out),
        undrawn=model.undrawn,
        share=share,
        mismatches=mismatches,
        layers=layers if model.animate else None,
        layers_not_covered=sum(f.layer_count - 1 for f in screens) - layers,
        endings=len(endings),
        without_layers=follower.without_layers,
    )
