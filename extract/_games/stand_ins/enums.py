"""The engine's own rest on pydantic. These have only what a game reads of them, so that any other
use is refused. `tests/games/test_engine.py` compares them with the real ones."""

from dataclasses import dataclass, field
from enum import Enum


class GameAction(Enum):
    RESET = 0
    ACTION1 = 1
    ACTION2 = 2
    ACTION3 = 3
    ACTION4 = 4
    ACTION5 = 5
    ACTION6 = 6
    ACTION7 = 7

    def is_complex(self) -> bool:
        return self is GameAction.ACTION6

    def is_simple(self) -> bool:
        return self is not GameAction.ACTION6

    @staticmethod
    def from_id(action_id: int) -> "GameAction":
        return GameAction(action_id)


@dataclass
class ActionInput:
    id: GameAction = GameAction.RESET
    data: dict[str, int] = field(default_factory=dict)
    reasoning: None = None
