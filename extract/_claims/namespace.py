"""Evaluating the Python expressions that a finding holds."""

from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

from .._runner.crashes import USER_ERRORS
from .._solve.levels import Game
from .formulas import VOCABULARY, model_files

# The variables of an expression, beside all the names that it may use.
Row = dict[str, Any]


@lru_cache(maxsize=1 << 13)
def _code(text: str) -> CodeType:
    return compile(text, "<found>", "eval")


def value_in(row: Row, text: str) -> Any:
    """None if it raises."""
    try:
        return eval(_code(text), row)
    except USER_ERRORS:
        return None


class Namespace:
    """Its names mean what they do in `formulas`."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def names(self) -> dict[str, Any]:
        found: dict[str, Any] = dict(VOCABULARY)
        for path in reversed(model_files(self._game.source)):
            own = vars(self._game.model.module_at(path)).items()
            found |= {name: value for name, value in own if not name.startswith("__")}
        return found
