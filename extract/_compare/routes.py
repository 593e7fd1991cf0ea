"""Winning a level of the real game, whatever the model says, to get to the next."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from .._recordings.actions import BY_ID, CLICK_ID
from .._screens.pictures import Screen
from .._vocabulary.actions import Action
from .arena import Run
from .clicks import on_objects
from .real import GameRaised, RealGame


def _has_won(game: RealGame, first: RealGame) -> bool:
    return game.frame.level > first.frame.level or game.frame.state == "WIN"


def winning_part(first: RealGame, runs: Iterable[Run]) -> Run | None:
    """Of the first of these that wins."""
    for run in runs:
        game = first.copy()
        with suppress(GameRaised):
            for count, action in enumerate(run, 1):
                game.play(action)
                if _has_won(game, first):
                    return run[:count]
    return None


def blind_win(first: RealGame, random: Random, most: int) -> Run | None:
    """Breadth first, with states told apart by their screens."""
    keys: list[Action] = [BY_ID[n] for n in first.offered if n and n in BY_ID]
    seen, waiting = {first.frame.shown}, deque[tuple[Run, RealGame]]([((), first)])
    while waiting and most > 0:
        run, origin = waiting.popleft()
        screen = origin.frame.shown
        assert isinstance(screen, Screen)
        for action in (*keys, *(on_objects(screen, random) if CLICK_ID in first.offered else ())):
            game, most = origin.copy(), most - 1
            with suppress(GameRaised):
                frame = game.play(action)
                if _has_won(game, first):
                    return (*run, action)
                if not frame.ends_game and frame.shown not in seen:
                    seen.add(frame.shown)
                    waiting.append(((*run, action), game))
    return None
