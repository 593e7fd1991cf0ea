"""`extract toolchain`."""

from .._lean.toolchain import toolchain


def command() -> None:
    """Find or install Lean, and print its bin folder."""
    print(toolchain().bin)
