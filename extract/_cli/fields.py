"""The option `--field`, for every command that reads recordings."""

from collections.abc import Callable
from typing import Any

import click

from .._recordings.fields import with_flags
from .options import wrapped

_READ_NO_LOG = ("contract", "record", "verify", "toolchain")
_HELP = "Where a log keeps a key, as in state=event.state. May be repeated. Overrides LOG_FIELDS."
_OPTION = click.Option(["--field", "fields"], multiple=True, metavar="KEY=PATH", help=_HELP)


def with_fields(name: str, command: click.Command) -> click.Command:
    def command_with_fields(
        inner: Callable[..., None], /, fields: tuple[str, ...], **arguments: Any
    ) -> None:
        with with_flags(fields):
            inner(**arguments)

    return command if name in _READ_NO_LOG else wrapped(command, command_with_fields, [_OPTION])
