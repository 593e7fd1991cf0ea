"""Shared by the rules."""

from extract import RESET


def no_move(action, ctx):
    """None for a move after which the level goes on; otherwise what happened instead."""
    if action == RESET:
        return "a reset"
    if ctx["level_next"] != ctx["level"]:
        return "the level was won"
    return None if ctx["state_next"] == "NOT_FINISHED" else "the game ended"
