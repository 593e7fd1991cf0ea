"""Where a call has too many ways to choose: changing one choice at a time, towards the line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

from ..._vocabulary.chance import Dice
from ..branches import other_options
from ..values import contents

Result = TypeVar("Result")
_OPTIONS_TRIED = 64
_PARTS_LOOKED_FOR = 200


def climbed(
    call: Callable[[Dice], Result],
    distance: Callable[[Dice, Result], tuple[int, int]],
    reading: Any,
    calls: int,
) -> tuple[Dice, Result]:
    """The nearest that so many calls find."""
    parts = list(islice(_parts(reading), _PARTS_LOOKED_FOR))
    result = call(best := Dice())
    least, has_gained = distance(best, result), True
    while has_gained and any(least):
        has_gained, at = False, 0
        while at < len(best.choices) and any(least) and calls > 0:
            for option in dict.fromkeys(_options(*best.offers[at], parts)):
                calls -= 1
                found = call(dice := Dice([*best.choices[:at], option, *best.choices[at + 1 :]]))
                if (apart := distance(dice, found)) < least:
                    best, result, least, has_gained = dice, found, apart, True
            at += 1
    return best, result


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
