"""`extract toolchain`."""

from pathlib import Path

from .._lean.toolchain import toolchain
from .options import UnusedDirectory


def command(directory: UnusedDirectory = Path()) -> None:
    """Find or install Lean, and print its bin folder."""
    print(toolchain().bin)
