"""Joining the events of one file into episodes."""

import reprlib
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from .._errors import Place, Problem
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET
from .dialects import Event, Skip
from .episodes import Episode, Frame, Logged
from .lines import Line


@dataclass
class Contents:
    """What one file holds."""

    episodes: list[Episode] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    skipped: Counter[Skip] = field(default_factory=Counter)
    # The lines of each game that was not asked for.
    other_games: Counter[str] = field(default_factory=Counter)
    # Where there is no transition: the fields that might give some.
    hint: str | None = None


@dataclass
class _Run:
    game: str | None
    frames: list[Frame]
    first_timestamp: str | None
    last_timestamp: str | None


class Joiner:
    """Takes the events of a file in order, and keeps the frames of each run."""

    def __init__(self, path: Path, contents: Contents) -> None:
        self.runs: list[_Run] = []
        self._path = path
        self._contents = contents
        self._open: dict[tuple[str | None, str | None], _Run] = {}

    def add(self, line: int, game: str | None, event: Event) -> None:
        key = (game, event.run)
        run = self._open.get(key)
        if run is None or event.opens_run or _starts_again(run, event):
            self._begin(line, game, key, event)
            return
        last = run.frames[-1]
        _require_same_kind(last, event)
        counter = last.level + (event.state == "WIN") if event.level is None else event.level
        is_over = event.state in ("WIN", "GAME_OVER")
        if event.action != RESET and last.ends_game and is_over:
            self._contents.skipped[Skip.AFTER_END] += 1
        elif event.action != RESET and (last.ends_game or (counter < last.level and not is_over)):
            self._warn(line, "the game starts again with no RESET, so a line must be missing")
            self._begin(line, game, key, event)
        else:
            counter = max(counter, last.level) if is_over else counter
            shown_level = last.shown_level if is_over else counter
            is_won = event.action != RESET and shown_level > last.shown_level
            won_level = last.shown_level if is_won else None
            run.frames.append(self._frame(line, event, counter, shown_level, won_level))
            run.last_timestamp = event.timestamp

    def branched(self) -> "Joiner":
        """One that goes on from here by itself."""
        twin = Joiner(self._path, Contents())
        copies = {id(run): replace(run, frames=list(run.frames)) for run in self.runs}
        twin.runs = list(copies.values())
        twin._open = {key: copies[id(run)] for key, run in self._open.items()}
        return twin

    def is_in_play(self, game: str | None, name: str | None) -> bool:
        """Whether the run has begun and not ended, so that an action may count."""
        run = self._open.get((game, name))
        return run is not None and not run.frames[-1].ends_game

    def is_at(self, game: str | None, event: Event) -> bool:
        """Whether the event's run already shows its screen."""
        run = self._open.get((game, event.run))
        return run is not None and run.frames[-1].shown == event.shown

    def refuse_bad_state(self, line: Line) -> None:
        """Skipping a step of a log would join the states around it into a step that never was."""
        is_log = self.runs and isinstance(self.runs[-1].frames[0].shown, Logged)
        if is_log and line.state is not None:
            raise ValueError(f"state must be a JSON object, not {reprlib.repr(line.state)}")

    def _begin(
        self, line: int, game: str | None, key: tuple[str | None, str | None], event: Event
    ) -> None:
        if event.state in ("WIN", "GAME_OVER"):
            self._contents.skipped[Skip.AFTER_END] += 1
            return
        level = event.level or 0
        if event.action not in (None, RESET):
            what = "screen" if isinstance(event.shown, Screen) else "state"
            self._warn(
                line,
                f"level {level} has no first {what}: the run begins after an action, "
                "so the rules see this attempt, but it is not replayed",
            )
        run = _Run(game, [self._frame(line, event, level, level)], event.timestamp, event.timestamp)
        self._open[key] = run
        self.runs.append(run)

    def _frame(
        self, line: int, event: Event, level: int, shown_level: int, won_level: int | None = None
    ) -> Frame:
        return Frame(
            self._path,
            line,
            event.action,
            level,
            shown_level,
            event.state,
            event.shown,
            event.layout,
            event.layers,
            won_level,
            event.layer_count,
            event.keeps_layers,
        )

    def _warn(self, line: int, cause: str) -> None:
        self._contents.warnings.append(Problem(cause, Place(self._path, line)))


def _starts_again(run: _Run, event: Event) -> bool:
    """Whether the clock is back at the run's first line, as when a file is appended to itself."""
    return event.action == RESET and run.first_timestamp == event.timestamp != run.last_timestamp


def _require_same_kind(last: Frame, event: Event) -> None:
    old, new = last.shown, event.shown
    if isinstance(old, Screen) and isinstance(new, Screen):
        if (old.width, old.height) != (new.width, new.height):
            raise ValueError(
                f"the screen is {new.width} by {new.height} pixels, "
                f"but that of line {last.line} is {old.width} by {old.height}"
            )
    elif isinstance(old, Screen) == isinstance(event.action, Logged):
        raise ValueError("one run mixes screens with logged states")
