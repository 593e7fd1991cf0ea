"""The summary of a record, which needs no model."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Literal

from msgspec.structs import astuple

from .._documents import Count, Document
from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import UNNAMED, Attempt, Logged, Record, Recording
from .._recordings.lines import TAGS
from .._text import counted, ranges
from .._vocabulary.outcomes import LOST, WON
from .text import print_table, print_warnings, say

_MOST_KINDS = 8


def _kind(action: object) -> str:
    """An action without its arguments."""
    if not isinstance(action, Logged):
        return format_action(action).partition(":")[0]
    value = action.value
    parts = [*map(value.get, TAGS), *value.values()] if isinstance(value, dict) else [value]
    name = next((str(part) for part in parts if isinstance(part, str)), "other")
    return "unnamed" if action == UNNAMED else name


class LevelJson(Document):
    first_line: Count
    attempts: Count
    moves: Count
    won: Count
    lost: Count


class RecordingJson(Document):
    path: str
    games: list[str]
    runs: Count
    transitions: Count
    # The state on the last line.
    state: str
    # By kind of action.
    actions: dict[str, Count]
    levels: dict[int, LevelJson]
    # The frames that have more than one layer, and the most layers that one has.
    animated: Count
    most_layers: Count


class ShowJson(Document):
    version: Literal[1]
    transitions: Count
    recordings: list[RecordingJson]
    # Lines or files, by reason.
    skipped: dict[str, Count]
    warnings: list[str]


def _level(attempts: list[Attempt]) -> LevelJson:
    ends = [move.outcome for attempt in attempts for move in attempt.moves]
    first = attempts[0].first.line
    return LevelJson(first, len(attempts), len(ends), ends.count(WON), ends.count(LOST))


def _recording(recording: Recording) -> RecordingJson:
    kinds = Counter(_kind(transition.after.action) for transition in recording.transitions)
    attempts = sorted(recording.attempts, key=attrgetter("level"))
    return RecordingJson(
        path=str(recording.path),
        games=sorted({episode.game for episode in recording.episodes if episode.game}),
        runs=len(recording.episodes),
        transitions=kinds.total(),
        state=recording.episodes[-1].frames[-1].state,
        actions=dict(kinds.most_common()),
        levels={n: _level(list(own)) for n, own in groupby(attempts, attrgetter("level"))},
        animated=sum(frame.layer_count > 1 for frame in recording.frames),
        most_layers=max(frame.layer_count for frame in recording.frames),
    )


def summary(record: Record) -> ShowJson:
    recordings, warnings = list(map(_recording, record.recordings)), list(map(str, record.warnings))
    total = sum(one.transitions for one in recordings)
    return ShowJson(1, total, recordings, dict(record.skipped), warnings)


def print_summary(record: Record) -> None:
    recordings = summary(record).recordings
    numbers, rows = ("Runs", "Transitions"), []
    for one in recordings:
        won = ranges([number for number, level in one.levels.items() if level.won])
        cells = (", ".join(one.games) or "-", one.runs, f"{one.transitions:,}", won or "-")
        rows.append((Place(Path(one.path)), *cells, one.state))
    print_table(("Recording", "Game", *numbers, "Levels won", "Ends in"), rows, numbers)
    say()
    if len(recordings) == 1:
        headings = ("Level", "First line", "Attempts", "Moves", "Won", "Lost")
        levels = recordings[0].levels.items()
        print_table(headings, ((number, *astuple(level)) for number, level in levels), headings)
        say()
    kinds = sum((Counter(one.actions) for one in recordings), Counter[str]())
    listed = ", ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common(_MOST_KINDS))
    more = ", …" if len(kinds) > _MOST_KINDS else ""
    say(f"{counted(kinds.total(), 'transition')}: {listed or 'none'}{more}")
    if animated := sum(one.animated for one in recordings):
        frame = max(record.frames, key=attrgetter("layer_count"))
        some = counted(animated, "frame is", "frames are")
        say(f"{some} animated, with up to {frame.layer_count:,} layers, as on {frame.place}")
    for reason, count in record.skipped:
        say(f"Skipped: {reason} ({count:,})")
    print_warnings(record.warnings)
