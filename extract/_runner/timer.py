"""The one timer for users' Python, and the signs of life that a worker gives to its watcher.

`time_limit` is for work that goes on after an overrun, such as a search. It raises an exception,
which a model can catch, and which cannot enter a call in C. What it misses, and whatever runs
outside it, is stopped from another process: see `worker`.
"""

import ctypes
import mmap
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Final, Self

from .._errors import Place
from .._recordings.episodes import Frame
from .tracer import is_projects

# Seconds between two looks at a worker.
BEAT: Final = 0.1
_LONGEST_TIMER: Final = 1e8
_LONGEST_TASK: Final = 8192


class Board(ctypes.Structure):
    """Memory in which a worker says what it does. It stays readable while the worker is stuck."""

    _fields_ = (
        ("pulse", ctypes.c_int64),
        ("has_ended", ctypes.c_bool),
        # The seconds of the `time_limit` that is running, or 0.
        ("budget", ctypes.c_double),
        # What `working_on` was told. Outside it, the line is 0.
        ("line", ctypes.c_int64),
        ("weight", ctypes.c_double),
        ("task", ctypes.c_char * _LONGEST_TASK),
    )
    _told: tuple[str, Path] | None = None
    _call: FrameType | None = None
    _beats_in_call = 0

    @classmethod
    def new(cls) -> Self:
        return cls.from_buffer(mmap.mmap(-1, ctypes.sizeof(cls)))

    def beat(self, _signal: int, frame: FrameType | None) -> None:
        """Change the pulse, unless the model is in the same call as at the last beat.

        Looking at the stack now and then finds every call into the project, whoever makes it, and
        costs the calls nothing.
        """
        call = None
        while frame is not None:
            if is_projects(frame):
                call = frame
            frame = frame.f_back
        if call is None or call is not self._call:
            self.pulse += 1
            self._beats_in_call = 0
        self._call, self._beats_in_call = call, self._beats_in_call + 1


_board = Board.new()


def board() -> Board:
    return _board


def use_board(shared: Board) -> None:
    global _board
    _board = shared


class working_on:
    """Says which line of a recording `subject` runs on. `weight` multiplies its time limit."""

    # A class, since this wraps every call of a check, and a generator costs three times as much.
    __slots__ = ()

    def __init__(self, subject: str, frame: Frame, weight: float = 1) -> None:
        if _board._told != (subject, frame.path):
            _board._told = subject, frame.path
            _board.task = f"{subject}\n{frame.path}".encode(errors="replace")[:_LONGEST_TASK]
        _board.weight, _board.line = weight, frame.line

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        _board.line = 0


class Overrun(BaseException):
    """Not an `Exception`, so that it is never taken for a fault of the model's."""

    # The function and its line, where one call took much of the time.
    culprit: str | None = None


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `Overrun` after so much processor time: a busy machine changes no verdict."""
    if threading.current_thread() is not threading.main_thread():
        # Only the main thread gets signals. In a worker, all the work is on that one.
        yield
        return
    overrun = None

    def interrupt(*_: object) -> None:
        nonlocal overrun
        overrun = Overrun(f"did not end within {seconds:g} s")
        if (call := _board._call) and _board._beats_in_call * BEAT > seconds / 2:
            place = Place(Path(call.f_code.co_filename), call.f_lineno)
            overrun.culprit = f"{call.f_code.co_name} ({place})"
        raise overrun

    budget, _board.budget = _board.budget, seconds
    handler = signal.signal(signal.SIGPROF, interrupt)
    # It repeats, in case the model swallows the first.
    outer = signal.setitimer(signal.ITIMER_PROF, min(seconds, _LONGEST_TIMER), 1)
    try:
        yield
    except Exception:
        if overrun is None:
            raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, *outer)
        signal.signal(signal.SIGPROF, handler)
        _board.budget = budget
    if overrun is not None:
        # The model caught it, so what it gave or raised afterwards is not its real result.
        raise overrun
