"""Recordings, for programs and notebooks."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from .._recordings import episodes
from .._recordings.actions import format_action
from .._recordings.folders import load_chosen
from .._screens.changes import changes
from .._screens.pictures import Screen
from .verdicts import PathName


class Frame:
    """One moment of a run, and the action that produced it. A notebook draws it."""

    def __init__(self, frame: episodes.Frame, before: episodes.Frame | None) -> None:
        self._frame, self._before = frame, before
        action, shown = frame.action, frame.shown
        self.line: int = frame.line
        self.action: Any = action.value if isinstance(action, episodes.Logged) else action
        self.level: int = frame.shown_level
        self.state: str = frame.state
        self.screen: Screen | None = shown if isinstance(shown, Screen) else None
        self.layers: tuple[Screen, ...] = frame.layers
        self.logged: Any = shown.value if isinstance(shown, episodes.Logged) else None

    @property
    def changes(self) -> list[str]:
        """What became of the objects on the screen before."""
        before = self._before and self._before.shown
        if not (self.screen and isinstance(before, Screen)):
            return []
        if self._before and self._before.shown_level != self.level:
            return [f"level {self.level} begins"]
        return list(map(str, changes(before, self.screen)))

    def __repr__(self) -> str:
        action = self._frame.action
        moment = "at the start" if action is None else f"after {format_action(action)}"
        return f"<Frame of line {self.line}: level {self.level}, {moment}, {self.state}>"

    def _repr_png_(self) -> bytes | None:
        return self.screen._repr_png_() if self.screen else None


class Run(Sequence[Frame]):
    """An unbroken series of frames. A notebook draws it as a contact sheet."""

    def __init__(self, frames: Iterable[Frame], game: str | None, path: Path | None) -> None:
        self._frames = tuple(frames)
        self.game, self.path = game, path

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> "Run": ...
    def __getitem__(self, index: int | slice) -> "Frame | Run":
        if isinstance(index, slice):
            return Run(self._frames[index], self.game, self.path)
        return self._frames[index]

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<Run of {len(self):,} frames: {self.path or self.game}>"

    def _repr_png_(self) -> bytes | None:
        from .._terminal import frames, png

        panels = frames.sheet_panels([frames.View(one._frame, 0) for one in self])
        return png.as_png(frames.sampled(panels, frames.MOST_IN_A_PICTURE)) if panels else None


def linked(frames: Sequence[episodes.Frame]) -> Iterator[Frame]:
    return map(Frame, frames, [None, *frames])


def read_runs(
    recordings: PathName | Iterable[PathName] = "recordings",
    *,
    game: str | None = None,
    fields: Mapping[str, str] | None = None,
    layers: bool = True,
) -> list[Run]:
    """The runs in these files and folders. What is left out of them gives a warning."""
    given = [recordings] if isinstance(recordings, str | os.PathLike) else recordings
    record = load_chosen(list(map(Path, given)), game, with_layers=layers, fields=fields)
    for problem in record.warnings:
        warnings.warn(str(problem), stacklevel=2)
    return [
        Run(linked(episode.frames), episode.game, recording.path)
        for recording in record.recordings
        for episode in recording.episodes
    ]
