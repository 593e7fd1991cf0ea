"""The options that several commands share, and what `--json` does."""

import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from .._text import counted, one_line

Directory = Annotated[Path, typer.Option("-C", metavar="DIR", help="The project's folder.")]
UnusedDirectory = Annotated[
    Path, typer.Option("-C", metavar="DIR", help="Has no effect: this command needs no project.")
]
Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="PATH",
        help="Recordings, or folders of them. The default is the project's recordings/.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
Itf = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each run that is found as an ITF trace.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many Lean processes may run at once."),
]


def with_options(
    wrapper: Callable[..., None], options: Iterable[inspect.Parameter]
) -> Callable[..., None]:
    """Have Typer give a command's wrapper these options too."""
    own = inspect.signature(wrapper)
    signature = own.replace(parameters=[*own.parameters.values(), *options])
    vars(wrapper)["__signature__"] = signature
    wrapper.__annotations__ = {name: one.annotation for name, one in signature.parameters.items()}
    return wrapper


def say_written(traces: Collection[Path], folder: Path) -> None:
    """Beside the result, which may be JSON."""
    print(one_line(f"Wrote {counted(len(traces), 'trace')} in {folder}"), file=sys.stderr)


def finish(status: int, as_json: bool, data: Callable[[], Any], show: Callable[[], None]) -> None:
    """Print the result in one of its two forms, and exit."""
    if as_json:
        print(json.dumps(data()))
    else:
        show()
    raise typer.Exit(status)
