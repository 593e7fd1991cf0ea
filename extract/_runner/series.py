"""Attempts that follow from one another, since `restart` carries state over a level's RESET."""

from collections.abc import Iterator

from .._recordings.episodes import Attempt, Recording, Transition


def is_level_reset(move: Transition) -> bool:
    """With no move made, the engine begins the whole game again. On later levels that shows."""
    before, after = move.before, move.after
    is_same_level = before.state != "WIN" and after.shown_level == before.shown_level
    return move.is_reset and is_same_level and bool(move.k or after.shown_level)


def attempts_of(*recordings: Recording, restarts: bool) -> Iterator[Attempt]:
    """With `restarts`, such a RESET is a move of the attempt before it, and may follow a loss."""
    if not restarts:
        yield from (attempt for one in recordings for attempt in one.attempts)
        return
    for episode in (episode for one in recordings for episode in one.episodes):
        resets = {one.after: one for one in episode.transitions if is_level_reset(one)}
        series, *later = episode.attempts
        moves = list(series.moves)
        for attempt in later:
            if attempt.first in resets:
                moves += [resets[attempt.first], *attempt.moves]
            else:
                yield Attempt(series.first, tuple(moves), series.from_start)
                series, moves = attempt, list(attempt.moves)
        yield Attempt(series.first, tuple(moves), series.from_start)
