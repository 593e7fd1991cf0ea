"""Hypothesis strategies for the data of a type.

Most draws are small, so that indices hit and keys collide. The rest are the edges at which
programs, and translations of them, go wrong.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from .base import Data, Type


class _Lazy:
    """Hypothesis is slow to import, and most commands draw nothing."""

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("hypothesis.strategies"), name)


if TYPE_CHECKING:
    from hypothesis import strategies as st
else:
    st = _Lazy()

Strategy: TypeAlias = "st.SearchStrategy[Any]"
__all__ = ["Draws", "Strategy", "st"]


class Draws:
    """`size` bounds every length, and scales the small integers.

    `largest` bounds the integers with no declared range, for code that may count up to them.
    """

    def __init__(self, size: int = 4, largest: int | None = None) -> None:
        self.size, self.largest = size, largest
        # The classes whose fields are being drawn.
        self.opened: list[Type] = []

    def data(self, type_: Type) -> Strategy:
        return type_.strategy(self).map(type_.validate)

    def like(self, type_: Type, samples: list[Data]) -> Strategy:
        return type_.like(samples, self) if samples else self.data(type_)

    def one_of(self, values: list[Data]) -> Strategy:
        return st.sampled_from(values) if values else st.nothing()

    def mostly(self, usual: Strategy, rare: Strategy) -> Strategy:
        # `one_of` would drop a repeated branch, so it cannot carry weights.
        return st.integers(0, 4).flatmap(lambda roll: rare if roll == 4 else usual)

    def product(self, *parts: Strategy) -> Strategy:
        return st.tuples(*parts).map(list)
