"""Searching with Hypothesis for a small input on which a law is false."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import hypothesis
from hypothesis import strategies as st

from .._types.base import Data, Type
from .._types.draws import Draws


class _Falsified(Exception):
    pass


def falsified(
    holds: Callable[[list[Data]], bool],
    types: Sequence[Type],
    samples: Sequence[list[Data]],
    examples: int,
    seed: int,
) -> list[Data] | None:
    """Half of the inputs resemble the fixtures, since few others would meet a precondition."""
    last, draws = None, Draws()
    inputs = st.tuples(*map(draws.like, types, samples)) | st.tuples(*map(draws.data, types))

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(inputs)
    def search(data: tuple[Data, ...]) -> None:
        nonlocal last
        if not holds(list(data)):
            last = list(data)
            raise _Falsified

    # Hypothesis ends by running the smallest failing input once more.
    with suppress(_Falsified, hypothesis.errors.Unsatisfiable):
        search()
    return last
