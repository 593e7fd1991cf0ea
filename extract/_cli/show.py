"""`extract show`"""

import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from .._errors import Place, refused
from .._recordings.episodes import Record, Recording
from .._recordings.folders import load_chosen
from .._runner.settings import written_setting
from .._terminal import frames
from .._terminal.frames import View
from .._terminal.pictures import Panel
from .._terminal.recordings import print_summary, summary
from .._terminal.text import say
from .options import PATH, in_directory, of_paths, or_json

_RANGE = re.compile(r"(-?[0-9]{1,9})(-([0-9]{1,9})?)?")
_usage = partial(refused, code="usage")


@click.command()
@of_paths
@in_directory
@click.option("--line", metavar="N", help="The frame on this line; or on lines N-M, or N-.")
@click.option("--step", metavar="N", help="The file's N-th frame, from 0; or N-M, or N-.")
@click.option("--diff", is_flag=True, help="Tell and draw what each action changed.")
@click.option("--against", type=int, metavar="N", help="Like --diff, with the frame on this line.")
@click.option("--layers", is_flag=True, help="Draw the frame's animation.")
@click.option("--layer", type=int, metavar="N", help="Take this layer, from 0, and not the last.")
@click.option("--sheet", is_flag=True, help="Draw a contact sheet of the run.")
@click.option("--whole", is_flag=True, help="Do not crop to what changed.")
@click.option("--png", type=PATH, metavar="FILE", help="Draw into a PNG file.")
@click.option("--game", metavar="ID", help="Only this game's recordings.")
@or_json
def command(
    paths: list[Path] | None,
    directory: Path,
    line: str | None,
    step: str | None,
    diff: bool,
    against: int | None,
    layers: bool,
    layer: int | None,
    sheet: bool,
    whole: bool,
    png: Path | None,
    game: str | None,
    as_json: bool,
) -> None:
    """Summarise recordings, or draw frames, layers and differences. Needs no model."""
    has_frames = sheet or line is not None or step is not None
    is_many = sheet or "-" in (line or step or "")[1:]
    wants_layers = layers or layer is not None
    if line is not None and step is not None:
        raise _usage("give --line or --step, but not both")
    if not has_frames and (diff or against is not None or png or wants_layers):
        raise _usage("say which frame to draw, with --line N or --step N, or all with --sheet")
    if is_many and (layer is not None or against is not None or (layers and not as_json)):
        raise _usage("--layer, --layers and --against are for one frame")
    if (png and as_json) or (layers and layer is not None):
        raise _usage(f"give {'--png or --json' if png and as_json else '--layers or --layer'}")
    paths = paths or [directory / "recordings"]
    record = load_chosen(paths, game, with_layers=wants_layers, fields=_fields(directory, paths))
    if not has_frames:
        print(json.dumps(summary(record).as_json())) if as_json else print_summary(record)
        return
    every = _views(_only(record))
    views = _chosen(every, line, step)
    if layer is not None:
        views = [_at_layer(views[0], layer)]
    if against is not None:
        views = [replace(views[0], other=_chosen(every, str(against), None)[0])]
    elif diff and not (is_many or layers or views[0].other):
        raise _usage("this frame opens a run, so none comes before it", views[0].frame.place)
    elif not (diff or layers or (is_many and not views[0].screen)):
        views = [replace(view, other=None) for view in views]
    if as_json:
        print(json.dumps(frames.frames_json(views, with_layers=layers).as_json()))
    elif png:
        _save(views, png, is_many=is_many, layers=layers)
    elif is_many:
        _print_many(views, is_story=diff, is_sheet=sheet or not diff, whole=whole)
    else:
        _print_one(views[0], layers=layers, whole=whole)


def _fields(directory: Path, paths: list[Path]) -> dict[str, str]:
    """The project's, for its own recordings."""
    is_own = all(path.resolve().is_relative_to(directory.resolve()) for path in paths)
    fields = written_setting(directory, "LOG_FIELDS") if is_own else None
    return {str(k): str(path) for k, path in fields.items()} if isinstance(fields, dict) else {}


def _only(record: Record) -> Recording:
    if len(record.recordings) > 1:
        raise _usage(f"name one recording to draw from, such as {Place(record.recordings[0].path)}")
    return record.recordings[0]


def _views(recording: Recording) -> list[View]:
    """Each frame, compared with the one before it in its run."""
    steps = {frame: step for step, frame in enumerate(recording.frames)}
    before = {t.after: View(t.before, steps[t.before]) for t in recording.transitions}
    return [View(frame, step, other=before.get(frame)) for frame, step in steps.items()]


def _chosen(views: list[View], line: str | None, step: str | None) -> list[View]:
    if not (found := _RANGE.fullmatch((line or step or "0-").strip())):
        raise _usage(f"{line or step!r} is no number, and no range such as 10-20 or 10-")
    first, place = int(found[1]), Place(views[0].frame.path)
    last = int(found[3]) if found[3] else float("inf") if found[2] else first
    numbered = [(view.frame.line if line else view.step, view) for view in views]
    if chosen := [view for number, view in numbered if first <= number <= last]:
        # A line that holds a pair of screens stands for the second.
        return chosen if found[2] else chosen[-1:]
    if not line:
        raise _usage(f"the steps are 0 to {len(views) - 1}, not {step}", place)
    nearest = min((number for number, _ in numbered), key=lambda number: abs(number - first))
    raise _usage(f"line {line} holds no frame; the nearest that does is line {nearest}", place)


def _at_layer(view: View, layer: int) -> View:
    if not 0 <= layer < len(view.screens):
        cause = f"the layers are 0 to {len(view.screens) - 1}, not {layer}"
        raise _usage(cause if view.screens else "a log has no layers", view.frame.place)
    other = replace(view, layer=layer - 1, other=None) if layer else view.other
    return replace(view, layer=layer, other=other)


def _print_one(view: View, *, layers: bool, whole: bool) -> None:
    if layers and not view.screens:
        raise _usage("a log has no layers", view.frame.place)
    frames.print_heading(view)
    if layers:
        frames.print_layer_changes(view, panels := frames.layer_panels(view))
        frames.print_many(panels, "use --layer N, or --png", is_whole=whole)
    else:
        frames.print_changes(view)
        frames.print_frame(view, is_whole=whole)


def _print_many(views: list[View], *, is_story: bool, is_sheet: bool, whole: bool) -> None:
    panels = frames.sheet_panels(views)
    if is_story or not panels:
        frames.print_story(views)
    if is_sheet and panels:
        frames.print_many(panels, "choose with --line N-M, or use --png", is_whole=whole)


def _save(views: list[View], png: Path, *, is_many: bool, layers: bool) -> None:
    from .._terminal.png import save_png

    view, panels = views[0], list[Panel]()
    if is_many:
        panels = frames.sheet_panels(views)
    elif view.screens:
        panels = frames.layer_panels(view) if layers else frames.frame_panels(view)
    if not panels:
        cause = "a log has no screen to draw; leave out --png to see its state"
        raise _usage(cause, view.frame.place)
    save_png(frames.sampled(panels, frames.MOST_IN_A_PICTURE), png)
    if not is_many:
        frames.print_heading(view)
        frames.print_layer_changes(view, panels) if layers else frames.print_changes(view)
    say(f"Wrote {png}")
    advice = "choose with --line N-M" if is_many else "use --layer N"
    frames.say_sampled(len(panels), frames.MOST_IN_A_PICTURE, advice)
