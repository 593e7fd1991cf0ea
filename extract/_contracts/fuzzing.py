"""Searching with Hypothesis for a small input on which a law is false."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import hypothesis
from hypothesis import strategies as st

from .._compiler import types as t
from .._compiler.strategies import Strategy, data_of
from .._compiler.types import Type
from .._compiler.values import Data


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
    last = None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.tuples(*map(_like, types, samples)) | st.tuples(*map(data_of, types)))
    def search(data: tuple[Data, ...]) -> None:
        nonlocal last
        if not holds(list(data)):
            last = list(data)
            raise _Falsified

    # Hypothesis ends by running the smallest failing input once more.
    with suppress(_Falsified, hypothesis.errors.Unsatisfiable):
        search()
    return last


def _like(type_: Type, samples: list[Data]) -> Strategy:
    """Values in the range of the samples, or made of their parts."""
    if not samples:
        return data_of(type_)
    match type_:
        case t.INT:
            return st.integers(min(samples) - 1, max(samples) + 1)
        case t.FLOAT if finite := list(filter(math.isfinite, map(float.fromhex, samples))):
            low, high = min(finite) + 0.0, max(finite) + 0.0
            # Short decimals make a witness that can be read, and checked by hand.
            decimals = st.integers(0, 10).map(lambda n: low * (1 - n / 10) + high * (n / 10))
            return (decimals | st.floats(low, high)).map(float.hex)
        case t.STR if letters := sorted(set("".join(samples))):
            return st.text(letters, max_size=max(map(len, samples))) | st.sampled_from(samples)
        case t.Sequence(item, "list" | "tuple"):
            rows, longest = [part for sample in samples for part in sample], max(map(len, samples))
            is_nested = item == t.STR or isinstance(item, t.Sequence)
            if is_nested and all(
                len(set(map(len, sample))) == 1 and sample[0] for sample in samples
            ):
                return _grids(item, rows, longest) | st.sampled_from(samples)
            return st.lists(_like(item, rows), max_size=longest) | st.sampled_from(samples)
        case t.Tuple() | t.Record():
            columns = map(list, zip(*samples, strict=True))
            return st.tuples(*map(_like, t.parts(type_), columns)).map(list)
    return data_of(type_) | st.sampled_from(samples)


def _grids(row: Type, rows: list[Data], tallest: int) -> Strategy:
    """Where all samples are rectangles, a function may rely on that."""
    cells = [cell for sample in rows for cell in sample]

    def of_width(width: int) -> Strategy:
        if isinstance(row, t.Sequence):
            one: Strategy = st.lists(_like(row.item, cells), min_size=width, max_size=width)
        else:
            one = st.text(sorted(set(cells)), min_size=width, max_size=width)
        return st.lists(one, min_size=1, max_size=tallest)

    return st.integers(1, max(map(len, rows))).flatmap(of_width)
