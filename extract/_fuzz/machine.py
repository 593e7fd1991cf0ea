"""Playing the model as the game would: each action gives what a recording would give the rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .._check.rules import Failure
from .._errors import Place
from .._recordings.episodes import Transition
from .._runner.crashes import place_of
from .._runner.driver import Driver, Raised, WrongResult
from .._runner.mistakes import described
from .._runner.project import Project
from .._runner.readings import context
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET
from .._vocabulary.chance import Chosen, Dice, bare, opened
from .._vocabulary.outcomes import WON, Outcome

_PLAYING = "NOT_FINISHED"
SubjectKind = Literal["rule", "invariant", "range", "function", "timeout", "translation"]


class Subject(NamedTuple):
    """What can fail: a rule, an invariant, a field's range, one of the model's functions."""

    kind: SubjectKind
    name: str


class Fault(Exception):
    def __init__(self, subject: Subject, failure: Failure) -> None:
        self.subject, self.failure = subject, failure

    @property
    def identity(self) -> tuple[Subject, tuple[Place, ...]]:
        """A function that raises on two lines has two faults."""
        return self.subject, self.failure.trace[-1:] if self.subject.kind == "function" else ()


@dataclass(frozen=True)
class Run:
    """Actions from a level's start, or else from the state before a recorded transition.

    One that makes choices is a `Chosen`. Those of `start` come first, as one with no action.
    """

    level: int
    actions: tuple[Any, ...]
    origin: Transition | None = None


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class State:
    """A world, and how it was reached."""

    level: int
    world: Any
    reading: Any
    k: int = 0
    origin: Transition | None = None
    parent: "State | None" = None
    # With its choices. For a first world, those of `start`, or None.
    action: Any = None

    def run(self, *then: Any) -> Run:
        actions, state = [], self
        while state.parent is not None:
            actions.append(state.action)
            state = state.parent
        actions += [state.action] * (state.action is not None)
        return Run(self.level, (*reversed(actions), *then), state.origin)


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """An action taken. `after` is None if it ends the level, and `nw` if it ends the game."""

    before: State
    # The action, with its choices.
    move: Any
    nw: Any
    ctx: Mapping[str, Any]
    after: State | None

    @property
    def w(self) -> Any:
        return self.before.reading

    @property
    def action(self) -> Any:
        return bare(self.move)

    def run(self) -> Run:
        return self.before.run(self.move)


class Machine:
    """Its methods raise `Fault` where a function of the model raises, or gives the wrong thing."""

    def __init__(self, project: Project) -> None:
        self.model = model = project.model
        self._driver = Driver(model)
        self.readings, record = project.readings, project.record
        self.layouts = dict(self.readings.layouts) or model.default_layouts()
        frames = list(record.frames)
        # In a log, a win ends the run. In ARC it leads to the next level.
        self._has_level_ups = (
            any(isinstance(frame.shown, Screen) for frame in frames)
            if frames
            else model.action_type is None
        )
        self._last_levels = {frame.shown_level for frame in frames if frame.state == "WIN"}

    def first(self, level: int, dice: Dice | None = None) -> State:
        world = self.call("start", level, dice := dice or Dice())
        return State(level, world, self._reading(level, world), action=dice.with_choices(None))

    def recorded(self, transition: Transition) -> State:
        """The state before it. Only where a reading is the whole world."""
        world = self.readings.reading(transition.before)
        return State(transition.before.shown_level, world, world, transition.k, transition)

    def take(self, state: State, move: Any, dice: Dice | None = None) -> Step:
        """The dice take the place of the move's own choices."""
        level, k, action = state.level, state.k + 1, bare(move)
        dice = dice or Dice(move.choices if type(move) is Chosen else ())
        if action != RESET:
            result = self.call("step", level, state.world, action, dice)
        elif self.model.restart:
            result, k = self.call("restart", level, state.world), 0
        else:
            result, k = self.call("start", level, dice), 0
        action = dice.with_choices(action)
        if not isinstance(result, Outcome):
            reading = self._reading(level, result)
            after = State(level, result, reading, k, state.origin, state, action)
            return Step(state, action, reading, self._context(state, level, _PLAYING), after)
        if result is not WON:
            return Step(state, action, None, self._context(state, level, "GAME_OVER"), None)
        if self._has_level_ups and level + 1 in self.layouts and level not in self._last_levels:
            ctx = self._context(state, level + 1, _PLAYING)
            return Step(state, action, self.first(level + 1).reading, ctx, None)
        ctx = self._context(state, level + self._has_level_ups, "WIN")
        return Step(state, action, None, ctx, None)

    def play(self, run: Run) -> Iterator[State | Step]:
        """The first state, and then each step, until the level ends."""
        choices, moves = opened(run.actions)
        state = self.recorded(run.origin) if run.origin else self.first(run.level, Dice(choices))
        yield state
        for action in moves:
            # As an attempt's first action, a reset may begin the whole game again.
            if bare(action) == RESET and state.k == 0:
                continue
            yield (step := self.take(state, action))
            if step.after is None:
                return
            state = step.after

    def suggestions(self, state: State) -> list[Any]:
        if self.model.actions is None:
            return []
        found = self.call("actions", state.level, state.world)
        return [action for action in found if action != RESET]

    def call(self, name: str, level: int, *arguments: Any) -> Any:
        try:
            return getattr(self._driver, name)(self.layouts[level], *arguments)
        except Raised as error:
            failure = Failure(str(error), error.crash.trace)
        except WrongResult as error:
            trace = (place,) if (place := place_of(error.function)) else ()
            failure = Failure(f"{name} must not return {described(error.value)}", trace)
        raise Fault(Subject("function", name), failure)

    def _reading(self, level: int, world: Any) -> Any:
        return self.call("observe", level, world) if self.model.observe else world

    def _context(self, state: State, level_next: int, state_next: str) -> Mapping[str, Any]:
        return context(
            level=state.level,
            level_next=level_next,
            state=_PLAYING,
            state_next=state_next,
            layout=self.layouts[state.level],
            layout_next=self.layouts[level_next if state_next == _PLAYING else state.level],
            k=state.k,
        )
