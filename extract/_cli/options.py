"""The options that several commands share, and what `--json` does."""

import json
import sys
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from .._text import counted, one_line

PATH = click.Path(path_type=Path)


def listed(_: click.Context, __: click.Parameter, given: tuple[Any, ...]) -> list[Any] | None:
    return list(given) or None


_folder = partial(click.option, "-C", metavar="DIR", type=PATH, default=Path())
in_directory = _folder("directory", help="The project's folder.")
in_any_directory = _folder(expose_value=False, help="Has no effect: this command needs no project.")
of_paths = click.argument(
    "paths",
    type=PATH,
    nargs=-1,
    callback=listed,
    metavar="[PATH]...",
    help="Recordings, or folders of them. The default is the project's recordings/.",
)
or_json = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, and nothing else."
)
with_itf = click.option(
    "--itf", metavar="DIR", type=PATH, help="Write each run that is found as an ITF trace."
)
with_jobs = click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(min=1),
    help="How many Lean processes may run at once.",
)


def wrapped(
    command: click.Command, wrapper: Callable[..., None], options: Iterable[click.Option]
) -> click.Command:
    """The command with these options too. `wrapper` is given its callback, and all arguments."""
    callback, parameters = partial(wrapper, command.callback), [*command.params, *options]
    return click.Command(command.name, callback=callback, params=parameters, help=command.help)


def say_written(traces: Collection[Path], folder: Path) -> None:
    """Beside the result, which may be JSON."""
    print(one_line(f"Wrote {counted(len(traces), 'trace')} in {folder}"), file=sys.stderr)


def finish(status: int, as_json: bool, data: Callable[[], Any], show: Callable[[], None]) -> None:
    """Print the result in one of its two forms, and exit."""
    if as_json:
        print(json.dumps(data()))
    else:
        show()
    raise SystemExit(status)
