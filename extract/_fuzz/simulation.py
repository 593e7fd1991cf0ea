"""Seeded random runs of a model."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any, Final

from .._errors import ExtractError, Place, refused
from .._recordings.actions import format_action
from .._recordings.episodes import Logged
from .._runner.crashes import place_of
from .._runner.driver import Driver, Raised, WrongResult
from .._runner.project import Project
from .._runner.values import by_fields
from .._vocabulary.actions import OFF_GRID, RESET
from .._vocabulary.chance import Dice
from .._vocabulary.outcomes import Outcome
from .declared import Declared
from .machine import Run

MOST_BRANCHES: Final = 20_000
_EXAMPLES: Final = 300
# Most actions do nothing in most states, and a run of those would test little.
_TRIES_FOR_A_CHANGE: Final = 8
_IDLE_CHANCE: Final = 0.15


class Simulator:
    def __init__(self, project: Project, seed: int = 0) -> None:
        self.project, self.model = project, project.model
        self.driver, self.random, self._seed = Driver(project.model), Random(seed), seed
        self.layouts = dict(project.readings.layouts) or self.model.default_layouts()
        if not (self.model.step and self.layouts):
            lacking = "no level has a layout" if self.model.step else "the model has no step"
            hint = "a run needs start and step, and LAYOUTS or a recording if there is a Layout"
            raise refused(f"there is no run: {lacking}", Place(self.model.root), hint, "usage")

    def dice(self) -> Dice:
        return Dice((), self.random.randrange)

    def walk(self, level: int, steps: int) -> Run:
        """It ends early with the level, where no action is left, or where the model fails."""
        layout, dice = self.layouts[level], self.dice()
        moves: list[Any] = []
        try:
            world = self.driver.start(layout, dice)
            moves += [dice.with_choices(None)] * bool(dice.choices)
            for _ in range(steps):
                if (action := self.some_action(level, world)) is None:
                    break
                try:
                    world = self.driver.step(layout, world, action, dice := self.dice())
                finally:
                    moves.append(dice.with_choices(action))
                if isinstance(world, Outcome):
                    break
        except (Raised, WrongResult) as error:
            raise self.failure(error, moves) from None
        return Run(level, tuple(moves))

    def failure(self, error: Raised | WrongResult, moves: Sequence[Any]) -> ExtractError:
        if isinstance(error, WrongResult):
            return error.refusal()
        taken = ", ".join(map(format_action, moves[-8:]))
        where = f" in a run that ends with {taken}" if moves else ""
        return error.crash.refusal(f"{error.name} raised{where}", place_of(self.model.step))

    def some_action(self, level: int, world: Any) -> Any:
        """One of the model's `actions`, or else of its type; most often one that does something."""
        layout, kinds = self.layouts[level], self._kinds
        if self.model.actions:
            kinds = _by_kind(self.driver.actions(layout, world))
        action = None
        for _ in range(_TRIES_FOR_A_CHANGE * bool(kinds)):
            action = self.random.choice(self.random.choice(kinds))
            if self.random.random() < _IDLE_CHANCE or self._changes(layout, world, action):
                break
        return action

    def _changes(self, layout: Any, world: Any, action: Any) -> bool:
        try:
            return by_fields(self.driver.step(layout, world, action, self.dice())) != by_fields(
                world
            )
        except (Raised, WrongResult):
            return True

    @cached_property
    def _kinds(self) -> list[list[Any]]:
        """Recorded actions, and as many of the type's."""
        if self.model.actions:
            return []
        recorded = map(self.project.readings.action, self.project.record.transitions)
        declared = Declared(self.project)
        drawn = declared.some(declared.move, _EXAMPLES, self._seed)
        known = _by_kind(one for one in recorded if not isinstance(one, Logged))
        if not (kinds := known + _by_kind(one for one in drawn if one != OFF_GRID)):
            hint = "define actions(layout, w), which lists the moves worth trying"
            raise refused("there is no action to try", Place(self.model.root), hint, "usage")
        return kinds


def _by_kind(actions: Iterable[Any]) -> list[list[Any]]:
    """By class, or else an action with a number in it would crowd out those with none."""
    kinds = defaultdict[type, dict[Hashable, Any]](dict)
    for action in actions:
        if action != RESET:
            kinds[type(action)][by_fields(action)] = action
    return [list(kind.values()) for kind in kinds.values()]
