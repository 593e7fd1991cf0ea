"""The option `--field`, for every command that reads recordings."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from .._recordings.fields import with_flags
from .options import with_options

_READ_NO_LOG = ("contract", "record", "verify", "toolchain")
_HELP = "Where a log keeps a key, as in state=event.state. May be repeated. Overrides LOG_FIELDS."
_OPTION = inspect.Parameter(
    "fields",
    inspect.Parameter.KEYWORD_ONLY,
    default=None,
    annotation=Annotated[list[str] | None, typer.Option("--field", metavar="KEY=PATH", help=_HELP)],
)


def with_fields(name: str, command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def command_with_fields(fields: list[str] | None, **arguments: Any) -> None:
        with with_flags(fields or ()):
            command(**arguments)

    return command if name in _READ_NO_LOG else with_options(command_with_fields, [_OPTION])
