"""How much to fuzz. The command and the pytest tests share these defaults."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """`steps` bounds the walks, and `calls` how many calls of each function Lean is given."""

    seed: int = 0
    steps: int = 20_000
    calls: int = 12
    paths: Sequence[Path] | None = None
