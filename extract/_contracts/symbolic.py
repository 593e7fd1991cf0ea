"""Having a solver look for an input that breaks a law. This runs in the sandbox.

CrossHair runs the law on symbolic values, and asks Z3 for an input to each new path. It finds the
one value at which a condition turns, where no constant of the source is near it.
"""

import warnings
from contextlib import suppress

from .._runner.timer import Overrun, time_limit
from .._types import BOOL, INT, STR, Bounded, Dict, Sequence, Set, Type
from .._types.base import Data, ValueMismatch
from .._types.draws import Draws, Strategy, st
from .._types.products import Product
from .._types.unions import Sum
from .trials import Experiment, subject_of

_MOST_PATHS = 60
_MOST_ITEMS = 6
_DEEPEST = 4


def _strategy(type_: Type, depth: int = _DEEPEST) -> Strategy:
    """Without the weights of the usual ones, each of which would be a path to the solver."""
    if type_ in (INT, BOOL, STR):
        return {INT: st.integers(), BOOL: st.booleans(), STR: st.text(max_size=16)}[type_]
    match type_:
        case Bounded(low=low, high=high):
            return st.integers(low, high)
        case Sequence(kind="list" | "tuple") | Set() | Dict() if depth:
            return st.lists(_strategy(type_.entry, depth - 1), max_size=_MOST_ITEMS)
        case Product() if depth:
            return st.tuples(*(_strategy(part, depth - 1) for part in type_.parts)).map(list)
        case Sum() if depth:
            cases = (
                st.tuples(st.just(n), _strategy(case, depth - 1))
                for n, case in enumerate(type_.cases)
            )
            return st.one_of(*cases).map(lambda pair: type_.tagged(*pair))
    return Draws().data(type_)


class _Broken(Exception):
    pass


def solve_for_failure(experiment: Experiment, seconds: float) -> list[Data] | None:
    """A suspect, which plain Python and the kernel have still to confirm."""
    from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings

    subject, suspects = subject_of(experiment), list[list[Data]]()

    @seed(experiment.seed)
    @settings(
        backend="crosshair",
        max_examples=_MOST_PATHS,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(st.tuples(*map(_strategy, subject.types)))
    def holds(data: tuple[Data, ...]) -> None:
        try:
            values = list(map(subject.build, data, subject.types))
        except Exception:  # The class refuses these fields.
            return
        with suppress(Exception):
            if subject.law(*values):
                return
        suspects.append(list(data))
        raise _Broken

    with suppress(Overrun), warnings.catch_warnings(action="ignore"), time_limit(seconds):
        try:
            holds()
        except _Broken:
            # The last is the smallest, and Hypothesis has run it with plain values.
            with suppress(ValueMismatch):
                return [
                    type_.validate(one)
                    for one, type_ in zip(suspects[-1], subject.types, strict=True)
                ]
        except Exception:  # What CrossHair cannot follow says nothing about the law.
            return None
    return None
