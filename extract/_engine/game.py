"""A game from a local folder, running on the official engine."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from operator import index
from pathlib import Path
from typing import Any, Final

from .._errors import ExtractError, Place, refused
from .._limits import Excess, limits
from .._recordings import limits as most
from .._recordings.actions import CLICK_ID, click_at
from .._recordings.dialects import Event
from .._recordings.episodes import Frame
from .._recordings.runs import Contents, Joiner
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.timer import Overrun, time_limit
from .._screens.pictures import Screen, is_integer_matrix
from .._vocabulary.actions import RESET, Action, Click, Key, Reset
from .recorder import Response
from .sources import GameSource

_COLOURS: Final = bytes(range(16))


def action_input(action: Action) -> Any:
    """As the engine takes it."""
    from arcengine import ActionInput, GameAction

    if isinstance(action, Key | Reset):
        return ActionInput(id=GameAction.from_id(getattr(action, "value", 0)))
    x, y = (action.x, action.y) if isinstance(action, Click) else (-1, -1)
    return ActionInput(id=GameAction.from_id(CLICK_ID), data={"x": x, "y": y})


def as_recorded(action: Action) -> Action:
    """As it will be read back: a click may have been made of NumPy's integers, or miss the grid."""
    try:
        return click_at(index(action.x), index(action.y)) if isinstance(action, Click) else action
    except TypeError:
        raise refused(f"{action!r:.60} is not at whole numbers", code="bad-action") from None


class Game:
    """Its frames are those that `check` would read from a file at `path` of its responses."""

    # To the latest action.
    response: Response

    def __init__(self, source: GameSource, path: Path, *, with_layers: bool = False) -> None:
        self.source, self.guid = source, str(uuid.uuid4())
        self._with_layers = with_layers
        self.joiner = Joiner(path, Contents())
        self._screens: dict[Screen, Screen] = {}
        self._lines = 0
        with self._limited():
            self.engine = source.new_game()
        if self.play(RESET) is None:
            raise self._refusal("the game shows no first screen")

    @property
    def frames(self) -> list[Frame]:
        return self.joiner.runs[-1].frames

    @property
    def available(self) -> list[int]:
        """The ids of the actions that the game offers."""
        return list(self.response.data["available_actions"])

    def play(self, action: Action) -> Frame | None:
        """The new frame; None for an action after the end, which has no effect."""
        sent = action_input(action := as_recorded(action))
        try:
            with self._limited():
                answer = self.engine.perform_action(sent, raw=True)
        except ExtractError:
            raise
        except USER_ERRORS as error:
            raise Crash.of(error).refusal("the engine failed", Place(self.source.path)) from None
        try:
            return self._take(action, answer)
        except (ValueError, TypeError) as error:
            raise self._refusal(f"the engine gave a bad frame: {error}") from None

    def _take(self, action: Action, answer: Any) -> Frame | None:
        taken, state = answer.action_input, answer.state.name
        data = {
            "game_id": self.source.id,
            "state": state,
            "levels_completed": int(answer.levels_completed),
            "win_levels": int(answer.win_levels),
            "action_input": {"id": taken.id.name, "data": dict(taken.data), "reasoning": None},
            "guid": self.guid,
            "full_reset": answer.full_reset,
            "available_actions": list(map(int, answer.available_actions)),
        }
        layers = tuple(map(_screen, answer.frame))
        self.response = Response(datetime.now(UTC).isoformat(), data, layers)
        self._lines += 1
        if not layers:
            return None
        wanted = layers if self._with_layers else layers[-1:]
        *earlier, settled = (self._screens.setdefault(layer, layer) for layer in wanted)
        level, count = data["levels_completed"], len(layers)
        event = Event(None, action, level, state, settled, layers=(*earlier,), layer_count=count)
        self.joiner.add(self._lines, self.source.id, event)
        is_new = self.joiner.runs and self.frames[-1].line == self._lines
        return self.frames[-1] if is_new else None

    @contextmanager
    def _limited(self) -> Iterator[None]:
        try:
            with time_limit(seconds := limits().call_seconds):
                yield
        except Overrun:
            problem = Excess("timeout", seconds).problem("the game", Place(self.source.path))
            raise ExtractError(problem) from None

    def _refusal(self, cause: str) -> ExtractError:
        return refused(cause, Place(self.source.path), code="engine")


def _screen(layer: Any) -> Screen:
    # What a camera draws: for bytes, no colour can hide behind a cast.
    if is_integer_matrix(layer) and layer.itemsize == 1:
        screen = Screen(layer.shape[1], layer.shape[0], layer.tobytes())
        if not screen._cells.translate(None, _COLOURS) and max(layer.shape) <= most.SCREEN_SIDE:
            return screen
    screen = Screen.from_rows(layer)
    if max(screen.width, screen.height) > most.SCREEN_SIDE:
        raise ValueError(f"the screen is larger than {most.SCREEN_SIDE} pixels a side")
    return screen
