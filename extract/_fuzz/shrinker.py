"""Making a run short and plain, while it still shows what it showed.

Hypothesis shrinks its own choices, but most of a run may come from a recording or an earlier walk.
So actions are left out here, and Hypothesis simplifies those that remain.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from hypothesis.strategies import SearchStrategy

from .._runner.values import by_fields
from .._types.samples import simplest
from .machine import Run

# Gives as much of the run as shows the thing, or None if it does not.
Trial = Callable[[Run], Run | None]
Actions = tuple[Any, ...]

_LONGEST_FOR_PAIRS = 24
_MOST_FILLERS = 4
_LONGEST_TO_SIMPLIFY = 6
_TRIES_TO_SIMPLIFY = 100


def shortened(run: Run, trial: Trial, budget: int) -> Run:
    """`budget` is in steps played."""
    is_better = True
    while is_better:
        is_better = False
        for actions in chain(_plainer(run.actions), _shorter(run.actions)):
            budget -= len(actions) + 1
            if budget < 0:
                return run
            if found := trial(replace(run, actions=actions)):
                run, is_better = found, True
                break
    return run


def _distinct(actions: Actions) -> list[Any]:
    return list({by_fields(action): action for action in actions}.values())


def _plainer(actions: Actions) -> Iterator[Actions]:
    """A long run is often long only to let time pass, and then one action will do."""
    if len(actions) > _LONGEST_FOR_PAIRS and len(_distinct(actions[:-1])) > 1:
        for filler in _distinct(actions)[:_MOST_FILLERS]:
            yield (filler,) * len(actions)
            yield (filler,) * (len(actions) - 1) + actions[-1:]


def _shorter(actions: Actions) -> Iterator[Actions]:
    """The boldest cuts first."""
    count = len(actions)
    size = count // 2
    while size > 4:
        yield from (actions[:at] + actions[at + size :] for at in range(0, count, size))
        size //= 2
    for dropped in _distinct(actions):
        yield tuple(action for action in actions if action != dropped)
    for size in (4, 3, 2, 1):
        yield from (actions[:at] + actions[at + size :] for at in range(count - size + 1))
    if count <= _LONGEST_FOR_PAIRS:
        # An action, and the one that undoes it.
        for pair in combinations(range(count), 2):
            yield tuple(action for at, action in enumerate(actions) if at not in pair)


def simplified(run: Run, trial: Trial, moves: SearchStrategy[Any]) -> Run:
    """With one action for several where that will do, and the simplest in each place."""
    at = 0
    while at < len(run.actions) <= _LONGEST_TO_SIMPLIFY:
        rest = run.actions[at + 1 :]
        run = _filled(run, at, (), trial, moves) or _filled(run, at, rest, trial, moves) or run
        at += 1
    return run


def _filled(
    run: Run, at: int, rest: Actions, trial: Trial, moves: SearchStrategy[Any]
) -> Run | None:
    """The run up to `at`, then the simplest action that serves, and then `rest`."""

    def tried(action: Any) -> Run | None:
        return trial(replace(run, actions=(*run.actions[:at], action, *rest)))

    action = simplest(moves, lambda action: tried(action) is not None, _TRIES_TO_SIMPLIFY)
    return None if action is None else tried(action)
