"""What a search and its certificate may cost."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Final

from .._games.engine import NAME
from .._runner.tracer import is_written, traced

STATES: Final = 500_000
SECONDS: Final = 30.0
# The kernel takes a few minutes over what Python does in this many lines.
LINES: Final = 1_000_000
_FEWEST_LINES = 5
# A step on the engine also unpacks, scales up and compares a whole screen.
_LINES_FOR_A_SCREEN = 500


@dataclass(frozen=True)
class Budget:
    """`states` and CPU `seconds` bound one search, and `steps` one certificate.

    By default a certificate gets as many steps as run `LINES` lines of the model.
    """

    states: int = STATES
    seconds: float = SECONDS
    steps: int | None = None


def affordable_steps(sample: Callable[[], int], *, on_engine: bool) -> int:
    """`sample` takes some steps, and says how many. Lines, unlike time, are the same every run."""
    events = Counter[str]()
    with traced(lambda _, event: events.update([event]), _is_translated):
        steps = sample()
    lines = max(events["line"] / max(steps, 1), _FEWEST_LINES) + _LINES_FOR_A_SCREEN * on_engine
    most = int(LINES / lines)
    return round(most, -3 if most > 2000 else -1)


def _is_translated(frame: FrameType) -> bool:
    return is_written(frame) or str(frame.f_globals.get("__name__")).startswith(f"{NAME}.")
