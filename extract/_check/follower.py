"""Following an attempt with `start` and `step`, and comparing readings and pixels on the way."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Transition
from .._runner.driver import Driver, Raised, WrongResult, resumed
from .._runner.model import Model
from .._runner.readings import Unexplained
from .._runner.timer import working_on
from .._runner.values import apart, are_equal, by_fields
from .._screens.pictures import Screen
from .._text import counted
from .._vocabulary.chance import Chosen, Dice, bare, drawing_from
from .._vocabulary.outcomes import Outcome
from .differences import differences
from .explanations import returning_line
from .nearest import with_nearest
from .pixels import pixel_fault
from .verdicts import Mismatch

_ENDS = {None: "goes on", Outcome.WON: "is won", Outcome.LOST: "is lost"}


class Follower:
    """Keeps the model's world in step with a run, a frame at a time.

    `world` is None while it is unknown: before `begin`, after a level ends, and after a mismatch in
    a model with hidden state. Without hidden state, it goes on from the recorded reading.
    """

    def __init__(self, model: Model, unexplained: Mapping[Frame, Unexplained] = {}) -> None:
        self.world: Any = None
        self.mismatches: list[Mismatch] = []
        self.pixel_mismatches: list[Mismatch] = []
        self.compared: list[Frame] = []
        # The frames whose layers were compared, with how many; and those that `render_end` drew.
        self.animated: dict[Frame, int] = {}
        self.endings: list[Frame] = []
        self.without_layers = 0
        self._model, self._unexplained = model, unexplained
        self._driver = Driver(model)
        self._layout: Any = None
        self._lost_in: Any = None
        self._latest: dict[str, tuple[Any, ...]] = {}
        self._drawn: set[Hashable] = set()

    def begin(self, layout: Any, frame: Frame, reading: Any, choices: tuple[int, ...] = ()) -> None:
        self._layout, self.world, self._lost_in = layout, None, None
        try:
            first = self._call("start", frame, choices)
            self._arrive(resumed(self._model, first, reading), frame, reading, "start")
        except Raised as error:
            self._lose_track(_exception(error, frame, None), reading)

    def restart(self, frame: Frame, reading: Any) -> None:
        """At a RESET that carries state over."""
        last, self._lost_in = self.world if self._lost_in is None else self._lost_in, None
        if last is None:
            self.world = None if self._model.observe else reading
            return
        try:
            self._arrive(
                self._call("restart", frame, last), frame, reading, "restart", frame.action
            )
        except Raised as error:
            self._lose_track(_exception(error, frame, format_action(frame.action)), reading)

    def go_on_from(self, layout: Any, world: Any) -> None:
        self._layout, self.world, self._lost_in = layout, world, None

    def advance(self, move: Transition, action: Any, reading: Any) -> None:
        """Take a move from a known world. `reading` is that of `move.after`."""
        frame, wanted, before = move.after, move.outcome, self.world
        reading = reading if wanted is None else None
        if frame in self._unexplained and not self._unexplained[frame].nearest:
            self._lose_track(Mismatch("reading", frame, None, "no action is possible"), reading)
            return
        try:
            result = self._call("step", frame, before, action)
            outcome = result if isinstance(result, Outcome) else None
            if outcome is not wanted:
                said = f"step returns {outcome.name if outcome else 'a world'}"
                cause = f"{said}, but in the record the level {_ENDS[wanted]}"
                found = Mismatch("outcome", frame, format_action(action), cause, self._at("step"))
                self._lose_track(found, reading)
                return
            self._compare_passing(before, frame, action)
            if outcome is None:
                self._arrive(result, frame, reading, "step", action)
            else:
                self.world, self._lost_in = None, before
        except Raised as error:
            self._lose_track(_exception(error, frame, format_action(action)), reading)

    def _arrive(
        self, world: Any, frame: Frame, reading: Any, name: str, action: Any = None
    ) -> None:
        self.world = world
        seen = self._call("observe", frame, world) if self._model.observe else world
        if self._model.render and isinstance(frame.shown, Screen):
            self.compared.append(frame)
            key = (frame.shown_level, by_fields(world), frame.shown)
            if key not in self._drawn and self._draws("render", frame, action, world):
                self._drawn.add(key)
        if reading is None or are_equal(seen, reading):
            return
        cause = f"the world that {name} gives differs from the reading"
        found = Mismatch(
            "reading", frame, _text(action), cause, self._at(name), differences(seen, reading)
        )
        self._lose_track(replace(found, kind="start") if name == "start" else found, reading)

    def _lose_track(self, mismatch: Mismatch, reading: Any) -> None:
        stuck = self._unexplained.get(mismatch.frame)
        self.mismatches.append(with_nearest(mismatch, stuck) if stuck else mismatch)
        is_lost = self._model.observe or (stuck and not stuck.is_world)
        self.world = None if is_lost else reading

    def _compare_passing(self, before: Any, frame: Frame, action: Any) -> None:
        """What is seen only on the way: the layers, and the screen that ends the game."""
        if not isinstance(frame.shown, Screen):
            return
        if self._model.animate and frame.keeps_layers:
            self._draws("animate", frame, action, before, action)
        elif self._model.animate:
            self.without_layers += 1
        if self._model.render_end and frame.ends_game:
            self.endings.append(frame)
            self._draws("render_end", frame, action, before, action)

    def _draws(self, name: str, frame: Frame, action: Any, *arguments: Any) -> bool:
        """Whether this function of the model gives what is recorded."""
        try:
            drawn = self._call(name, frame, *arguments)
        except Raised as error:
            self.pixel_mismatches.append(_exception(error, frame, _text(action)))
            return False
        found = self._layer_fault(drawn, frame) if name == "animate" else None
        if name != "animate" and isinstance(frame.shown, Screen):
            cause = pixel_fault(drawn, frame.shown, self._model.undrawn, name)
            found = Mismatch("pixels", frame, None, cause, expected=drawn) if cause else None
        if found:
            found = replace(found, action=_text(action), trace=self._at(name))
            stuck = self._unexplained.get(frame)
            self.pixel_mismatches.append(with_nearest(found, stuck) if stuck else found)
        return not found

    def _layer_fault(self, drawn: list[Screen], frame: Frame) -> Mismatch | None:
        recorded = frame.layers
        # A game may go on drawing once it has set up the next level, which is not replayed.
        if self._model.game and frame.won_level is not None:
            recorded = recorded[: len(drawn)]
        self.animated[frame] = len(recorded)
        counts = f"animate gives {counted(len(drawn), 'layer')}, but the record has {len(recorded)}"
        for n, (expected, layer) in enumerate(zip(drawn, recorded, strict=False)):
            if cause := pixel_fault(expected, layer, self._model.undrawn, "animate"):
                cause = f"in layer {n}, {cause}" + f"; {counts}" * (len(drawn) != len(recorded))
                return Mismatch("layers", frame, None, cause, expected=expected, layer=n)
        if len(drawn) != len(recorded):
            return Mismatch("layers", frame, None, f"{counts} before the settled screen")
        return None

    def _at(self, name: str) -> tuple[Place, ...]:
        """Where the latest call of this function returned."""
        layout, *others = self._latest[name]
        choices = others.pop() if name == "start" else ()
        choices = others[-1].choices if others and type(others[-1]) is Chosen else choices
        with drawing_from(Dice(choices)):
            arguments = (layout, *map(apart, map(bare, others)))
            place = returning_line(getattr(self._model, name), arguments)
        return (place,) if place else ()

    def _call(self, name: str, frame: Frame, *arguments: Any) -> Any:
        self._latest[name] = (self._layout, *arguments)
        try:
            with working_on(name, frame):
                return getattr(self._driver, name)(self._layout, *arguments)
        except WrongResult as error:
            raise error.refusal() from None


def _text(action: Any) -> str | None:
    return None if action is None else format_action(action)


def _exception(error: Raised, frame: Frame, action: str | None) -> Mismatch:
    return Mismatch("exception", frame, action, str(error), error.crash.trace)
