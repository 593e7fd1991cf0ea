"""Having a solver look for a short run that decides a claim.

It finds the one action at which a condition turns, where no constant of the source is near it.
"""

import warnings
from contextlib import suppress
from typing import Final

from .._induction.solver import solver_settings, solver_strategy
from .._runner.crashes import prints_aside
from .._runner.timer import Overrun, time_limit
from .._types import Sequence
from .._types.base import Data
from .far import Far
from .watch import Sighting, Watch

_MOST_PATHS: Final = 80
_SECONDS: Final = 15


class _Decided(Exception):
    pass


def solved_run(far: Far, watch: Watch) -> Sighting | None:
    """Only where the actions are too many to try. Plain Python confirms what the solver finds."""
    if not far.game.unlisted or far.game.source.engine:
        return None
    from hypothesis import Phase, given, seed

    kind, suspects = far.game.source.act, list[Data]()

    @seed(0)
    @solver_settings(_MOST_PATHS, phases=(Phase.generate,))
    @given(solver_strategy(Sequence(kind)))
    def play(data: Data) -> None:
        k, w, sighting = watch.begun()
        for action in far.values(data, kind):
            if w is None or sighting:
                break
            w, sighting = watch.take(k, w, action)
            k = k if w is None else watch.count(k, w)
        if sighting:
            suspects.append(data)
            raise _Decided

    with prints_aside(), warnings.catch_warnings(action="ignore"), suppress(Overrun):
        try:
            with time_limit(_SECONDS):
                play()
        except _Decided:
            # Hypothesis has run the last with plain values.
            sighting = watch.follow(tuple(far.values(suspects[-1], kind)))
            return watch.shortened(sighting) if sighting and not sighting.is_exhausted else None
        except Exception:  # What CrossHair cannot follow says nothing about the claim.
            return None
    return None
