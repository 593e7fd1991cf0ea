"""What the rules have in common."""


def level_ended(ctx):
    """Why there is no next position to compare, or `None` if there is one."""
    goes_on = ctx["level_next"] == ctx["level"] and ctx["state_next"] == "NOT_FINISHED"
    return None if goes_on else "the level ended"
