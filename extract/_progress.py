"""Showing on standard error that long work is alive, and how far it is.

Work only says what it is doing, which costs it next to nothing. A thread does the showing, so a
stage that says nothing, or waits for Lean, is never silent either. Short work prints nothing.
"""

import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ._text import clipped, duration, one_line

_SECONDS_OF_SILENCE = 10.0
_SECONDS_BEFORE_A_LIVE_LINE = 1.0
_SECONDS_BEFORE_ADVICE = 30.0
_SECONDS_BETWEEN_LOOKS = 0.25


@dataclass(eq=False)
class Task:
    label: str
    # How far it is. A function is called from another thread, and only when a line is due.
    detail: str | Callable[[], str] = ""
    # Such a task prints its results, which would run into a line that is being redrawn.
    is_command: bool = False
    began: float = field(default_factory=time.monotonic)
    # When to say what.
    advice: tuple[float, str] | None = None

    def advise(self, text: str) -> None:
        """It is said once, if the task goes on for long."""
        self.advice = time.monotonic() + _SECONDS_BEFORE_ADVICE, text

    def __str__(self) -> str:
        detail = self.detail() if callable(self.detail) else self.detail
        return f"{self.label}: {detail}" if detail else self.label


class _Display:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.reset()

    def reset(self) -> None:
        self.tasks: list[Task] = []
        self._ended = threading.Event()
        self._spoke, self._has_live_line = 0.0, False

    def add(self, task: Task) -> None:
        with self.lock:
            if not self.tasks:
                self._spoke, self._ended = task.began, threading.Event()
                # Timers and Ctrl-C must reach the thread that does the work.
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
                try:
                    # With no room for a thread, the work goes on unseen.
                    with suppress(RuntimeError):
                        threading.Thread(target=self._run, args=[self._ended], daemon=True).start()
                finally:
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            self.tasks.append(task)

    def remove(self, task: Task) -> None:
        with self.lock:
            self.tasks = [one for one in self.tasks if one is not task]
            if self._has_live_line and all(one.is_command for one in self.tasks):
                self.write("", is_live=True)
            if not self.tasks:
                self._ended.set()

    def write(self, text: str, *, is_live: bool = False) -> None:
        # Progress that cannot be shown must not cost the user the verdict.
        with self.lock, suppress(OSError, ValueError, AttributeError):
            # The cursor goes back, so that whatever else is printed begins at the margin.
            sys.stderr.write("\r\x1b[K" * self._has_live_line + text + ("\r" if is_live else "\n"))
            sys.stderr.flush()
            self._spoke, self._has_live_line = time.monotonic(), is_live and bool(text)

    def _run(self, ended: threading.Event) -> None:
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            with self.lock, suppress(OSError, ValueError, AttributeError):
                if self.tasks:
                    self._look(time.monotonic())

    def _look(self, now: float) -> None:
        for task in self.tasks:
            if task.advice and now > task.advice[0]:
                self.write(task.advice[1])
                task.advice = None
        stages = [task for task in self.tasks if not task.is_command]
        if stages and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            if now > self.tasks[0].began + _SECONDS_BEFORE_A_LIVE_LINE:
                widest = shutil.get_terminal_size().columns - 1
                self.write(clipped(self._line(stages, now), widest), is_live=True)
        elif now > self._spoke + _SECONDS_OF_SILENCE:
            self.write(self._line(stages or self.tasks, now))

    def _line(self, tasks: list[Task], now: float) -> str:
        return f"[{duration(now - self.tasks[0].began)}] {one_line(': '.join(map(str, tasks)))}"


_display = _Display()


def _after_fork() -> None:
    _display.lock = threading.RLock()
    _display.reset()


# A fork in the middle of a write would leave the copy of standard error locked for ever.
os.register_at_fork(
    before=lambda: _display.lock.acquire(),
    after_in_parent=lambda: _display.lock.release(),
    after_in_child=_after_fork,
)


@contextmanager
def showing_progress(
    label: str, detail: str | Callable[[], str] = "", *, is_command: bool = False
) -> Iterator[Task]:
    """On a terminal, one line that changes. In a log, a line after every ten seconds of silence.

    Tasks nest, and the line names each. Nothing inside may print results, except in a command.
    """
    _display.add(task := Task(label, detail, is_command))
    try:
        yield task
    finally:
        _display.remove(task)


def note_progress(detail: str | Callable[[], str]) -> None:
    """How far the innermost stage is. It is cheap enough for an inner loop."""
    for task in _display.tasks[-1:]:
        if not task.is_command:
            task.detail = detail


def announce(text: str) -> None:
    """A line that is always shown, and stays."""
    _display.write(one_line(text))
