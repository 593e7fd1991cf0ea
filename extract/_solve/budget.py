"""What a search and its certificate may cost."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

STATES: Final = 500_000
SECONDS: Final = 30.0
STEPS: Final = 200_000
# Where there are many actions they are clicks, and `step` spends long on finding what each hits.
STEPS_WITH_MANY_ACTIONS: Final = 20_000
MANY_ACTIONS: Final = 1_000
_LONGEST_TIMER = 1e8


@dataclass(frozen=True)
class Budget:
    """`states` and CPU `seconds` bound one search. `steps` bounds one certificate."""

    states: int = STATES
    seconds: float = SECONDS
    steps: int | None = None

    def most_steps(self, actions: int) -> int:
        if self.steps is not None:
            return self.steps
        return STEPS_WITH_MANY_ACTIONS if actions > MANY_ACTIONS else STEPS


class OutOfTime(BaseException):
    """Not an `Exception`, so that it is never taken for a fault of the model's."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `OutOfTime`, even inside the model's code. Only the main thread gets signals."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise OutOfTime

    earlier = signal.signal(signal.SIGVTALRM, stop)
    # It repeats, in case the model's code swallows the first.
    signal.setitimer(signal.ITIMER_VIRTUAL, min(seconds, _LONGEST_TIMER), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
