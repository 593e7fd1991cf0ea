"""Going through the ways in which one call can choose."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from .._vocabulary.chance import Dice

Result = TypeVar("Result")
# Among more options than this, neighbours are likely to be alike.
_FEW = 256


def every_branch(call: Callable[[Dice], Result]) -> Iterator[tuple[Dice, Result]]:
    """Each way once. The parts of the tree take turns, so an endless one is searched fairly."""
    waiting: deque[Iterator[Sequence[int]]] = deque([iter([()])])
    while waiting:
        if (given := next(turn := waiting.popleft(), None)) is None:
            continue
        result = call(dice := Dice(given))
        yield dice, result
        waiting.append(turn)
        if len(dice.choices) > len(given):
            waiting.append(_departures(dice))


def _departures(dice: Dice) -> Iterator[Sequence[int]]:
    """Each prefix that departs from the first option, at a choice that was not given."""
    later = iter(range(len(dice.given), len(dice.choices)))
    begun: list[tuple[int, Iterator[int]]] = []
    while (at := next(later, None)) is not None or begun:
        begun += [] if at is None else [(at, other_options(dice.offers[at][0]))]
        begun, going = [], begun
        for position, options in going:
            if (option := next(options, None)) is not None:
                begun.append((position, options))
                yield (*dice.choices[:position], option)


def other_options(count: int) -> Iterator[int]:
    """All but 0. Of many: the last, and then ever more finely through the range."""
    if count <= _FEW:
        yield from range(1, count)
        return
    yield count - 1
    for bit in reversed(range(count.bit_length())):
        yield from range(1 << bit, count - 1, 2 << bit)
