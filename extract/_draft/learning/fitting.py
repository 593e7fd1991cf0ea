"""Tests whose constants are fitted to each level: cells that only look like others, and periods."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import gcd
from typing import Any

import numpy as np

from ..library.looking import Pixels
from ..library.mechanics import NOWHERE, Place
from ..program import bracketed
from ..spelling import by_level, fresh, numbers
from .table import Table, Test, flag

# In one level. More would be a list of moves.
_MOST_SPOTS = 12
_SPOT = 4.2
_CLOCKS = ("nw.turns", "nw.moves", "nw.steps")
_LONGEST_PERIOD = 40

_Offers = Iterator[tuple[Test, Pixels]]


def _text(spot: Any) -> str:
    return numbers(spot) if isinstance(spot, Place) else f"({', '.join(map(numbers, spot))})"


def _constant(table: Table, wish: str, texts: Mapping[int, str]) -> tuple[str, str]:
    """Its name, and the expression for a level's value."""
    name = fresh(wish, table.program.names)
    constant, source = by_level(name, texts, "layout.level")
    table.program.define("world", constant)
    return name, source


def _spots(table: Table, good: Pixels, bad: Pixels) -> _Offers:
    """Cells at which something happens time and again."""
    for source, (words, values) in table.spots.items():
        keys = list(zip(table.levels.tolist(), values, strict=True))
        hits, misses = (Counter(keys[n] for n in np.flatnonzero(one)) for one in (good, bad))
        own = {key for key, times in hits.items() if times > misses[key] and key[1] != NOWHERE}
        most = max(Counter(level for level, _ in own).values(), default=0)
        if 0 < most <= _MOST_SPOTS and sum(hits[key] for key in own) >= 1.5 * len(own):
            texts = {
                level: bracketed("(", (_text(at) for n, at in sorted(own) if n == level), ")", 16)
                for level in {level for level, _ in own}
            }
            name = fresh("SPOTS", table.program.names)
            entries = (f"{level}: {text}" for level, text in sorted(texts.items()))
            table.program.define("world", bracketed(f"{name} = {{", entries, "}"))
            phrase = f"{words} [is|is not] among the {name}"
            test = flag(f"{source} in {name}.get(layout.level, ())", phrase, 4.5 + _SPOT * len(own))
            yield test, np.array([key in own for key in keys])


def _periods(table: Table, good: Pixels) -> _Offers:
    for clock in filter(None, map(table.quantities.get, _CLOCKS)):
        for shift in (0, 1):
            values = np.array(clock.values) + shift
            levels = np.unique(table.levels[good]).tolist()
            periods = {n: gcd(*values[good & (table.levels == n)].tolist()) for n in levels}
            if periods and all(2 <= one <= _LONGEST_PERIOD for one in periods.values()):
                _, period = _constant(table, "PERIOD", {n: str(p) for n, p in periods.items()})
                count = f"({clock.source} + 1)" if shift else clock.source
                phrase = f"{clock.words} [ends|does not end] the level's period"
                cost = 4.5 + 1.5 * len(set(periods.values())) + shift / 2
                test = flag(f"{count} % {period} == 0", phrase, cost)
                yield test, table.holds(test)


def fitted(table: Table, sides: Iterable[tuple[Pixels, Pixels]]) -> list[tuple[Test, Pixels]]:
    """Each pair has the rows in which something should happen, and those in which it must not."""
    distinct = {good.tobytes() + bad.tobytes(): (good, bad) for good, bad in sides}
    return [
        offer
        for good, bad in distinct.values()
        if good.any() and bad.any()
        for offer in (*_spots(table, good, bad), *_spots(table, bad, good), *_periods(table, good))
    ]
