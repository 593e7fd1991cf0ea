"""Showing a record with no model: a summary, a frame, or how two frames differ."""

import json
from collections import Counter
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import astuple

from .._check.differences import differences
from .._documents import Count, Document
from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import Attempt, Frame, Logged, Record, Recording
from .._screens.pictures import Screen
from .._text import counted, ranges
from .._vocabulary.outcomes import LOST, WON
from .failures import print_differences
from .pictures import Panel, comparison, print_panels
from .text import block, labelled, new_console, print_table, print_warnings, say

_MOST_KINDS = 8


def _kind(action: object) -> str:
    """An action without its arguments."""
    if not isinstance(action, Logged):
        return format_action(action).partition(":")[0]
    value = json.loads(action.text)
    parts = value.values() if isinstance(value, dict) else [value]
    return next((part for part in parts if isinstance(part, str)), "other")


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
    for reason, count in record.skipped:
        say(f"Skipped: {reason} ({count:,})")
    print_warnings(record.warnings)


def panels_of(frame: Frame, other: Frame | None) -> list[Panel]:
    """The frame's screen; with `other`, both and their difference. A log has none."""
    frames = [other, frame] if other else [frame]
    panels = [Panel(f"line {f.line}", f.shown) for f in frames if isinstance(f.shown, Screen)]
    return comparison(panels[0], panels[1]) if len(panels) == 2 else panels


def print_heading(frame: Frame, other: Frame | None) -> None:
    moment = "at the start" if frame.action is None else f"after {format_action(frame.action)}"
    say(labelled(frame.place, "bold", f"level {frame.shown_level}, {moment}, {frame.state}"))
    if other and (panels := panels_of(frame, other)) and (marked := panels[-1].marked) is not None:
        count = counted(len(marked), "pixel differs", "pixels differ")
        say(f"{count} from line {other.line}")


def print_frame(frame: Frame, other: Frame | None) -> None:
    if panels := panels_of(frame, other):
        print_panels(new_console(), panels)
    elif other is None:
        say(block(json.dumps(_state(frame), indent=2, ensure_ascii=False)))
    elif found := differences(_state(other), _state(frame), "state"):
        print_differences(found, "field", f"line {other.line}", f"line {frame.line}")
    else:
        say(f"The state is that of line {other.line}.")


def _state(frame: Frame) -> Any:
    return json.loads(frame.shown.text) if isinstance(frame.shown, Logged) else None
