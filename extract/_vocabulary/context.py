"""What a rule gets as `ctx`. This list is the one source for Python and for Lean."""

from typing import Final

STATES: Final = ("GAME_OVER", "NOT_FINISHED", "NOT_PLAYED", "WIN")
CONTEXT_KEYS: Final = ("level", "level_next", "state", "state_next", "layout", "layout_next", "k")
