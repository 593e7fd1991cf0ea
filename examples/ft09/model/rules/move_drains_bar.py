"""Any action but a miss costs one move, and the game is over exactly when that was the last.

The count is hidden, so the rule asks for some count that explains both bars and the outcome.
"""

from ..bar import bar_length, possible_moves_left
from ._situations import attempt_replaced, is_miss


def scope_(w, action, nw, ctx):
    return "a miss" if is_miss(ctx["layout"], action) else attempt_replaced(action, ctx)


def assert_(w, action, nw, ctx):
    layout = ctx["layout"]
    game_over = ctx["state_next"] == "GAME_OVER"
    return any(
        nw.bar == bar_length(layout, moves - 1) and game_over == (moves == 1)
        for moves in possible_moves_left(layout, w.bar)
    )
