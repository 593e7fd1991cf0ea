"""Ending other processes when this one ends, however it does.

No handler runs after SIGKILL, but the system still closes a process's pipes. So a shell waits on
one, and kills when it closes.
"""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_GUARD = "trap '' HUP INT TERM; read _; kill -s KILL \"$0\""


@contextmanager
def _guard(target: int) -> Iterator[subprocess.Popen[bytes]]:
    # In a group of its own, it survives a signal to ours.
    with subprocess.Popen(
        ["/bin/sh", "-c", _GUARD, str(target)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    ) as guard:
        yield guard


@contextmanager
def tethered_group() -> Iterator[int]:
    """A new process group. Whatever joins it is killed when the block, or this process, ends."""
    with _guard(0) as guard:
        try:
            yield guard.pid
        finally:
            # A fork of this process may hold the pipe open, so closing it is not enough.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)


@contextmanager
def tethered(pid: int) -> Iterator[None]:
    """Kill that process if this one ends within the block."""
    with _guard(pid) as guard:
        try:
            yield
        finally:
            guard.kill()
