"""The ways in which the calls of a level can choose, as far as a search can try them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final

from .._vocabulary.chance import Chosen

_MOST_WAYS: Final = 5000
_WAYS_OF_TOO_MANY: Final = 32


@dataclass
class Branching:
    # The most that one action has had. In a certificate, each action has so many places.
    width: int = 1
    # Why some ways were not tried.
    left_out: str | None = None

    def listed(self, name: str, branches: Iterator[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
        """In the order of their choices, as the kernel finds them."""
        # Where no certificate is in reach any more, a few are enough to look for a run.
        most = _WAYS_OF_TOO_MANY if self.left_out and name == "step" else _MOST_WAYS
        found = list(islice(branches, most + 1))
        if len(found) > _MOST_WAYS:
            self.left_out = f"one call of {name} can choose in more than {_MOST_WAYS:,} ways"
            found = found[:_WAYS_OF_TOO_MANY] if name == "step" else found
        return sorted(found, key=lambda pair: pair[0].choices if type(pair[0]) is Chosen else ())

    def padded(self, moves: list[Any]) -> list[Any]:
        if self.left_out:
            return moves
        self.width = max(self.width, len(moves))
        return moves + moves[-1:] * (self.width - len(moves))
