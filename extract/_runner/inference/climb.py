"""Where a call has too many ways to choose: changing one choice at a time, towards the line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter
from random import Random
from typing import Any, Generic, TypeVar

from ..._vocabulary.chance import Dice
from ..branches import other_options
from ..values import contents

Result = TypeVar("Result")
_OPTIONS_TRIED = 64
_PARTS_LOOKED_FOR = 200
_CHANGES_AT_RANDOM = 2
_DISTANCE = attrgetter("distance")


@dataclass(frozen=True)
class _Try(Generic[Result]):
    distance: tuple[int, int]
    dice: Dice
    result: Result


def climbed(
    call: Callable[[Dice], Result],
    distance: Callable[[Dice, Result], tuple[int, int]],
    reading: Any,
    calls: int,
) -> tuple[Dice, Result]:
    """The nearest that so many calls find. Where no one change helps, it makes some at random."""
    parts, chance = list(islice(_parts(reading), _PARTS_LOOKED_FOR)), Random(0)

    def tried(choices: list[int], at: int, option: int) -> _Try[Result]:
        nonlocal calls
        calls -= 1
        result = call(dice := Dice([*choices[:at], option, *choices[at + 1 :]]))
        return _Try(distance(dice, result), dice, result)

    best = here = tried([], 0, 0)
    while calls > 0 and any(best.distance) and here.dice.choices:
        began, at = here.distance, 0
        while at < len(here.dice.choices) and any(here.distance) and calls > 0:
            options = dict.fromkeys(_options(*here.dice.offers[at], parts))
            others = (tried(here.dice.choices, at, option) for option in options)
            here, at = min(chain([here], others), key=_DISTANCE), at + 1
        best = min(here, best, key=_DISTANCE)
        if here.distance == began and best.dice.choices:
            here = best
            for _ in range(_CHANGES_AT_RANDOM):
                at = chance.randrange(len(here.dice.choices))
                here = tried(here.dice.choices, at, chance.randrange(here.dice.offers[at][0]))
    return best.dice, best.result


def _parts(value: Any) -> Iterator[Any]:
    waiting = [value]
    for part in waiting:
        yield part
        waiting += contents(part) or ()


def _options(count: int, options: Sequence[Any], parts: list[Any]) -> Iterator[int]:
    """Of many, also those that the line shows."""
    for part in parts if count > _OPTIONS_TRIED else ():
        # A range finds an int at once, and anything else only by going through.
        if type(part) is int or not isinstance(options, range):
            with suppress(ValueError, TypeError, AttributeError):
                yield options.index(part)
    yield from chain([0], islice(other_options(count), _OPTIONS_TRIED))
