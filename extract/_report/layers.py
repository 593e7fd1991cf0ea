"""The animations of a record. A check keeps them only if the model draws them."""

from collections.abc import Collection, Iterator

from .._errors import ExtractError
from .._recordings.episodes import Frame, Record
from .._recordings.folders import load_record
from .._runner.readings import Inferred
from .._screens.pictures import Screen


def layers_of(
    record: Record, games: Collection[str] | None
) -> Iterator[tuple[Frame, tuple[Screen, ...] | None]]:
    """A file at a time, since layers can be many. None where they cannot be read."""
    for recording in record.recordings:
        frames = [frame for frame in recording.frames if not isinstance(frame, Inferred)]
        if any(frame.layers for frame in frames):
            yield from ((frame, frame.layers) for frame in frames)
        elif any(frame.layer_count > 1 for frame in frames):
            try:
                again = list(load_record([recording.path], games, with_layers=True).frames)
            except ExtractError:
                again = []
            if [frame.shown for frame in again] == [frame.shown for frame in frames]:
                yield from zip(frames, (frame.layers for frame in again), strict=True)
            else:
                yield from ((frame, None) for frame in frames if frame.layer_count > 1)
