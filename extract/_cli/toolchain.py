"""`extract toolchain`."""

from pathlib import Path

import click

from .._lean.toolchain import toolchain
from .options import in_directory


@click.command()
@in_directory
def command(directory: Path) -> None:
    """Find or install the project's Lean, and print its bin folder."""
    print(toolchain(directory).bin)
