"""The official engine and recorder, on a game in a local folder.

This uses arc-agi's local wrapper directly. Its `Arcade` class goes online when the environment says
OPERATION_MODE=competition, whatever mode the caller asks for.
"""

import logging
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from .._errors import ExtractError, Place, refused
from .._limits import Excess, limits
from .._recordings.actions import CLICK_ID
from .._recordings.dialects import Event, event_of
from .._recordings.episodes import Frame
from .._recordings.lines import parse
from .._recordings.runs import Contents, Joiner
from .._recordings.screens import ScreenDecoder
from .._runner.timer import Overrun, time_limit
from .._vocabulary.actions import Action, Click, Key, OffGridClick

_refusal = partial(refused, code="engine")


def find_game(folder: Path, wanted: Collection[str] | None, is_one_game: bool = False) -> Any:
    """The description of the one game that has a wanted id, with or without its version.

    The user named a folder of games, or with `is_one_game` the folder of one.
    """
    try:
        from arc_agi import EnvironmentInfo
    except ImportError as error:
        hint = "install extract with its extra `arc`, as in `pip install '.[arc]'`"
        if sys.version_info < (3, 12):
            hint += ", under Python 3.12 or later"
        raise _refusal(f"playing a game needs the package arc-agi ({error})", hint=hint) from None
    games = {}
    for path in sorted(folder.rglob("metadata.json")):
        try:
            game = EnvironmentInfo.model_validate_json(path.read_bytes())
        except (OSError, ValueError):
            continue
        game.local_dir = str(path.parent)
        games[game.game_id] = game
    if not games:
        hint = "give --environments the folder that holds <game>/<version>/metadata.json"
        if is_one_game:
            hint = "give a game's folder, which holds <version>/metadata.json"
        raise _refusal("no game is here", Place(folder), hint)
    found = [g for g in games if wanted is None or g in wanted or g.partition("-")[0] in wanted]
    if len(found) == 1:
        return games[found[0]]
    cause = "several games are here" if found else f"{' or '.join(wanted or ())} is not here"
    how = "give the folder of one" if is_one_game else "choose with --game"
    raise _refusal(cause, Place(folder), f"{how}: {', '.join(found or games)}")


class _Errors(logging.Handler):
    """The wrapper logs its errors, and carries on."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


class Game:
    """A running game. Each frame is read back from the recorder's file, as `check` will read it."""

    def __init__(self, description: Any, scratch: Path, destination: Path) -> None:
        from arc_agi import LocalEnvironmentWrapper

        self.id: str = description.game_id
        self._place = Place(Path(description.local_dir))
        self._errors = _Errors()
        logger = logging.Logger(__name__)
        logger.addHandler(self._errors)
        try:
            with self._limited():
                self._engine = LocalEnvironmentWrapper(
                    description, logger, "run", save_recording=True, recordings_dir=str(scratch)
                )
        except ExtractError:
            raise
        except Exception as error:  # The game's own code runs here.
            raise _refusal(f"the game does not start: {error!r}", self._place) from None
        self._raise_errors()
        self.written = next(scratch.rglob("*.jsonl"))
        self._joiner = Joiner(destination, Contents())
        self._screens = ScreenDecoder()
        self._lines = self._offset = 0
        if self._read_back() is None:
            raise _refusal("the game shows no first screen", self._place)

    @property
    def frames(self) -> list[Frame]:
        return self._joiner.runs[-1].frames

    @property
    def available(self) -> list[int]:
        """The ids of the actions that the game offers."""
        return list(self._engine.observation_space.available_actions)

    def play(self, action: Action) -> Frame | None:
        """The new frame; None for an action after the end, which has no effect."""
        with self._limited():
            self._send(action)
        self._raise_errors()
        return self._read_back()

    @contextmanager
    def _limited(self) -> Iterator[None]:
        try:
            with time_limit(seconds := limits().call_seconds):
                yield
        except Overrun:
            raise ExtractError(
                Excess("timeout", seconds).problem("the game", self._place)
            ) from None

    def _send(self, action: Action) -> None:
        from arcengine import GameAction

        match action:
            case Key():
                self._engine.step(GameAction.from_id(action.value))
            case Click(x, y):
                self._engine.step(GameAction.from_id(CLICK_ID), {"x": x, "y": y})
            case OffGridClick():
                self._engine.step(GameAction.from_id(CLICK_ID), {"x": -1, "y": -1})
            case _:
                self._engine.reset()

    def _raise_errors(self) -> None:
        if self._errors.messages:
            raise _refusal(f"the engine failed: {self._errors.messages[0]}", self._place)

    def _read_back(self) -> Frame | None:
        with self.written.open("rb") as file:
            file.seek(self._offset)
            text = file.readline()
        self._lines, self._offset = self._lines + 1, self._offset + len(text)
        try:
            if isinstance(event := event_of(parse(text), self._screens), Event):
                self._joiner.add(self._lines, self.id, event)
        except ValueError as error:
            raise _refusal(f"the engine gave a bad frame: {error}", self._place) from None
        is_new = self._joiner.runs and self.frames[-1].line == self._lines
        return self.frames[-1] if is_new else None
