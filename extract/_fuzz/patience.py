"""Stopping model code that does not return."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

# Of CPU time, so that a busy machine is no failure.
SECONDS = 5


class TooLong(BaseException):
    """No `Exception`, which the model's own code might catch."""

    def __str__(self) -> str:
        return f"no result after {SECONDS} seconds"


def _interrupt(*_: object) -> NoReturn:
    raise TooLong


@contextmanager
def time_limit() -> Iterator[None]:
    """Raises `TooLong` in the code that overruns. Only the main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
