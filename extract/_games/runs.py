"""The worlds that the real engine goes through. Nothing here is translated."""

import inspect
import itertools
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any, Self

from arcengine import ActionInput, GameAction

from .._screens.pictures import Screen
from .._vocabulary.actions import Action, Move, Reset
from .addresses import naming
from .playing import action_input
from .reach import Reach
from .states import world_of


@dataclass(frozen=True)
class Moment:
    world: Any
    level: int
    state: str
    # Whether two of the game's arrays have cells in common, which those of `world` have not.
    has_views: bool


def copy_of(game: Any) -> Any:
    """Copying is the dearest part of a search, and play leaves the other levels alone."""
    near = game._levels[game.level_index : game.level_index + 2]
    others = (one for one in (*game._clean_levels, *game._levels) if one not in near)
    return deepcopy(game, {id(one): one for one in others})


class Run:
    """A new game, as arc-agi makes one. The game's own code runs in every method, and may raise."""

    def __init__(self, game_class: type, reach: Reach) -> None:
        self._reach, self._names = reach, itertools.count()
        takes_seed = "seed" in inspect.signature(game_class).parameters
        with naming(self._names):
            self._game = game_class(**({"seed": 0} if takes_seed else {}))

    @property
    def level(self) -> int:
        """How many are completed."""
        return int(self._game._score)

    @property
    def levels(self) -> range:
        return range(len(self._game._levels))

    def copy(self) -> Self:
        twin, number = copy(self), next(self._names)
        twin._game = copy_of(self._game)
        self._names, twin._names = itertools.count(number), itertools.count(number)
        return twin

    def offers(self, move: Move) -> bool:
        """The engine passes the others on to the game all the same."""
        return action_input(move).id.value in self._game._available_actions

    def play(self, action: Action) -> Moment:
        sent = (
            ActionInput(id=GameAction.RESET) if isinstance(action, Reset) else action_input(action)
        )
        with naming(self._names):
            layers = self._game.perform_action(sent, raw=True).frame
        if not layers:
            raise ValueError("the game is over before this action")
        return self._moment(layers[-1])

    def jump(self, level: int) -> Moment:
        """Sets a level up as a win of the one before it would."""
        game = self._game
        with naming(self._names):
            game._score = level
            game.set_level(level)
            return self._moment(game.camera.render(game.current_level.get_sprites()))

    def _moment(self, layer: Any) -> Moment:
        world, has_views = world_of(self._game, Screen.from_rows(layer), self._reach)
        return Moment(world, self.level, self._game._state.name, has_views)
