"""`extract show`"""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .._errors import Place, refused
from .._recordings.episodes import Frame, Recording
from .._recordings.folders import load_record, require_transitions
from .._terminal.recordings import panels_of, print_frame, print_heading, print_summary, summary
from .._terminal.text import (
    say,
)
from .options import Directory, Json, Paths

Line = Annotated[int | None, typer.Option(metavar="N", help="Draw the frame on this line.")]
Step = Annotated[
    int | None, typer.Option(metavar="N", help="Draw the file's N-th frame. 0 is the first screen.")
]
Diff = Annotated[bool, typer.Option("--diff", help="Also draw the frame before, and what changed.")]
Against = Annotated[
    int | None, typer.Option(metavar="N", help="Like --diff, with the frame on this line.")
]
Png = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw into a PNG file.")]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    line: Line = None,
    step: Step = None,
    diff: Diff = False,
    against: Against = None,
    png: Png = None,
    as_json: Json = False,
) -> None:
    """Summarise recordings, or draw a frame or a difference. Needs no model."""
    draws = line is not None or step is not None
    if line is not None and step is not None:
        raise _usage("give --line or --step, but not both")
    if not draws and (diff or against is not None or png):
        raise _usage("say which frame to draw, with --line N or --step N")
    if draws and as_json:
        raise _usage("--json is for the summary; leave out --line and --step")
    paths = paths or [directory / "recordings"]
    record = load_record(paths)
    if not record.recordings:
        require_transitions(record, paths)
    if as_json:
        print(json.dumps(summary(record).as_json()))
    elif not draws:
        print_summary(record)
    elif len(record.recordings) > 1:
        raise _usage(f"name one recording to draw from, such as {Place(record.recordings[0].path)}")
    else:
        recording = record.recordings[0]
        frame = _on_line(recording, line) if line is not None else _at_step(recording, step or 0)
        other = _before(recording, frame) if diff and against is None else None
        _draw(frame, other if against is None else _on_line(recording, against), png)


_usage = partial(refused, code="usage")


def _on_line(recording: Recording, line: int) -> Frame:
    nearest = min(recording.frames, key=lambda frame: abs(frame.line - line))
    if nearest.line != line:
        cause = f"line {line} holds no frame; the nearest that does is line {nearest.line}"
        raise _usage(cause, Place(recording.path))
    return nearest


def _at_step(recording: Recording, step: int) -> Frame:
    frames = list(recording.frames)
    if not 0 <= step < len(frames):
        raise _usage(f"the steps are 0 to {len(frames) - 1}, not {step}", Place(recording.path))
    return frames[step]


def _before(recording: Recording, frame: Frame) -> Frame:
    for transition in recording.transitions:
        if transition.after is frame:
            return transition.before
    raise _usage("this frame opens a run, so none comes before it", frame.place)


def _draw(frame: Frame, other: Frame | None, png: Path | None) -> None:
    if png is None:
        print_heading(frame, other)
        print_frame(frame, other)
        return
    from .._terminal.png import save_png

    if not (panels := panels_of(frame, other)):
        raise _usage("a log has no screen to draw; leave out --png to see its state", frame.place)
    save_png(panels, png)
    print_heading(frame, other)
    say(f"Wrote {png}")
