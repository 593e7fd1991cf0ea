"""Having a solver look for an input that breaks a law. This runs in the sandbox.

CrossHair runs the law on symbolic values, and asks Z3 for an input to each new path. It finds the
one value at which a condition turns, where no constant of the source is near it.
"""

import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._induction.solver import solver_settings, solver_strategy
from .._types.base import Data, ValueMismatch
from .._types.draws import st
from .trials import Experiment, subject_of

_MOST_PATHS = 60


class _Broken(Exception):
    pass


@contextmanager
def _ended_after(seconds: float) -> Iterator[None]:
    """No exception enters Z3, so this signal ends the process. The sandbox starts another."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def solve_for_failure(experiment: Experiment, seconds: float) -> list[Data] | None:
    """A suspect, which plain Python and the kernel have still to confirm."""
    from hypothesis import Phase, given, seed

    subject, suspects = subject_of(experiment), list[list[Data]]()

    @seed(experiment.seed)
    @solver_settings(_MOST_PATHS, phases=(Phase.generate, Phase.shrink), report_multiple_bugs=False)
    @given(st.tuples(*map(solver_strategy, subject.types)))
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

    with _ended_after(seconds), warnings.catch_warnings(action="ignore"):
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
