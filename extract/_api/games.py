"""A live game, for programs and notebooks."""

from copy import copy
from pathlib import Path
from typing import Self

from .._engine import game as engine
from .._engine.branches import Surroundings, branched
from .._engine.catalogue import find_game
from .._engine.recorder import Response, recording_to
from .._engine.sources import GameSource, find_source, source_of
from .._errors import refused
from .._recordings.action_lists import action_in
from .._recordings.actions import CLICK_ID
from .._runner.crashes import USER_ERRORS
from .._vocabulary.actions import Action, Click, Key
from .runs import Frame, Run, linked
from .verdicts import PathName


class Game:
    """An ARC game on the official engine, offline, after the RESET that opens it."""

    def __init__(self, source: PathName = "environment_files", *, game: str | None = None) -> None:
        """`source` is a game's folder; or with `game`, a folder of them."""
        path = Path(source)
        self._open(source_of(find_game(path, [game])) if game else find_source(path))

    def _open(self, source: GameSource) -> None:
        self._surroundings = Surroundings(source.module)
        with self._surroundings.in_place():
            self._game = engine.Game(source, source.path, with_layers=True)
        self._responses: list[Response] = [self._game.response]
        self._actions: list[Action] = []
        self._is_broken = False

    @property
    def frame(self) -> Frame:
        """The latest."""
        *_, last = linked(self._game.frames[-2:])
        return last

    @property
    def run(self) -> Run:
        return Run(linked(self._game.frames), self._game.source.id, None)

    @property
    def available(self) -> list[Key | type[Click]]:
        """The keys that the game offers, and `Click` if it takes clicks."""
        offered = self._game.available
        keys: list[Key | type[Click]] = [key for key in Key if key.value in offered]
        return [*keys, Click] if CLICK_ID in offered else keys

    def step(self, *actions: Action | str | int) -> Frame:
        """Take the actions, and give the latest frame. After the end, only RESET has an effect."""
        for action in list(map(_parsed, actions)):
            if self._is_broken:
                self._replay()
            self._is_broken = True
            with self._surroundings.in_place():
                self._game.play(action)
            self._is_broken = False
            self._responses.append(self._game.response)
            self._actions.append(action)
        return self.frame

    def branch(self) -> Self:
        """A game that is where this one is, and goes on by itself."""
        twin = copy(self)
        twin._responses, twin._actions = list(self._responses), list(self._actions)
        try:
            twin._game, twin._surroundings = branched(self._game, self._surroundings)
        except USER_ERRORS:
            twin._replay()
        return twin

    def _replay(self) -> None:
        """For a game that cannot be copied, or that an exception left in the middle of a step."""
        fresh = copy(self)
        fresh._open(GameSource(self._game.source.description, self._game.source.path))
        fresh.step(*self._actions)
        pairs = zip(fresh._responses, self._responses, strict=True)
        if any(new.layers[-1:] != old.layers[-1:] for new, old in pairs):
            cause = "the game has to be played again from its start, and then goes another way"
            raise refused(cause, code="engine")
        vars(self).update(vars(fresh))

    def save(self, path: PathName) -> None:
        """Write the run so far as a recording, in a new file."""
        with recording_to(Path(path)) as add:
            for response in self._responses:
                add(response)

    def __repr__(self) -> str:
        frame = self.frame
        return f"<Game {self._game.source.id}: level {frame.level}, {frame.state}>"

    def _repr_png_(self) -> bytes | None:
        return self.frame._repr_png_()


def _parsed(given: object) -> Action:
    if given is Click:
        raise refused("a click needs a place, as in Click(26, 42)", code="bad-action")
    try:
        return engine.as_recorded(given) if isinstance(given, Action) else action_in(given)
    except ValueError as error:
        raise refused(str(error), code="bad-action") from None
