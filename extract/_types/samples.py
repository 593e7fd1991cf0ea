"""Asking Hypothesis for examples. The same seed gives the same ones."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from random import Random
from typing import Any, TypeVar
from unittest import mock

from hypothesis import HealthCheck, Phase, Verbosity, find, given, settings
from hypothesis import seed as seeded
from hypothesis.errors import Flaky, NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.strategies import SearchStrategy

Example = TypeVar("Example")


def _settings(count: int, *phases: Phase) -> settings:
    return settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=phases,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )


def _without_literals() -> AbstractContextManager[Any]:
    """Hypothesis mixes in the literals of whatever is imported, which no seed controls.

    No setting turns that off, and its only other back end draws from the system's entropy.
    """
    return mock.patch.object(
        HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None, create=True
    )


def examples(strategy: SearchStrategy[Example], count: int, seed: str) -> list[Example]:
    """Up to `count` examples: fewer where the strategy has no more."""
    found: list[Example] = []

    @seeded(seed)
    @_settings(count, Phase.generate)
    @given(strategy)
    def collect(example: Example) -> None:
        found.append(example)

    try:
        with _without_literals():
            collect()
    except Unsatisfiable:
        return []
    return found


def simplest(
    strategy: SearchStrategy[Example],
    condition: Callable[[Example], bool],
    count: int,
    seed: int = 0,
) -> Example | None:
    """The simplest example that meets the condition, if one of the first `count` does."""
    options = _settings(count, Phase.generate, Phase.shrink)
    try:
        with _without_literals():
            return find(strategy, condition, settings=options, random=Random(seed))
    except (NoSuchExample, Unsatisfiable, Flaky):
        return None
