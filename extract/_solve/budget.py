"""What a search and its certificate may cost."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any, Final

from .._runner.importer import PREFIX

STATES: Final = 500_000
SECONDS: Final = 30.0
# The kernel takes a few minutes over what Python does in this many lines.
LINES: Final = 1_000_000
_FEWEST_LINES = 5


@dataclass(frozen=True)
class Budget:
    """`states` and CPU `seconds` bound one search, and `steps` one certificate.

    By default a certificate gets as many steps as run `LINES` lines of the model.
    """

    states: int = STATES
    seconds: float = SECONDS
    steps: int | None = None


def affordable_steps(sample: Callable[[], int]) -> int:
    """`sample` takes some steps, and says how many. Lines, unlike time, are the same every run."""
    lines = 0

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += event == "line"
        is_models = str(frame.f_globals.get("__name__")).startswith(PREFIX)
        return trace if is_models and not frame.f_code.co_filename.startswith("<") else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        steps = sample()
    finally:
        sys.settrace(earlier)
    return round(int(LINES / max(lines / max(steps, 1), _FEWEST_LINES)), -3)
