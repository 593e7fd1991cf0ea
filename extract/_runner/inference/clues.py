"""What one line says of the run, and how far a result of the model is from it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal

from ..._recordings.episodes import Frame
from ..._screens.pictures import Screen
from ..._vocabulary.outcomes import Outcome
from ..model import Region


@dataclass(frozen=True, eq=False, slots=True)
class Clue:
    """Lines that say the same have one clue. `frame` is the first of them."""

    frame: Frame
    # After a `loss` the world stays, for the `reset` that follows.
    kind: Literal["start", "step", "loss", "reset"]
    # None where the log names no action.
    action: Any
    outcome: Outcome | None
    # None where there is no reading.
    reading: Any
    # Whether that has holes.
    is_pattern: bool
    # Whether the reading is a whole world.
    is_world: bool
    # Whether a reading is the one that the line gives.
    matches: Callable[[Any], bool]


def key_of(frame: Frame, kind: str, outcome: Outcome | None, reading: int | None) -> Hashable:
    screen = frame.shown if isinstance(frame.shown, Screen) else None
    layers = frame.layers if frame.keeps_layers else None
    return kind, frame.action, outcome, reading, screen, layers, frame.shown_level


def pixels_apart(drawn: Screen, recorded: Screen, undrawn: tuple[Region, ...]) -> int:
    for region in undrawn:
        drawn, recorded = drawn.fill(*region, 0), recorded.fill(*region, 0)
    if drawn == recorded:
        return 0
    return max(1, sum(a != b for a, b in zip(drawn._cells, recorded._cells, strict=False)))
