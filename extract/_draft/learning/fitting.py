"""Tests whose constants are fitted to each level: special cells, periods, limits and goals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from math import gcd
from typing import Any

import numpy as np

from ..._vocabulary.outcomes import WON
from ..library.looking import Pixels
from ..library.mechanics import NOWHERE, Panel, Place
from ..program import bracketed
from ..seeing.scenes import Scene
from ..spelling import art, fresh, numbers
from .table import Offers, Table, Test, flag

# In one level. More would be a list of moves.
_MOST_SPOTS = 12
_SPOT = 4.2
_CLOCKS = ("nw.turns", "nw.moves", "nw.steps")
_LONGEST_PERIOD = 40
_LARGEST_GOAL = 24 * 24
_MOST_LIMITS = 4
# Each with its opposite, its words, the limit that some values give, and itself for arrays.
_SIGNS = {
    ">=": ("<", "is [at least|under]", np.min, np.greater_equal),
    "<=": (">", "is [at most|over]", np.max, np.less_equal),
    "==": ("!=", "[is|is not]", np.min, np.equal),
}


def _text(spot: Any) -> str:
    return numbers(spot) if isinstance(spot, Place) else f"({', '.join(map(numbers, spot))})"


def _listed(table: Table, wish: str, items: Mapping[int, Iterable[str]]) -> str:
    """Define a tuple for each of these levels. Any other level has an empty one."""
    name = fresh(wish, table.program.names)
    entries = (bracketed(f"{level}: (", own, ")", 8) for level, own in sorted(items.items()))
    table.program.define("world", bracketed(f"{name} = {{", entries, "}"))
    return f"{name}.get(layout.level, ())"


def _spots(table: Table, good: Pixels, bad: Pixels) -> Offers:
    """Cells at which something happens time and again."""
    for source, (words, values) in table.spots.items():
        keys = list(zip(table.levels.tolist(), values, strict=True))
        hits, misses = (Counter(keys[n] for n in np.flatnonzero(one)) for one in (good, bad))
        own = {key for key, times in hits.items() if times > misses[key] and key[1] != NOWHERE}
        most = max(Counter(level for level, _ in own).values(), default=0)
        if 0 < most <= _MOST_SPOTS and sum(hits[key] for key in own) >= 1.5 * len(own):
            texts = {n: [_text(at) for level, at in sorted(own) if level == n] for n, _ in own}
            spots, phrase = _listed(table, "SPOTS", texts), f"{words} [is|is not] a special one"
            test = flag(f"{source} in {spots}", phrase, 4.5 + _SPOT * len(own))
            yield test, np.array([key in own for key in keys])


def _periods(table: Table, good: Pixels) -> Offers:
    for clock in filter(None, map(table.quantities.get, _CLOCKS)):
        for shift in (0, 1):
            values = np.array(clock.values) + shift
            levels = np.unique(table.levels[good]).tolist()
            periods = {n: gcd(*values[good & (table.levels == n)].tolist()) for n in levels}
            if periods and all(2 <= one <= _LONGEST_PERIOD for one in periods.values()):
                texts = {level: str(one) for level, one in periods.items()}
                name = fresh("PERIOD", table.program.names)
                period = table.constant(name, texts)
                count = f"({clock.source} + 1)" if shift else clock.source
                phrase = f"{clock.words} [ends|does not end] the level's period"
                cost = 4.5 + 1.5 * len(set(periods.values())) + shift / 2
                test = flag(f"{count} % {period} == 0", phrase, cost)
                yield test, table.holds(test)


def _limits(table: Table, good: Pixels, bad: Pixels) -> Offers:
    """A number must reach, or equal, one that differs by level: those that rule out the most."""
    levels, found = np.unique(table.levels[good]).tolist(), []
    for one in table.quantities.values() if len(levels) > 1 else ():
        if one.kind != "number" or "%" in one.source or one.source in ("layout.level", *_CLOCKS):
            continue
        values = np.array(one.values)
        for sign, (_, _, pick, compare) in _SIGNS.items():
            limits = {n: int(pick(values[good & (table.levels == n)])) for n in levels}
            own = [limits.get(n, limits[levels[-1]]) for n in table.levels.tolist()]
            holds = compare(values, own)
            if len(set(limits.values())) > 1 and holds[good].all() and holds[bad].mean() < 0.7:
                found.append((holds[bad].mean() + one.cost / 20, one, sign, limits, holds))
    for _, one, sign, limits, holds in sorted(found, key=lambda entry: entry[0])[:_MOST_LIMITS]:
        texts = {level: str(limit) for level, limit in limits.items()}
        limit = table.constant(fresh("LIMIT", table.program.names), texts, f"For {one.words}.")
        opposite, phrase, *_ = _SIGNS[sign]
        sources = (f"{one.source} {either} {limit}" for either in (sign, opposite))
        phrase = f"{one.words} {phrase} the level's limit"
        yield Test(next(sources), next(sources), phrase, one.cost + 0.6 * len(limits)), holds


def ask_of_goals(table: Table, scene: Scene) -> None:
    """A win may need one picture on the board, or where there is none, on the panels."""
    panels = [f"nw.{one.name}" for one in scene.gauges if isinstance(one.shape, Panel)]
    source = "nw.board.sprite()" if scene.boards else bracketed("(", panels, ")")
    goals = defaultdict[int, set[Any]](set)
    for turn, level, state in zip(
        scene.footage.turns, table.levels, table.values(source), strict=True
    ):
        if turn.outcome is WON:
            goals[int(level)].add(state)
    is_small = all(one.width * one.height <= _LARGEST_GOAL for one in set(scene.boards))
    if goals and max(map(len, goals.values())) <= 2 and is_small and (scene.boards or panels):
        texts = {n: sorted(map(art if scene.boards else str, own)) for n, own in goals.items()}
        words = f"the {'board' if scene.boards else 'panels'} [match|do not match] a goal"
        cost = 4.6 + 0.6 * sum(map(len, goals.values()))
        table.add(flag(f"{source} in {_listed(table, 'GOALS', texts)}", words, cost))


def fitted(table: Table, sides: Iterable[tuple[Pixels, Pixels]]) -> list[tuple[Test, Pixels]]:
    """Each pair has the rows in which something should happen, and those in which it must not."""
    distinct = {good.tobytes() + bad.tobytes(): (good, bad) for good, bad in sides}
    return [
        offer
        for good, bad in distinct.values()
        if good.any() and bad.any()
        for offer in chain(
            _spots(table, good, bad),
            _spots(table, bad, good),
            _periods(table, good),
            _limits(table, good, bad),
        )
    ]
