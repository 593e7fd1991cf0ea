"""Showing frames with no model: one, its layers, how two differ, or a stretch of a run."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Final, Literal, TypeVar

from .._check.differences import differences
from .._documents import Count, Document
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Logged
from .._screens.changes import Box, Change, changed_pixels, changes, told
from .._screens.pictures import Screen
from .._text import clipped, counted
from .failures import print_differences
from .pictures import Panel, comparison, print_panels, print_series
from .text import block, labelled, new_console, say

MOST_IN_A_PICTURE: Final = 120
_MOST_IN_A_TERMINAL: Final = 12
_MARGIN: Final = 2
_MOST_TOLD_OF_MANY: Final = 3
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class View:
    """A frame, or one of its layers."""

    frame: Frame
    # Its position among the file's frames.
    step: int
    layer: int | None = None
    # What it is compared with.
    other: "View | None" = None

    @property
    def screens(self) -> tuple[Screen, ...]:
        """All the frame's layers."""
        shown = self.frame.shown
        return (*self.frame.layers, shown) if isinstance(shown, Screen) else ()

    @property
    def screen(self) -> Screen | None:
        return self.screens[-1 if self.layer is None else self.layer] if self.screens else None

    @property
    def state(self) -> Any:
        return self.frame.shown.value if isinstance(self.frame.shown, Logged) else None

    @property
    def title(self) -> str:
        return f"line {self.frame.line}" + ("" if self.layer is None else f", layer {self.layer}")

    @property
    def begins_level(self) -> bool:
        """It is the first screen after a win, or a RESET of the whole game, and is compared with
        the screen just before it."""
        if self.other is None or self.layer not in (None, len(self.screens) - 1):
            return False
        if self.step == self.other.step:
            return self.frame.won_level is not None and self.other.layer is not None
        is_another = self.frame.shown_level != self.other.frame.shown_level
        return is_another and self.step - self.other.step == 1

    @property
    def pair(self) -> tuple[Screen, Screen] | None:
        """The screens to compare."""
        before = self.other and self.other.screen
        return (before, self.screen) if before and self.screen else None


class BoxJson(Document):
    x: Count
    y: Count
    width: Count
    height: Count


class ObjectJson(Document):
    # moved, turned, appeared, vanished, recoloured, grew, shrank or changed.
    kind: str
    before: BoxJson
    after: BoxJson
    old_colours: list[Count]
    new_colours: list[Count]
    text: str


class FrameJson(Document):
    line: Count
    step: Count
    # What produced the frame, as `extract record` takes it; in a log, as logged.
    action: Any
    # The level that the screen belongs to.
    level: Count
    state: str
    # Colours by [y][x]: the settled screen, or that of --layer. Null in a log.
    screen: list[list[Count]] | None
    # With the settled screen.
    layer_count: Count
    # With --layers: those that come before the settled screen.
    layers: list[list[list[Count]]] | None
    # The state in a log.
    logged: Any
    # With --diff or --against.
    changes: list[ObjectJson] | None


class FramesJson(Document):
    version: Literal[1]
    recording: str
    frames: list[FrameJson]


def _change_json(change: Change, text: str) -> ObjectJson:
    boxes = BoxJson(*change.before), BoxJson(*change.after)
    return ObjectJson(change.kind, *boxes, list(change.old), list(change.new), text)


def _is_comparable(pair: tuple[Screen, Screen] | None) -> bool:
    return pair is not None and len({(one.width, one.height) for one in pair}) == 1


def _changes_json(view: View) -> list[ObjectJson] | None:
    if not (view.pair and _is_comparable(view.pair)):
        return None
    if not view.begins_level:
        return [_change_json(one, str(one)) for one in changes(*view.pair)]
    whole = Box(0, 0, view.pair[1].width, view.pair[1].height)
    old, new = (tuple(sorted(set(screen._cells))) for screen in view.pair)
    return [_change_json(Change("changed", whole, whole, old, new), *_new_level(view))]


def frames_json(views: Sequence[View], *, with_layers: bool) -> FramesJson:
    def one(view: View) -> FrameJson:
        frame, action = view.frame, view.frame.action
        return FrameJson(
            line=frame.line,
            step=view.step,
            action=action.value if isinstance(action, Logged) else action and format_action(action),
            level=frame.shown_level,
            state=frame.state,
            screen=view.screen.rows() if view.screen else None,
            layer_count=frame.layer_count if view.screen else 0,
            layers=[layer.rows() for layer in frame.layers] if with_layers else None,
            logged=view.state,
            changes=_changes_json(view),
        )

    return FramesJson(1, str(views[0].frame.path), list(map(one, views)))


def _moment(frame: Frame) -> str:
    return "at the start" if frame.action is None else f"after {format_action(frame.action)}"


def print_heading(view: View) -> None:
    frame = view.frame
    parts = [f"level {frame.played_level}", _moment(frame), frame.state]
    if frame.won_level is not None:
        parts[2] = f"won; the settled screen is the first of level {frame.shown_level}"
    if view.layer is not None:
        parts.append(f"layer {view.layer} of 0-{frame.layer_count - 1}")
    elif frame.layer_count > 1:
        parts.append(f"{frame.layer_count:,} layers" + ("" if frame.layers else " (see --layers)"))
    say(labelled(frame.place, "bold", ", ".join(parts)))


def _new_level(view: View) -> list[str]:
    """Nothing moves from one level into the next, however alike they are."""
    return [f"level {view.frame.shown_level} begins"] if view.begins_level else []


def print_changes(view: View) -> None:
    if view.other and (pair := view.pair):
        if _is_comparable(pair):
            count = counted(len(changed_pixels(*pair)), "pixel differs", "pixels differ")
            say(f"{count} from {view.other.title}")
        for sentence in _new_level(view) or told(*pair):
            say(f"  {sentence}")


def frame_panels(view: View) -> list[Panel]:
    """Its screen; or both, and their difference. A log has none."""
    both = [view.other, view] if view.other else [view]
    panels = [Panel(one.title, one.screen) for one in both if one.screen]
    return comparison(panels[0], panels[1]) if len(panels) == 2 else panels


def print_frame(view: View, *, is_whole: bool) -> None:
    if view.frame.shown is None:
        say("The run ends here, and the line shows no state.")
    elif panels := frame_panels(view):
        if is_whole or panels[-1].marked != set():
            print_panels(new_console(), panels, zoom=not is_whole, margin=_MARGIN)
    elif view.other is None:
        say(block(json.dumps(view.state, indent=2, ensure_ascii=False)))
    elif found := differences(view.other.state, view.state, "state"):
        print_differences(found, "field", view.other.title, view.title)
    else:
        say(f"The state is that of {view.other.title}.")


def layer_panels(view: View) -> list[Panel]:
    """What it is compared with, and then each layer. Equal ones in a row are drawn once."""
    panels = [Panel(view.other.title, view.pair[0])] if view.other and view.pair else []
    for screen, group in groupby(enumerate(view.screens), key=lambda pair: pair[1]):
        first, *rest = (number for number, _ in group)
        panels.append(Panel(f"layers {first}-{rest[-1]}" if rest else f"layer {first}", screen))
    return panels


def print_layer_changes(view: View, panels: Sequence[Panel]) -> None:
    for before, after in pairwise(panels):
        begun = _new_level(view) if after is panels[-1] else []
        _print_told(after.title, begun or told(before.screen, after.screen, _MOST_TOLD_OF_MANY))


def _print_told(label: str, sentences: Sequence[str]) -> None:
    say(labelled(label, "bold", "; ".join(sentences) or "nothing changed"))


def sheet_panels(views: Sequence[View]) -> list[Panel]:
    def title(frame: Frame) -> str:
        action = "" if frame.action is None else f" {format_action(frame.action)}"
        end = "won" if frame.won_level is not None or frame.state == "WIN" else "lost"
        return f"{frame.line}:{action}" + f", {end}" * (end == "won" or frame.ends_game)

    return [Panel(title(view.frame), view.screen) for view in views if view.screen]


def print_story(views: Sequence[View]) -> None:
    """A line for each frame: what changed."""
    for view in views:
        frame, label = view.frame, f"{view.title}, {clipped(_moment(view.frame), 60)}"
        if view.other is None:
            sentences = [f"level {frame.shown_level}" if view.screen else _short(view.state)]
        elif frame.shown_level != view.other.frame.shown_level:
            sentences = [f"level {frame.shown_level} begins"]
        elif view.pair:
            sentences = told(*view.pair, _MOST_TOLD_OF_MANY)
        else:
            found = differences(view.other.state, view.state, "state") if view.state else ()
            sentences = [f"{one.field}: {one.left} to {one.right}" for one in found]
        _print_told(label, sentences + [frame.state] * frame.ends_game)


def _short(state: Any) -> str:
    return clipped(json.dumps(state, ensure_ascii=False), 120)


def sampled(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """Evenly, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def print_many(panels: Sequence[Panel], advice: str, *, is_whole: bool) -> None:
    """A terminal gets a few of them."""
    print_series(new_console(), sampled(panels, _MOST_IN_A_TERMINAL), zoom=not is_whole)
    say_sampled(len(panels), _MOST_IN_A_TERMINAL, advice)


def say_sampled(count: int, most: int, advice: str) -> None:
    if count > most:
        say(f"These are {most} of {count:,} screens, evenly spaced: {advice}.")
