"""Questions that several rules ask about a transition."""

from extract import RESET, Click

from ..derive.programs import submit
from ..objects.counter import FULL_BAR
from ..objects.pads import uncovered


def cleared(ctx):
    """Whether the move won the level."""
    return ctx["level_next"] != ctx["level"] or ctx["state_next"] == "WIN"


def attempt_ended(action, ctx):
    """Why the next screen does not belong to the same attempt, or `None` if it does."""
    if action == RESET:
        return "a reset"
    if ctx["state_next"] == "GAME_OVER":
        return "the game is over"
    return "the level was cleared" if cleared(ctx) else None


def submits(action, ctx):
    """Whether the action is a click on the big circle."""
    return isinstance(action, Click) and ctx["layout"].circle.holds(action)


def fits(w, action, ctx):
    """Whether the action runs a program that ends in the socket."""
    board = ctx["layout"].board
    return submits(action, ctx) and submit(board, w.piece, w.program) == board.socket


def piece_ends_as(piece, nw, ctx):
    """Whether the record agrees that a program left the piece like this."""
    if piece == ctx["layout"].board.socket:
        return cleared(ctx)
    if cleared(ctx):
        return False
    return ctx["state_next"] == "GAME_OVER" or (nw is not None and nw.piece == piece)


def is_fresh(view, layout):
    """Whether a reading is that of the level's first screen."""
    return (
        view.bar == FULL_BAR
        and view.program == layout.first_program
        and view.piece == layout.first_piece
        and view.tool is None
        and view.pads == uncovered(layout.board.pads, layout.first_piece)
        and view.scenery == layout.scenery
    )
