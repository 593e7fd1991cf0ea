"""Showing on standard error that a build is alive."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .messages import lake_progress

_SECONDS_BETWEEN_LOG_LINES = 5


@contextmanager
def showing_progress(label: str | None) -> Iterator[Callable[[str], None] | None]:
    """Gives a reader of Lake's lines: a bar on a terminal, and a line now and then in a log."""
    if label is None:
        yield None
    elif sys.stderr.isatty():
        with _bar(label) as reader:
            yield reader
    else:
        yield _log(label)


@contextmanager
def _bar(label: str) -> Iterator[Callable[[str], None]]:
    from rich import progress  # Slow to import, and of no use to scripts.
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)

        def read(line: str) -> None:
            if counts := lake_progress(line):
                bar.update(task, completed=counts[0], total=counts[1])

        yield read


def _log(label: str) -> Callable[[str], None]:
    last = time.monotonic()

    def read(line: str) -> None:
        nonlocal last
        if (counts := lake_progress(line)) and time.monotonic() > last + _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            print(f"{label}: {counts[0]} of {counts[1]} modules", file=sys.stderr, flush=True)

    return read
