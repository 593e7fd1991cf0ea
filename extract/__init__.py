"""Check a Python model against recorded runs, and have Lean's kernel prove that it fits.

The names here and in `extract.testing` are the public interface. The rest is private.
"""

from ._drawing.finding import Component, components, find_sprite, to_numpy
from ._drawing.pictures import Screen, Sprite
from ._errors import ExtractError
from ._modelling.actions import OFF_GRID, RESET, Action, Click, Key, Move
from ._modelling.bounds import Between
from ._modelling.outcomes import LOST, WON, Outcome, Unreadable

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
    "Key",
    "Move",
    "Outcome",
    "Screen",
    "Sprite",
    "Unreadable",
    "components",
    "find_sprite",
    "to_numpy",
]
