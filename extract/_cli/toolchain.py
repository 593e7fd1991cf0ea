"""`extract toolchain`."""

from pathlib import Path

from .._lean.toolchain import toolchain
from .options import Directory


def command(directory: Directory = Path()) -> None:
    """Find or install the project's Lean, and print its bin folder."""
    print(toolchain(directory).bin)
