"""The game on the real engine, in a form from which a search can branch."""

from typing import Any, Self

from .._engine.game import action_input
from .._engine.sources import GameSource
from .._errors import ExtractError, Place, refused
from .._limits import Excess, limits
from .._recordings.episodes import Frame
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.timer import Overrun, time_limit
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET, Action


class GameRaised(Exception):
    def __init__(self, error: BaseException) -> None:
        super().__init__(Crash.of(error).error)


class RealGame:
    """`frame` is what a recording would hold last. It has no line."""

    frame: Frame

    def __init__(self, source: GameSource, game: Any, with_layers: bool) -> None:
        self.source, self._game, self._with_layers = source, game, with_layers

    @classmethod
    def opened(cls, source: GameSource, *, with_layers: bool = False) -> Self:
        try:
            with time_limit(seconds := limits().call_seconds):
                real = cls(source, source.new_game(), with_layers)
                real.play(RESET)
        except Overrun:
            excess = Excess("timeout", seconds)
            raise ExtractError(excess.problem("the game", Place(source.path))) from None
        except GameRaised as error:
            cause = f"the game shows no first screen: {error}"
            raise refused(cause, Place(source.path), code="engine") from None
        return real

    @property
    def levels(self) -> range:
        return range(len(self._game._levels))

    @property
    def offered(self) -> list[int]:
        return list(self._game._available_actions)

    def copy(self) -> Self:
        # It imports the engine.
        from .._games.runs import copy_of

        try:
            copied = copy_of(self._game)
        except USER_ERRORS as error:
            raise Crash.of(error).refusal("cannot copy the game", Place(self.source.path)) from None
        twin = type(self)(self.source, copied, self._with_layers)
        twin.frame = self.frame
        return twin

    def play(self, action: Action) -> Frame:
        sent = action_input(action)
        try:
            return self._show(action, self._game.perform_action(sent, raw=True).frame)
        except USER_ERRORS as error:
            raise GameRaised(error) from None

    def jump(self, level: int) -> None:
        """Sets the level up as a win of the one before it would."""
        game = self._game
        try:
            game._score = level
            game.set_level(level)
            self._show(RESET, [game.camera.render(game.current_level.get_sprites())])
        except USER_ERRORS as error:
            raise GameRaised(error) from None

    def _show(self, action: Action, layers: list[Any]) -> Frame:
        score, state = self._game._score, self._game._state.name
        shown_level = self.frame.shown_level if state == "WIN" else score
        *earlier, last = map(Screen.from_rows, layers if self._with_layers else layers[-1:])
        self.frame = Frame(
            self.source.path, 0, action, score, shown_level, state, last, layers=tuple(earlier)
        )
        return self.frame
