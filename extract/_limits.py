"""How much time and memory a model may take, in Python and in Lean.

The limits hold for a whole command, so they are set once, and read where a process is watched.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from typing import Final, Literal

from ._errors import Place, Problem, refused

TIMEOUT: Final = 60.0
LEAN_TIMEOUT: Final = 1800.0
MAX_MEMORY: Final = 6.0
MAX_INFERENCE: Final = 200_000
GIGABYTE: Final = 10**9

Option = Literal["timeout", "lean_timeout", "max_memory"]


@dataclass(frozen=True)
class Limits:
    """What the user asked for. Where it is None, a job may have a tighter default than those."""

    # Seconds for one call in Python.
    timeout: float | None = None
    # Seconds for one Lean process.
    lean_timeout: float | None = None
    # Gigabytes for one process of either kind.
    max_memory: float | None = None
    # Calls of `step` in the search for a run that explains one line.
    max_inference: float | None = None

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value is not None and not (isinstance(value, int | float) and value > 0):
                cause = f"{_flag(name)} must be a number above 0, not {value!r}"
                raise refused(cause, code="usage")

    @property
    def call_seconds(self) -> float:
        return self.timeout or TIMEOUT

    @property
    def lean_seconds(self) -> float:
        return self.lean_timeout or LEAN_TIMEOUT

    @property
    def inference_steps(self) -> float:
        return self.max_inference or MAX_INFERENCE

    @property
    def gigabytes(self) -> float:
        return self.max_memory or MAX_MEMORY


_DEFAULTS = Limits()
_current = ContextVar("limits", default=_DEFAULTS)


def limits() -> Limits:
    return _current.get()


@contextmanager
def limited(chosen: Limits) -> Iterator[None]:
    token = _current.set(chosen)
    try:
        yield
    finally:
        _current.reset(token)


@dataclass(frozen=True)
class Excess:
    """A limit that was reached."""

    option: Option
    amount: float
    # The system's own limit came before ours.
    is_ulimit: bool = False

    def __str__(self) -> str:
        if self.is_ulimit:
            return f"took all the {self.amount:.1f} GB of memory that `ulimit` allows"
        if self.option == "max_memory":
            return f"took more than {self.amount:g} GB of memory"
        return f"did not end within {self.amount:g} s"

    def problem(self, subject: str, place: Place | None, where: str = "") -> Problem:
        """`where` goes into the sentence, as in " on recordings/a.jsonl:3"."""
        raising = f"raise {_flag(self.option)} (in the API, {self.option}=)"
        raising = "raise `ulimit`" if self.is_ulimit else raising
        hint = f"this is no verdict; if the work is meant to be so large, {raising}"
        code = "memory-limit" if self.option == "max_memory" else "time-limit"
        return Problem(f"{subject} {self}{where}", place, hint, code)


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")
