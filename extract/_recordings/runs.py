"""Joining the events of one file into episodes."""

import reprlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from .._errors import ExtractError, Place, Problem, refused
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET
from .dialects import Event, Skip, event_of, game_of, payload, run_id
from .episodes import Episode, Frame, Logged
from .lines import Line, NotJson, parse
from .screens import ScreenDecoder
from .streams import Entry, entries

_EXCERPT = 36
_STEP = 'a step is logged as {"action": …, "state": {…}}'


@dataclass
class Contents:
    """What one file holds."""

    episodes: list[Episode] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    skipped: Counter[Skip] = field(default_factory=Counter)
    # The lines of each game that was not asked for.
    other_games: Counter[str] = field(default_factory=Counter)


@dataclass
class _Run:
    game: str | None
    frames: list[Frame]
    first_timestamp: str | None
    last_timestamp: str | None


def read_file(path: Path, games: Collection[str] | None, screens: ScreenDecoder) -> Contents:
    contents = Contents()
    joiner = Joiner(path, contents)
    unframed: list[int] = []
    notes: list[int] = []
    named: dict[str | None, str | None] = {}
    for entry in entries(path, contents.warnings):
        try:
            line = parse(entry.text)
            game = game_of(line, named)
            if games is not None and game is not None and game not in games:
                contents.other_games[game] += 1
            elif isinstance(event := event_of(line, screens), Event):
                joiner.add(entry.line, game, event)
            else:
                contents.skipped[event] += 1
                if event is Skip.NOTE:
                    notes.append(entry.line)
                elif event is Skip.ACTION_ONLY:
                    joiner.refuse_bad_state(payload(line))
                    unframed.append(entry.line)
                elif event is Skip.EMPTY and joiner.is_in_play(game, payload(line)):
                    unframed.append(entry.line)
        except NotJson as error:
            is_cut = error.is_cut and not entry.is_closed and entry.text.startswith(b"{")
            if not (is_cut and joiner.runs):
                raise _broken(path, entry, error, is_first=not joiner.runs) from None
            cause = f"line {entry.line} is cut short, and is left out"
            contents.warnings.append(Problem(cause, Place(path, entry.line)))
        except ValueError as error:
            raise refused(str(error), Place(path, entry.line), code="bad-line") from None
    for run in joiner.runs:
        _refuse_lost_actions(run.frames)
        contents.episodes.append(Episode(run.game, tuple(run.frames)))
    lone = [run.frames[0] for run in joiner.runs if len(run.frames) == 1]
    if lone := [frame for frame in lone if frame.action is None]:
        cause = 'this line has no "action", so it opens a run, but no step follows'
        more = f"; so do {len(lone) - 1:,} more" if len(lone) > 1 else ""
        contents.warnings.append(Problem(cause + more, lone[0].place, _STEP))
    if unframed and contents.episodes:
        cause = "an action with no frame or state is left out"
        more = f", like {len(unframed) - 1} more" if len(unframed) > 1 else ""
        contents.warnings.append(Problem(cause + more, Place(path, unframed[0])))
    # ARC's recorders write notes of their own. In a log, such a line may be a step.
    if notes and any(isinstance(run.frames[0].shown, Logged) for run in joiner.runs):
        cause = 'this line has no "action" and no "state" that is an object, so it is left out'
        more = f", like {len(notes) - 1:,} more" if len(notes) > 1 else ""
        contents.warnings.append(Problem(cause + more, Place(path, notes[0]), _STEP))
    return contents


def _broken(path: Path, entry: Entry, error: NotJson, *, is_first: bool) -> ExtractError:
    text = entry.text.decode(errors="replace").replace("\n", " ")
    at = (error.column or 1) - 1
    start = max(at - _EXCERPT, 0)
    excerpt = ("…" if start else "") + text[start : at + _EXCERPT]
    where = f" at character {error.column:,}" if error.column else ""
    return refused(
        f"the line is not valid JSON: {error}{where}",
        Place(path, entry.line, source=excerpt),
        "a recording has one JSON object a line",
        "not-a-recording" if is_first else "bad-line",
    )


def _refuse_lost_actions(frames: list[Frame]) -> None:
    """A RESET cannot end a game or clear a level, and two in a row show the same screen."""
    if any(frame.action != RESET for frame in frames):
        return
    for before, after in pairwise(frames):
        is_moved = after.level == before.level and after.shown != before.shown
        if is_moved or after.level > before.level or after.ends_game:
            cause = "every action is recorded as RESET (id 0), yet the game moves on"
            hint = (
                "the recorder lost the actions, a known fault of ARC-AGI-3-Agents (its issue 91); "
                "record again with arc-agi's save_recording=True, or download the run from the site"
            )
            raise refused(cause, after.place, hint, "lost-actions")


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

    def is_in_play(self, game: str | None, line: Line) -> bool:
        """Whether the line's run has begun and not ended, so that its action may have counted."""
        run = self._open.get((game, run_id(line.guid)))
        return run is not None and not run.frames[-1].ends_game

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
