"""How much to fuzz. The command and the pytest tests share these defaults."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from .._limits import limits
from .._runner.timer import time_limit


@dataclass(frozen=True)
class Options:
    """`steps` bounds the walks, and `calls` how many calls of each function Lean is given."""

    seed: int = 0
    steps: int = 20_000
    calls: int = 12
    paths: Sequence[Path] | None = None


SECONDS = 5


def patience() -> AbstractContextManager[None]:
    """How long the model may take over one step of a walk."""
    return time_limit(limits().timeout or SECONDS)
