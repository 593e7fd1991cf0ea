"""Running one of Lean's programs, so that it is measured, limited, and never outlives us."""

import os
import resource
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import psutil

from .._errors import ExtractError, Place, Problem, trying_to
from .._limits import GIGABYTE, Excess, Limits, limits
from .._tether import tethered_group

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_TICK = 0.25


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


class Stopped(ExtractError):
    """Lean reached no verdict. `source` is the Lean file that it worked on, if any."""

    # Its cause lacks a subject, as in "did not end".
    event: Problem
    source: Path | None
    # The error of the check on which the kernel gave up.
    said: str = ""

    @classmethod
    def of(cls, event: Problem, source: Path | None) -> Self:
        place = Place(source) if source else None
        error = cls(_told(event, "Lean", place, " on this file" if place else ""))
        error.event, error.source = event, source
        return error

    def about(self, subject: str, place: Place | None, where: str = "") -> ExtractError:
        """The same in the user's words. `where` is as in " on this line"."""
        return ExtractError(_told(self.event, f"in Lean, {subject}", place, where))


def _told(event: Problem, subject: str, place: Place | None, where: str) -> Problem:
    first, *more = event.cause.split("\n")
    return replace(event, cause="\n".join([f"{subject} {first}{where}", *more]), place=place)


class LimitReached(Stopped):
    excess: Excess


def run(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str],
    on_line: Callable[[str], None] | None = None,
) -> Finished:
    """Run to the end, or to a limit. Both output streams are read as one, and passed on by line."""
    began, lines = time.monotonic(), []
    with tethered_group() as group, _started(command, folder, environment, group) as process:
        assert process.stdout is not None
        meter = _Meter(process.pid, group, limits())
        try:
            meter.start()
            for raw in process.stdout:
                lines.append(raw.decode(errors="replace"))
                if on_line:
                    on_line(lines[-1].rstrip("\n"))
            _, status, used = os.wait4(process.pid, 0)
        except BaseException:
            os.killpg(group, signal.SIGKILL)
            # The pipe closes when the last process of the group has gone.
            process.stdout.read()
            process.wait()
            raise
        finally:
            meter.finish()
        process.returncode = os.waitstatus_to_exitcode(status)
    if meter.reached:
        raise _limit_reached(*meter.reached, folder)
    peak = used.ru_maxrss * _BYTES_PER_RSS_UNIT
    usage = Usage(time.monotonic() - began, used.ru_utime + used.ru_stime, peak)
    return Finished(process.returncode, "".join(lines), usage)


def _started(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str], group: int
) -> subprocess.Popen[bytes]:
    with trying_to("run this program", Path(command[0]), "no-lean"):
        return subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=group,
        )


def _limit_reached(excess: Excess, command: list[str], folder: Path) -> LimitReached:
    source = next((folder / word for word in command if word.endswith(".lean")), None)
    # A text that is checked alone is in a temporary file, which tells the user nothing.
    source = source if source and source.parent != folder else None
    error = LimitReached.of(replace(excess.problem("", None), cause=str(excess)), source)
    error.excess = excess
    return error


def _ulimit_reached(memory: Any) -> int | None:
    """Stop just short of it: Lean reports memory that it is denied as a proof that fails."""
    # The kernel's tables double at a stroke, which asks for a tenth of what it holds.
    room = memory.rss / 5
    for kind, measure in ((resource.RLIMIT_DATA, "data"), (resource.RLIMIT_AS, "vms")):
        ceiling = resource.getrlimit(kind)[0]
        if ceiling != resource.RLIM_INFINITY and getattr(memory, measure, 0) + room > ceiling:
            return ceiling
    return None


class _Meter(threading.Thread):
    """Kills the group when one of its processes passes a limit."""

    def __init__(self, pid: int, group: int, chosen: Limits) -> None:
        super().__init__(daemon=True)
        self._top, self._members, self._limits = psutil.Process(pid), group, chosen
        self._is_over = threading.Event()
        self.reached: tuple[Excess, list[str]] | None = None

    def finish(self) -> None:
        self._is_over.set()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        used, idle = 0.0, 0.0
        while not self.reached and not self._is_over.wait(_TICK):
            # A process may end while it is looked at.
            with suppress(psutil.Error):
                family, before, used = [self._top, *self._top.children(recursive=True)], used, 0.0
                for process in family:
                    seconds = sum(process.cpu_times()[:2])
                    used += seconds
                    memory = process.memory_info()
                    if ceiling := _ulimit_reached(memory):
                        self._halt(
                            Excess("max_memory", ceiling / GIGABYTE, is_ulimit=True), process
                        )
                    elif memory.rss > self._limits.gigabytes * GIGABYTE:
                        self._halt(Excess("max_memory", self._limits.gigabytes), process)
                    elif seconds > self._limits.lean_seconds:
                        self._halt(Excess("lean_timeout", self._limits.lean_seconds), process)
                # Waiting for the processor is free, but sleeping is not.
                idle = idle + _TICK if used == before else 0.0
                if idle > self._limits.lean_seconds:
                    self._halt(Excess("lean_timeout", self._limits.lean_seconds), family[-1])

    def _halt(self, excess: Excess, process: psutil.Process) -> None:
        if not self.reached:
            self.reached = excess, process.cmdline()
            os.killpg(self._members, signal.SIGKILL)
