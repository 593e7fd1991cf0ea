"""Integers in a declared range."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Between:
    """`Annotated[int, Between(0, 255)]` is a byte. Both ends are included."""

    low: int
    high: int
