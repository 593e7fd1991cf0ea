"""What `step` and `read` return when they have no world to give."""

from dataclasses import dataclass
from enum import Enum
from typing import Final


class Outcome(Enum):
    """How a step ends a level."""

    WON = "won"
    LOST = "lost"

    def __repr__(self) -> str:
        return self.name


WON: Final = Outcome.WON
LOST: Final = Outcome.LOST


@dataclass(frozen=True)
class Unreadable:
    """The reader could not make sense of a screen."""

    reason: str
