"""Doing a job in a forked process, which this one watches, and kills at a limit.

Nothing less stops every model: one may catch any exception, or stay in one call of C for hours. It
also leaves alone the signals and timers of a program that uses the API, on whichever thread.
"""

import atexit
import faulthandler
import os
import pickle
import select
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Final, NoReturn, TypeVar

import psutil

from .._errors import ExtractError, refused
from .._limits import GIGABYTE, Excess, limits
from .._tether import tethered
from .._text import printable
from .stops import Call, doing, stop, users_calls
from .timer import BEAT, Board, board, use_board

Result = TypeVar("Result")

# Hold it to import in this process: a fork would inherit the import's lock, and wait for ever.
NO_FORK: Final = threading.RLock()
# Programs seldom use these two.
_LOOK, _DUMP = signal.SIGURG, signal.SIGUSR2
# Elsewhere than on Linux, a process that sleeps is called running too.
_HELD_UP: Final = (psutil.STATUS_STOPPED, *[psutil.STATUS_RUNNING] * psutil.LINUX)
_SECONDS_BETWEEN_NOTICES: Final = 10
# For `time_limit` to have its turn first, and for an interrupted worker to tidy up.
_SECONDS_OF_GRACE: Final = 3


def continue_in_worker() -> None:
    """For a command. Returns in the worker; this process exits as that does, or raises."""
    if worker := _fork():
        with worker:
            status = worker.watch()
        os._exit(status)
    atexit.register(setattr, board(), "has_ended", True)


def in_worker(job: Callable[[], Result], *, is_quiet: bool = False) -> Result:
    """What the job returns or raises. Its changes to Python's objects are not kept."""
    with meanwhile(job, is_quiet=is_quiet) as result:
        return result()


@contextmanager
def meanwhile(job: Callable[[], Result], *, is_quiet: bool) -> Iterator[Callable[[], Result]]:
    """Begins the job in a worker, and gives the function that waits for its result."""
    with TemporaryFile() as answer, TemporaryFile("w+", 1, "utf-8", errors="replace") as printed:
        is_redirected = is_quiet or sys.stderr is not sys.__stderr__
        if not (worker := _fork()):
            _serve(job, answer, printed if is_redirected else sys.stderr)

        def awaited() -> Result:
            worker.watch()
            answer.seek(0)
            result: Result
            result, error = pickle.load(answer)
            if error is not None:
                raise error
            return result

        try:
            with worker:
                yield awaited
        finally:
            printed.seek(0)
            if not is_quiet and (text := printed.read()):
                sys.stderr.write(text)


def _serve(job: Callable[[], object], answer: IO[bytes], output: IO[str]) -> NoReturn:
    try:
        sys.stdout = sys.stderr = output
        try:
            answer.write(pickle.dumps((job(), None)))
        except BaseException as error:
            answer.write(pickle.dumps((None, _portable(error))))
        answer.flush()
        board().has_ended = True
        output.flush()
    finally:
        os._exit(0)


def _portable(error: BaseException) -> BaseException:
    lines = "".join(traceback.format_exception(error))
    if not isinstance(error, ExtractError | AssertionError):
        error.add_note(f"In the worker process:\n{lines}")
    try:
        # A class that the model defines does not exist in the other process.
        is_known = type(error).__module__.partition(".")[0] in ("builtins", "extract")
        return pickle.loads(pickle.dumps(error)) if is_known else RuntimeError(lines)
    except Exception:
        return RuntimeError(lines)


def _fork() -> "_Worker | None":
    """None in the worker itself."""
    with NO_FORK:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        shared, (stacks, dumped), (awaited, ready) = Board.new(), os.pipe(), os.pipe()
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning, __name__)
        if pid := os.fork():
            os.close(dumped)
            os.close(awaited)
            return _Worker(pid, shared, stacks, ready)
    try:
        os.close(stacks)
        os.close(ready)
        _take_signals(shared, dumped)
        # Work begins only once the tether holds.
        is_held = bool(os.read(awaited, 1))
    except BaseException:
        # Nothing may unwind into the calling program, of which this is a copy.
        is_held = False
    if not is_held:
        os._exit(1)
    os.close(awaited)
    use_board(shared)
    return None


def _take_signals(shared: Board, dumped: int) -> None:
    signal.set_wakeup_fd(-1)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(_LOOK, shared.beat)
    faulthandler.register(_DUMP, dumped)
    # Ctrl-C reaches both processes. The watcher passes it on, so that it arrives once.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)


class _Worker:
    def __init__(self, pid: int, shared: Board, stacks: int, ready: int) -> None:
        self._pid, self._board, self._stacks, self._ready = pid, shared, stacks, ready
        self._process = psutil.Process(pid)
        self._status: int | None = None
        self._pipe = select.poll()
        self._pipe.register(stacks, select.POLLIN)

    def __enter__(self) -> None:
        """Lets the work begin. The worker does not outlive the block."""
        with ExitStack() as stack:
            stack.callback(os.close, self._stacks)
            stack.callback(os.close, self._ready)
            stack.callback(self._kill)
            stack.enter_context(tethered(self._pid))
            # What the calling program holds is not the model's doing.
            self._most_bytes = self._process.memory_info().rss + limits().gigabytes * GIGABYTE
            os.write(self._ready, b".")
            self._ending = stack.pop_all()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._ending:
            if kind in (KeyboardInterrupt, SystemExit):
                self._signal(signal.SIGTERM)
                self._wait(_SECONDS_OF_GRACE)

    def watch(self) -> int:
        """The worker's exit status."""
        self._follow()
        status = self._status or 0
        if not self._board.has_ended or status < 0:
            subject, where = doing(self._board, [])
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            cause = f"the process ended ({how}) while {subject} ran{where}, so there is no verdict"
            raise refused(cause, code="python-stopped")
        return status

    def _follow(self) -> None:
        chosen, shared = limits(), self._board
        pulse, used, spent = shared.pulse, 0.0, 0.0
        while not self._wait(BEAT):
            try:
                size, times = self._process.memory_info().rss, self._process.cpu_times()
                is_held_up = self._process.status() in _HELD_UP
            except psutil.Error:
                continue
            if size > self._most_bytes:
                raise stop(Excess("max_memory", chosen.gigabytes), shared, self._calls())
            before, used, earlier = used, times.user + times.system, spent
            # Waiting for the processor is free, but sleeping is not.
            spent += used - before or BEAT * (not is_held_up)
            if shared.pulse != pulse:
                pulse, spent = shared.pulse, 0.0
            self._signal(_LOOK)
            seconds = chosen.call_seconds * (shared.weight if shared.line else 1)
            grace = _SECONDS_OF_GRACE if shared.budget else 0
            if spent > (seconds := max(seconds, shared.budget)) + grace:
                if (calls := self._calls()) or shared.line or shared.budget:
                    raise stop(Excess("timeout", round(seconds, 2)), shared, calls)
                # The toolkit itself is in a long call of C.
                spent = 0.0
            elif earlier // _SECONDS_BETWEEN_NOTICES < spent // _SECONDS_BETWEEN_NOTICES:
                # Inside one call of C, the worker cannot show its own progress.
                self._give_notice(seconds)

    def _give_notice(self, seconds: float) -> None:
        if calls := self._calls():
            subject, where = doing(self._board, calls)
            notice = f"Still waiting for {subject}{where}; the limit is {seconds:g} s."
            print(printable(notice), file=sys.stderr, flush=True)

    def _calls(self) -> list[Call]:
        """`faulthandler` answers even while the interpreter cannot."""
        self._signal(_DUMP)
        dump, seconds = b"", _SECONDS_OF_GRACE + 0.0
        while self._pipe.poll(seconds * 1000) and (more := os.read(self._stacks, 1 << 16)):
            dump, seconds = dump + more, BEAT
        return users_calls(dump.decode(errors="replace"))

    def _wait(self, seconds: float) -> bool:
        """Whether the worker has ended. Its end closes the pipe, which cuts the wait short."""
        deadline = time.monotonic() + seconds
        while not self._reap(os.WNOHANG) and (left := deadline - time.monotonic()) > 0:
            if self._pipe.poll(left * 1000) and not os.read(self._stacks, 1 << 16):
                time.sleep(0.001)
        return self._status is not None

    def _reap(self, options: int) -> bool:
        if self._status is None:
            try:
                pid, status = os.waitpid(self._pid, options)
            except ChildProcessError:
                # The calling program reaps all its children itself.
                pid, status = self._pid, 0
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status is not None

    def _signal(self, number: int) -> None:
        if self._status is None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)

    def _kill(self) -> None:
        self._signal(signal.SIGKILL)
        self._reap(0)
