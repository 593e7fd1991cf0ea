"""The actions of an ARC-AGI-3 game. There are finitely many, so proofs can try them all."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Final

from .bounds import Between


class Key(Enum):
    """A key press. The values are ARC's action ids."""

    UP = 1
    DOWN = 2
    LEFT = 3
    RIGHT = 4
    INTERACT = 5
    UNDO = 7


@dataclass(frozen=True)
class Click:
    """A click on the screen, in column `x` and row `y`."""

    x: Annotated[int, Between(0, 63)]
    y: Annotated[int, Between(0, 63)]


@dataclass(frozen=True)
class OffGridClick:
    """Any click outside the screen."""


@dataclass(frozen=True)
class Reset:
    """Begins a new attempt. Rules see it; `step` never does."""


OFF_GRID: Final = OffGridClick()
RESET: Final = Reset()

Move = Key | Click | OffGridClick
Action = Key | Click | OffGridClick | Reset
