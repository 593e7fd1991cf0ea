"""Reading one file, and naming all that is left out of it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from .._errors import ExtractError, Place, Problem, refused
from .._vocabulary.actions import RESET
from .dialects import Event, Skip, event_of, flat_kind, game_of, payload, run_id
from .episodes import Episode, Frame, Logged
from .fields import Fields
from .formats import Section, Source
from .lines import ActionInput, Line, NotJson
from .pairs import halves
from .runs import Contents, Joiner
from .screens import ScreenDecoder
from .streams import Entry

_EXCERPT = 36
_STEP = 'a step is logged as {"action": …, "state": {…}}'
# An id with its version, such as ab12-0c4f9e7d; but no date, and no beginning of a UUID.
_GAME_ID = re.compile(
    r"(?<![a-z0-9])(?![a-z]{4})[a-z][a-z0-9]{3}-(?!20\d\d[01]\d[0-3]\d)[0-9a-f]{8}"
    r"(?![a-z0-9]|-[0-9a-f]{4}-)"
)


@dataclass(frozen=True)
class Manner:
    """How the files of a record are read."""

    # None takes any game.
    games: Collection[str] | None
    screens: ScreenDecoder
    fields: Fields = field(default_factory=dict)
    # Whether a log's line may leave out some or all of the state.
    is_partial: bool = False
    # Whether it is one of the actions of a model that has `step`.
    is_action: Callable[[Logged], bool] | None = None


def read_file(path: Path, name: str, manner: Manner) -> Contents:
    """`name` is the path below the folder that was given. It may be all that names the game."""
    reader = _FileReader(path, name, manner)
    contents = reader.contents
    source = Source(
        path,
        manner.fields,
        contents.warnings,
        is_partial=manner.is_partial,
        is_action=manner.is_action,
    )
    for section in source.sections():
        for entry in section.entries:
            reader.take(entry, section)
    for run in reader.joiner.runs:
        _refuse_lost_actions(run.frames)
        contents.episodes.append(Episode(run.game, tuple(run.frames)))
    has_steps = any(len(episode.frames) > 1 for episode in contents.episodes)
    contents.hint = None if has_steps or reader.is_of_a_game else source.hint()
    if source.misfit and not has_steps and not contents.other_games:
        raise refused(source.misfit, Place(path), contents.hint, "no-field")
    if source.misfit and not reader.is_of_a_game:
        cause = f"{source.misfit}, so the file is read without the fields"
        contents.warnings.append(Problem(cause, Place(path)))
    reader.warn()
    return contents


class _FileReader:
    def __init__(self, path: Path, name: str, manner: Manner) -> None:
        self.contents = Contents()
        self.joiner = Joiner(path, self.contents)
        self.is_of_a_game = False
        self._path, self._manner = path, manner
        self._game_in_name = next(reversed(_GAME_ID.findall(name)), None)
        self._games_of_runs: dict[str | None, str | None] = {}
        self._unframed: list[int] = []
        self._notes: list[int] = []
        self._odd_boards: list[int] = []

    def take(self, entry: Entry, section: Section) -> None:
        try:
            if isinstance(line := section.line_of(entry.text), Event):
                self.joiner.add(entry.line, None, line)
                return
            if pair := halves(line):
                self._take_before(entry.line, pair[0])
            self._take(entry.line, pair[1] if pair else line, section)
        except NotJson as error:
            is_cut = error.is_cut and not entry.is_closed and entry.text.startswith(b"{")
            if not (is_cut and self.joiner.runs):
                raise _broken(self._path, entry, error, is_first=not self.joiner.runs) from None
            self._warn(entry.line, f"line {entry.line} is cut short, and is left out")
        except ValueError as error:
            raise refused(str(error), Place(self._path, entry.line), code="bad-line") from None

    def _game(self, line: Line) -> str | None:
        game, inner = game_of(line, self._games_of_runs), payload(line)
        has_screen = isinstance(inner.frame, list) or isinstance(inner.board, list)
        if (has_screen or inner.action_input) and not isinstance(inner.state, dict):
            self.is_of_a_game = True
            return game or self._game_in_name
        return game

    def _is_wanted(self, game: str | None) -> bool:
        return self._manner.games is None or game is None or game in self._manner.games

    def _take_before(self, number: int, line: Line) -> None:
        """A pair that does not go on from the last one opens a run."""
        # Where nothing says how it was reached, it is no start of a level.
        line.action_input = line.action_input or ActionInput(6, {"x": -1, "y": -1})
        if self._is_wanted(game := self._game(line)):
            event = event_of(line, self._manner.screens)
            if isinstance(event, Event) and not self.joiner.is_at(game, event):
                self.joiner.add(number, game, replace(event, opens_run=True))

    def _take(self, number: int, line: Line, section: Section) -> None:
        inner = payload(line)
        is_bare_step = inner.action is not None and inner.state is None and inner.outcome is None
        if self._manner.is_partial and is_bare_step:
            inner.state = {}
        if not self._is_wanted(game := self._game(line)):
            self.contents.other_games[str(game)] += 1
        elif isinstance(event := event_of(line, self._manner.screens, section.logged), Event):
            is_step = self._manner.is_partial and isinstance(event.action, Logged)
            if is_step and not self.joiner.is_in_play(game, event.run):
                self.joiner.add(number, game, _opening(inner, self._manner.screens, section))
            self.joiner.add(number, game, event)
        else:
            self.contents.skipped[event] += 1
            if event is Skip.NOTE:
                self._notes.append(number)
                if inner.board and flat_kind(inner) != "analysis":
                    self._odd_boards.append(number)
            elif event is Skip.ACTION_ONLY:
                self.joiner.refuse_bad_state(inner)
                self._unframed.append(number)
            elif event is Skip.EMPTY and self.joiner.is_in_play(game, run_id(inner.guid)):
                self._unframed.append(number)

    def warn(self) -> None:
        firsts = [(e.frames[0], len(e.frames)) for e in self.contents.episodes]
        if lone := [frame.line for frame, count in firsts if count == 1 and frame.action is None]:
            cause = 'this line has no "action", so it opens a run, but no step follows'
            more = f"; so do {len(lone) - 1:,} more" if len(lone) > 1 else ""
            self._warn(lone[0], cause + more, self.contents.hint or _STEP)
        if self._unframed and firsts:
            cause = "an action with no frame or state is left out"
            self._warn(self._unframed[0], cause + _like(self._unframed))
        if self._odd_boards:
            cause = 'this line has a "board", but its "type" is not "action", so it is left out'
            self._warn(self._odd_boards[0], cause + _like(self._odd_boards))
        # ARC's recorders write notes of their own. In a log, such a line may be a step.
        if self._notes and any(isinstance(frame.shown, Logged) for frame, _ in firsts):
            cause = 'this line has no "action" and no "state" that is an object, so it is left out'
            self._warn(self._notes[0], cause + _like(self._notes), _STEP)

    def _warn(self, line: int, cause: str, hint: str | None = None) -> None:
        self.contents.warnings.append(Problem(cause, Place(self._path, line), hint))


def _opening(line: Line, screens: ScreenDecoder, section: Section) -> Event:
    """A partial log may leave out all of the first state, and so begin with a step."""
    keys = Line(state={}, run=line.run, level=line.level, layout=line.layout)
    event = event_of(keys, screens, section.logged)
    assert isinstance(event, Event)
    return event


def _like(lines: list[int]) -> str:
    return f", like {len(lines) - 1:,} more" if len(lines) > 1 else ""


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
