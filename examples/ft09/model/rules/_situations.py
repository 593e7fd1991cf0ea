"""What kind of transition a rule is looking at."""

from extract import RESET, Action, Click

from ..board import tile_under
from ..objects import Layout, Tile


def level_won(action, ctx) -> bool:
    return action != RESET and (ctx["level_next"] != ctx["level"] or ctx["state_next"] == "WIN")


def attempt_replaced(action, ctx) -> str | None:
    """Why `nw` does not follow on from `w`, if it does not."""
    if action == RESET:
        return "a reset"
    return "the level was won" if level_won(action, ctx) else None


def clicked_tile(layout: Layout, action: Action) -> Tile | None:
    return tile_under(layout, action) if isinstance(action, Click) else None


def is_miss(layout: Layout, action: Action) -> bool:
    """A click on the screen, but on no tile."""
    return isinstance(action, Click) and tile_under(layout, action) is None
