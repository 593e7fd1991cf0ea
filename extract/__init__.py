"""Check a Python model against recorded runs, and have Lean's kernel prove that it fits.

The names here and in `extract.testing` are the public interface. The rest is private.
"""

from typing import TYPE_CHECKING

from ._errors import ExtractError
from ._screens.components import Component, components, find_sprite, to_numpy
from ._screens.pictures import Screen, Sprite
from ._vocabulary.actions import OFF_GRID, RESET, Action, Click, Key, Move
from ._vocabulary.bounds import Between
from ._vocabulary.chance import choose
from ._vocabulary.outcomes import LOST, WON, Outcome, Unreadable

if TYPE_CHECKING:
    from ._api import Frame, Game, Result, Run, check, load, prove, read_runs
    from ._runner.model import Model
else:

    def __getattr__(name: str) -> object:
        """Every model imports this package, and few need the stages behind these names."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _api

        return getattr(_api, name)


__all__ = [
    "LOST",
    "OFF_GRID",
    "RESET",
    "WON",
    "Action",
    "Between",
    "Click",
    "Component",
    "ExtractError",
    "Frame",
    "Game",
    "Key",
    "Model",
    "Move",
    "Outcome",
    "Result",
    "Run",
    "Screen",
    "Sprite",
    "Unreadable",
    "check",
    "choose",
    "components",
    "find_sprite",
    "load",
    "prove",
    "read_runs",
    "to_numpy",
]
