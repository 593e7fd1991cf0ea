"""Running one of Lean's programs, so that it is measured and never outlives the toolkit."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .._errors import ExtractError, Place, Problem

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Usage:
    """What a program and its children cost. `peak_bytes` is for the largest single process."""

    seconds: float
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    usage: Usage


def run(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str],
    on_line: Callable[[str], None] | None = None,
) -> Finished:
    """Run to the end. Both output streams are read as one, and passed on line by line."""
    began = time.monotonic()
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        cause = f"cannot run this program: {error.strerror}"
        raise ExtractError(Problem(cause, Place(Path(command[0])), code="no-lean")) from None
    assert process.stdout is not None
    lines = []
    with process:
        try:
            for raw in process.stdout:
                lines.append(raw.decode(errors="replace"))
                if on_line:
                    on_line(lines[-1].rstrip("\n"))
            _, status, used = os.wait4(process.pid, 0)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            # The pipe closes when the last process of the group has gone.
            process.stdout.read()
            process.wait()
            raise
        process.returncode = os.waitstatus_to_exitcode(status)
    peak = used.ru_maxrss * _BYTES_PER_RSS_UNIT
    usage = Usage(time.monotonic() - began, used.ru_utime + used.ru_stime, peak)
    return Finished(process.returncode, "".join(lines), usage)
