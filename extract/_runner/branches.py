"""Going through the ways in which one call can choose."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import log2
from typing import TypeVar

from .._vocabulary.chance import Dice

Result = TypeVar("Result")
# Among more options than this, neighbours are likely to be alike.
_FEW = 256


@dataclass(order=True, slots=True)
class _Departure:
    """The next option to try at one choice of a call that took the first there."""

    cost: float
    number: int
    dice: Dice = field(compare=False)
    position: int = field(compare=False)
    # What the earlier departures on this way have cost.
    spent: float = field(compare=False)
    options: Iterator[int] = field(compare=False)
    rank: int = field(default=1, compare=False)


def every_branch(call: Callable[[Dice], Result]) -> Iterator[tuple[Dice, Result]]:
    """Each way once. Early choices and early options come first, so no endless part is favoured."""
    result = call(dice := Dice())
    yield dice, result
    if not dice.choices:
        return
    waiting: list[_Departure] = []
    numbers = count()

    def note(dice: Dice, position: int, spent: float) -> None:
        if position < len(dice.choices):
            options = other_options(dice.offers[position][0])
            heappush(
                waiting, _Departure(position + spent, next(numbers), dice, position, spent, options)
            )

    note(dice, 0, 0)
    while waiting:
        at = heappop(waiting)
        if at.rank == 1:
            note(at.dice, at.position + 1, at.spent)
        if (option := next(at.options, None)) is not None:
            result = call(dice := Dice((*at.dice.choices[: at.position], option)))
            yield dice, result
            note(dice, at.position + 1, at.spent + log2(at.rank) + 1)
            at.rank += 1
            at.cost = at.position + at.spent + log2(at.rank)
            heappush(waiting, at)


def other_options(options: int) -> Iterator[int]:
    """All but 0. Of many: the last, and then ever more finely through the range."""
    if options <= _FEW:
        yield from range(1, options)
        return
    yield options - 1
    for bit in reversed(range(options.bit_length())):
        yield from range(1 << bit, options - 1, 2 << bit)
