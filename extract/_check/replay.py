"""Following an attempt with `start` and `step`, and comparing readings and pixels on the way."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Transition
from .._runner.driver import Driver, Raised, WrongResult, resumed
from .._runner.mistakes import mistake
from .._runner.model import Model
from .._runner.project import Project
from .._runner.timer import working_on
from .._runner.values import apart, by_fields, snapshot
from .._screens.pictures import Screen
from .._vocabulary.outcomes import Outcome
from .differences import differences
from .explanations import returning_line
from .pixels import drawn_pixels, pixel_fault
from .verdicts import Mismatch, PixelVerdict, ReplayVerdict

_ENDS = {None: "goes on", Outcome.WON: "is won", Outcome.LOST: "is lost"}


class Follower:
    """Keeps the model's world in step with a run, a frame at a time.

    `world` is None while it is unknown: before `begin`, after a level ends, and after a mismatch in
    a model with hidden state. Without hidden state, it goes on from the recorded reading.
    """

    def __init__(self, model: Model) -> None:
        self.world: Any = None
        self.mismatches: list[Mismatch] = []
        self.pixel_mismatches: list[Mismatch] = []
        self.compared: list[Frame] = []
        self._model = model
        self._driver = Driver(model)
        self._layout: Any = None
        self._latest: dict[str, tuple[Any, ...]] = {}
        self._drawn: set[Hashable] = set()

    def begin(self, layout: Any, frame: Frame, reading: Any) -> None:
        self._layout, self.world = layout, None
        try:
            first = self._call("start", frame)
            self._arrive(resumed(self._model, first, reading), frame, reading, None)
        except Raised as error:
            self._lose_track(_exception(error, frame, None), reading)

    def go_on_from(self, layout: Any, world: Any) -> None:
        self._layout, self.world = layout, world

    def advance(self, move: Transition, action: Any, reading: Any) -> None:
        """Take a move from a known world. `reading` is that of `move.after`."""
        frame, text = move.after, format_action(action)
        reading = reading if move.outcome is None else None
        try:
            result = self._call("step", frame, self.world, action)
            outcome = result if isinstance(result, Outcome) else None
            if outcome is not move.outcome:
                said = f"step returns {outcome.name if outcome else 'a world'}"
                cause = f"{said}, but in the record the level {_ENDS[move.outcome]}"
                self._lose_track(Mismatch("outcome", frame, text, cause, self._at("step")), reading)
            elif outcome is None:
                self._arrive(result, frame, reading, text)
            else:
                self.world = None
        except Raised as error:
            self._lose_track(_exception(error, frame, text), reading)

    def _arrive(self, world: Any, frame: Frame, reading: Any, action: str | None) -> None:
        self.world = world
        seen = self._call("observe", frame, world) if self._model.observe else world
        if self._model.render and isinstance(frame.shown, Screen):
            self._compare_pixels(frame, frame.shown, action)
        if reading is None or _equal(seen, reading):
            return
        name = "start" if action is None else "step"
        cause = f"the world that {name} gives differs from the reading"
        found = Mismatch(
            "reading", frame, action, cause, self._at(name), differences(seen, reading)
        )
        self._lose_track(replace(found, kind="start") if action is None else found, reading)

    def _lose_track(self, mismatch: Mismatch, reading: Any) -> None:
        self.mismatches.append(mismatch)
        self.world = None if self._model.observe else reading

    def _compare_pixels(self, frame: Frame, recorded: Screen, action: str | None) -> None:
        self.compared.append(frame)
        key = (frame.shown_level, by_fields(self.world), recorded)
        if key in self._drawn:
            return
        try:
            expected = self._call("render", frame, self.world)
        except Raised as error:
            self.pixel_mismatches.append(_exception(error, frame, action))
            return
        if cause := pixel_fault(expected, recorded, self._model.undrawn):
            found = Mismatch("pixels", frame, action, cause, self._at("render"), expected=expected)
            self.pixel_mismatches.append(found)
        else:
            self._drawn.add(key)

    def _at(self, name: str) -> tuple[Place, ...]:
        """Where the latest call of this function returned."""
        layout, *others = self._latest[name]
        place = returning_line(getattr(self._model, name), (layout, *map(apart, others)))
        return (place,) if place else ()

    def _call(self, name: str, frame: Frame, *arguments: Any) -> Any:
        self._latest[name] = (self._layout, *arguments)
        try:
            with working_on(name, frame):
                return getattr(self._driver, name)(self._layout, *arguments)
        except WrongResult as error:
            raise error.refusal() from None


def _exception(error: Raised, frame: Frame, action: str | None) -> Mismatch:
    return Mismatch("exception", frame, action, str(error), error.crash.trace)


def _equal(left: Any, right: Any) -> bool:
    # NumPy's arrays have no truth value, a circle has no end, and a plain class has no `==`.
    with suppress(ValueError, RecursionError):
        if left == right:
            return True
    return snapshot(left) == snapshot(right)


def replay(project: Project) -> tuple[ReplayVerdict, PixelVerdict | None]:
    """Replay every attempt that has its first frame. The model must have `step`."""
    model, readings = project.model, project.readings
    follower = Follower(model)
    attempts = steps = not_replayed = 0
    unopened: set[Frame] = set()
    for attempt in project.record.attempts:
        if not attempt.from_start:
            not_replayed += len(attempt.moves)
            unopened.update(attempt.frames)
            continue
        attempts += 1
        layout = readings.layouts[attempt.level]
        follower.begin(layout, attempt.first, readings.reading(attempt.first))
        for move in attempt.moves:
            if follower.world is None:
                not_replayed += 1
            else:
                steps += 1
                follower.advance(move, readings.action(move), readings.reading(move.after))
    verdict = ReplayVerdict(attempts, steps, not_replayed, tuple(follower.mismatches))
    return verdict, _pixel_verdict(project, follower, unopened) if model.render else None


def _pixel_verdict(project: Project, follower: Follower, unopened: set[Frame]) -> PixelVerdict:
    model, compared = project.model, set(follower.compared)
    sizes, left_out = Counter[tuple[int, int]](), Counter[str]()
    for frame in project.record.frames:
        if not isinstance(frame.shown, Screen):
            continue
        if frame in compared:
            sizes[frame.shown.width, frame.shown.height] += 1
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
    return PixelVerdict(len(compared), dict(left_out), model.undrawn, share, mismatches)
