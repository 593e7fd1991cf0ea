"""Showing a record with no model: a summary, a frame, or how two frames differ."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from .._check.differences import differences
from .._errors import Place
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Logged, Record, Recording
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


def _levels(recording: Recording) -> dict[str, dict[str, int]]:
    levels: dict[int, dict[str, int]] = {}
    for attempt in recording.attempts:
        fresh = {"first_line": attempt.first.line, "attempts": 0, "moves": 0, "won": 0, "lost": 0}
        level = levels.setdefault(attempt.level, fresh)
        outcome = attempt.moves[-1].outcome if attempt.moves else None
        level["attempts"] += 1
        level["moves"] += len(attempt.moves)
        level["won"] += outcome is WON
        level["lost"] += outcome is LOST
    return {str(number): level for number, level in sorted(levels.items())}


def summary(record: Record) -> dict[str, Any]:
    """The object that `extract show --json` prints."""
    return {
        "version": 1,
        "transitions": sum(1 for _ in record.transitions),
        "recordings": [
            {
                "path": str(recording.path),
                "games": sorted({e.game for e in recording.episodes if e.game}),
                "runs": len(recording.episodes),
                "transitions": sum(1 for _ in recording.transitions),
                "state": recording.episodes[-1].frames[-1].state,
                "actions": dict(
                    Counter(_kind(t.after.action) for t in recording.transitions).most_common()
                ),
                "levels": _levels(recording),
            }
            for recording in record.recordings
        ],
        "skipped": dict(record.skipped),
        "warnings": list(map(str, record.warnings)),
    }


def print_summary(record: Record) -> None:
    recordings = summary(record)["recordings"]
    numbers, rows = ("Runs", "Transitions"), []
    for one in recordings:
        won = ranges([int(number) for number, level in one["levels"].items() if level["won"]])
        cells = (", ".join(one["games"]) or "-", one["runs"], f"{one['transitions']:,}", won or "-")
        rows.append((Place(Path(one["path"])), *cells, one["state"]))
    print_table(("Recording", "Game", *numbers, "Levels won", "Ends in"), rows, numbers)
    say()
    if len(recordings) == 1:
        headings = ("Level", "First line", "Attempts", "Moves", "Won", "Lost")
        levels = recordings[0]["levels"].items()
        print_table(headings, ((number, *level.values()) for number, level in levels), headings)
        say()
    kinds = sum((Counter(one["actions"]) for one in recordings), Counter[str]())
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
