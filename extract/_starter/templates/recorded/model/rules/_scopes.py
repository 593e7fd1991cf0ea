"""Shared by the rules. A file whose name begins with _ is no rule."""

from extract import RESET


def within_attempt(action, ctx):
    """None for a move after which the level goes on; otherwise what happened instead."""
    if action == RESET:
        return "a reset"
    if ctx["level_next"] != ctx["level"]:
        return "the level was cleared"
    return None if ctx["state_next"] == "NOT_FINISHED" else "the game ended"
