"""Makes the clues of a record, each once."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any

from ..._recordings.episodes import UNNAMED, Attempt, Frame, Transition
from ..model import Model
from ..readings import Readings
from ..values import are_equal, by_fields
from .clues import Clue, key_of
from .graph import Graph
from .patterns import has_holes, matcher
from .trail import Search


class Clues:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._known: dict[Hashable, Clue] = {}
        self._searches: dict[int, Search] = {}

    def search(self, level: int, layout: Any) -> Search:
        if level not in self._searches:
            self._searches[level] = Search(Graph(self._model, layout))
        return self._searches[level]

    def along(self, attempt: Attempt, logged: Readings) -> Iterator[tuple[Frame, Clue]]:
        frame, last = attempt.first, attempt.moves[-1] if attempt.moves else None
        yield frame, self.opening(frame, logged.numbers.get(frame), logged.reading(frame))
        for move in attempt.moves:
            frame = move.after
            said = logged.action(move), logged.numbers.get(frame), logged.reading(frame)
            yield frame, self.of(move, *said, is_last=move is last)

    def altered(self, clue: Clue, action: Any, reading: Any) -> Clue:
        """That of a line which says this instead."""
        key = clue, by_fields(action), by_fields(reading)
        known = self._known.get(key)
        return known or self._new(key, clue.frame, clue.kind, action, clue.outcome, reading)

    def opening(self, frame: Frame, number: int | None, reading: Any) -> Clue:
        """`number` tells readings apart."""
        key = key_of(frame, "start", None, number)
        return self._known.get(key) or self._new(key, frame, "start", None, None, reading)

    def of(
        self, move: Transition, action: Any, number: int | None, reading: Any, *, is_last: bool
    ) -> Clue:
        frame, outcome = move.after, move.outcome
        kind = "reset" if move.is_reset else "loss" if outcome and not is_last else "step"
        key = key_of(frame, kind, outcome, None if outcome else number)
        if found := self._known.get(key):
            return found
        action = None if frame.action == UNNAMED else action
        return self._new(key, frame, kind, action, outcome, None if outcome else reading)

    def _new(
        self, key: Hashable, frame: Frame, kind: Any, action: Any, outcome: Any, reading: Any
    ) -> Clue:
        is_pattern = self._model.partial_log and not self._model.read and has_holes(reading)
        is_world = not (reading is None or is_pattern or self._model.observe)
        matches = matcher(reading) if is_pattern else partial(are_equal, reading)
        self._known[key] = Clue(
            frame, kind, action, outcome, reading, is_pattern, is_world, matches
        )
        return self._known[key]
