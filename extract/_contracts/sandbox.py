"""A process for the user's code, which may print, exit, crash or never end.

It keeps accidents away from the verdict. It is no defence against hostile code.
"""

import os
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import ParamSpec, Self, TypeVar

from .._lean.cache import cache_folder
from .._limits import GIGABYTE, limits
from .._tether import tethered_group
from .fixtures import Stopped

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_START = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"
_GIGABYTES = 3
_SECONDS_TO_START = 120


class Sandbox:
    """Starts when first needed, and again after it had to be ended."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._tether = ExitStack()
        # The processor time of the latest work that ended.
        self.took = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def run(
        self,
        seconds: float,
        work: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result | Stopped:
        """`work` keeps its own time. `seconds` is the last resort, for code deaf to signals."""
        connection = self._connection()
        try:
            connection.send((work, arguments, named))
            if connection.poll(seconds):
                result: Result
                result, self.took = connection.recv()
                return result
            reason = f"did not end within {seconds:g} s"
        except (EOFError, OSError):
            reason = "ended the Python process"
        self.end()
        return Stopped(reason)

    def _connection(self) -> Connection:
        if self._running is None:
            ours, theirs = socket.socketpair()
            settings = {
                "PYTHONHASHSEED": "0",
                "PYTHONOPTIMIZE": "",
                "OPENBLAS_NUM_THREADS": "1",
                "HYPOTHESIS_STORAGE_DIRECTORY": str(cache_folder() / "hypothesis"),
            }
            toolkit = Path(__file__).parents[2]
            most_bytes = int(min((limits().max_memory or _GIGABYTES) * GIGABYTE, sys.maxsize))
            arguments = [str(toolkit), str(theirs.fileno()), str(most_bytes)]
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START, *arguments],
                    env=os.environ | settings,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    process_group=self._tether.enter_context(tethered_group()),
                )
            self._running = process, Connection(ours.detach())
            # A slow start must not count against the user's code.
            self.run(_SECONDS_TO_START, os.getpid)
        if self._running is None:
            raise RuntimeError(f"cannot start {sys.executable}")
        return self._running[1]

    def end(self) -> None:
        if self._running is not None:
            (process, connection), self._running = self._running, None
            self._tether.close()
            process.kill()
            process.wait()
            connection.close()


def serve() -> None:
    connection = Connection(int(sys.argv[2]))
    os.set_inheritable(connection.fileno(), False)
    sys.dont_write_bytecode = True
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[3]),) * 2)
    while True:
        work, arguments, named = connection.recv()
        began = time.process_time()
        result = work(*arguments, **named)
        connection.send((result, time.process_time() - began))
