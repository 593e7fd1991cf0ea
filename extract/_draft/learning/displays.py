"""A gauge that only shows something else: a bar by a line, and any gauge by a short table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._screens.pictures import Sprite
from ..library.looking import Pixels
from ..library.mechanics import CLEAR
from ..program import bracketed
from ..spelling import art, fresh, literal
from .table import Effect, Quantity, Table

_MOST_ENTRIES = 12
_TRIED = 3
_ENTRY = 2.5
_LARGEST_TOTAL = 150
# How the sources of numbers begin that a gauge may show on another scale.
_AMOUNTS = ("count(", "distance(", "nw.")


def _shown(table: Table, name: str, rows: Pixels) -> tuple[Pixels, Pixels]:
    old, new, _ = table.seen(name)
    return np.array(old)[rows].astype(int), np.array(new)[rows].astype(int)


def _line(table: Table, name: str, one: Quantity, sign: int, offsets: dict[int, int]) -> Effect:
    """Without its bounds."""
    words = f"{'rises' if sign > 0 else 'falls'} with {one.words}"
    if sign > 0 and not any(offsets.values()):
        return Effect(one.source, f"shows {one.words}", one.cost - 2.5)
    term = f"{'+' if sign > 0 else '-'} {one.source}"
    if len(values := set(offsets.values())) == 1:
        return Effect(f"{min(values)} {term}", words, one.cost + 1)
    texts = {level: str(offset) for level, offset in offsets.items()}
    base = table.constant(fresh(f"{name.upper()}_BASE", table.program.names), texts)
    return Effect(f"{base} {term}", words, one.cost + 3 * len(values))


def lines(table: Table, name: str, rows: Pixels, most: int) -> Iterator[Effect]:
    """A length that goes up or down with a number, as far as the bar reaches."""
    old, new = _shown(table, name, rows)
    levels, highest = table.levels[rows], int(new.max(initial=0))
    is_inside = (new > 0) & (new < highest)
    found = []
    for one in table.quantities.values():
        if one.kind != "number" or not one.is_new:
            continue
        values = np.array(one.values)[rows]
        for sign in (1, -1):
            gaps, offsets = new - sign * values, {}
            for level in np.unique(levels).tolist():
                own = levels == level
                telling = (own & (old != new) & is_inside, own & is_inside, own & (old != new), own)
                common = Counter(gaps[next(filter(np.any, telling))].tolist())
                offsets[level] = common.most_common(1)[0][0]
            usual = Counter(offsets[level] for level in levels.tolist()).most_common(1)[0][0]
            for bases in (dict.fromkeys(offsets, 0), dict.fromkeys(offsets, usual), offsets):
                line = (
                    sign * values
                    + np.array([bases.get(n, 0) for n in range(levels.max() + 1)])[levels]
                )
                is_right = line.clip(0, highest) == new
                if 2 * (is_right & (old != new)).sum() > (old != new).sum():
                    found.append(((~is_right).sum() + one.cost / 10, one, sign, bases))
    for _, one, sign, bases in sorted(found, key=lambda entry: entry[0])[: 2 * _TRIED]:
        effects = [_line(table, name, one, sign, bases)]
        if one.source.startswith("count(nw.board"):
            first = one.source.replace("nw.board", "layout.board")
            more, less = (one.source, first)[::sign]
            source = f"layout.first.{name} + {more} - {less}"
            effects.append(Effect(source, effects[0].words, one.cost - 1))
        for effect in effects:
            is_natural = effect.source == one.source
            source = effect.source if is_natural else f"max(0, {effect.source})"
            yield Effect(f"min({most}, {source})", effect.words, effect.cost)
            yield Effect(f"min({highest}, {source})", effect.words, effect.cost + 1)


def fractions(table: Table, name: str, rows: Pixels, most: int) -> Iterator[Effect]:
    """A length that is in proportion to a number, by a factor that may differ by level."""
    new, levels = _shown(table, name, rows)[1], table.levels[rows]
    highest = int(new.max())
    for one in table.quantities.values():
        if one.kind != "number" or not one.is_new or not one.source.startswith(_AMOUNTS):
            continue
        values = np.array(one.values)[rows]
        pairs = {
            n: set(zip(values[levels == n], new[levels == n], strict=True)) for n in set(levels)
        }
        if any(len(own) > len(dict(own)) for own in pairs.values()) or len(set(new)) < 4:
            continue
        totals = np.arange(1, _LARGEST_TOTAL + 1)[:, None]
        for size in dict.fromkeys([1, highest, *range(4, 33, 2), 5, 15]):
            fitting = {
                int(level): totals[(np.minimum(highest, size * xs // totals) == ys).all(axis=1), 0]
                for level, own in pairs.items()
                for xs, ys in [np.array(list(own)).T]
            }
            if all(map(len, fitting.values())):
                shared = set.intersection(*(set(own.tolist()) for own in fitting.values()))
                texts = {n: str(min(shared or own.tolist())) for n, own in fitting.items()}
                total = table.constant(fresh(f"{name.upper()}_TOTAL", table.program.names), texts)
                source = f"{f'{size} * ' * (size > 1)}{one.source} // {total}"
                cost = one.cost + 3 * len(set(texts.values()))
                yield Effect(f"min({most}, {source})", f"grows with {one.words}", cost)
                yield Effect(f"min({highest}, {source})", f"grows with {one.words}", cost + 1)
                break


def fields(table: Table, name: str, rows: Pixels) -> Iterator[Effect]:
    """A state for each cell on which the player may stand."""
    if "nw.player" not in table.quantities or not rows.any():
        return
    new, levels = _shown(table, name, rows)[1], table.levels[rows]
    xs, ys = np.array(table.quantities["nw.player"].values)[rows].T
    cells = set(zip(levels, xs, ys, strict=True))
    is_fixed = len(cells) == len(set(zip(levels, xs, ys, new, strict=True)))
    if not is_fixed or 3 * len(cells) > len(new) or min(*xs, *ys) < 0 or max(*xs, *ys, *new) > 15:
        return
    texts = {}
    for level in np.unique(levels).tolist():
        picture, own = np.full((ys.max() + 1, xs.max() + 1), CLEAR), levels == level
        picture[ys[own], xs[own]] = new[own]
        texts[level] = art(Sprite.from_rows(picture))
    source = table.constant(
        f"{name.upper()}_AT", texts, "By the player's cell, where that was seen."
    )
    words = "shows the number of the player's cell"
    yield Effect(f"number_at({source}, nw.player, w.{name})", words, 15 + len(cells) / 4)


def _entries(values: list[Any], new: list[int]) -> dict[Any, int]:
    seen = defaultdict[Any, Counter[int]](Counter)
    for value, after in zip(values, new, strict=True):
        seen[value][after] += 1
    return {value: own.most_common(1)[0][0] for value, own in sorted(seen.items())}


def lookups(table: Table, name: str, rows: Pixels) -> Iterator[Effect]:
    """A state for each value of something else. For any other value it stays."""
    old, new = _shown(table, name, rows)
    # It may go back to its usual state for a reason of its own.
    is_away = (old != new) & (new != np.bincount(new.clip(0), minlength=1).argmax())
    for moved in {one.tobytes(): one for one in (old != new, is_away)}.values():
        yield from _lookups(table, name, rows, np.flatnonzero(moved))


def _lookups(table: Table, name: str, rows: Pixels, moved: Pixels) -> Iterator[Effect]:
    old, new = _shown(table, name, rows)
    numbers, found = np.flatnonzero(rows), []
    for one in table.quantities.values():
        causes = [one.values[row] for row in numbers[moved].tolist()]
        # A table that has an entry for most changes would be a list of them.
        most = len(causes) if one.source == "layout.level" else len(causes) / 2
        if not 2 <= len(set(causes)) <= most or len(set(one.values)) > _MOST_ENTRIES:
            continue
        entries = _entries(causes, new[moved].tolist())
        if sum(
            entries[cause] == after for cause, after in zip(causes, new[moved], strict=True)
        ) < 0.8 * len(causes):
            continue
        given = [entries.get(one.values[row], was) for row, was in zip(numbers, old, strict=True)]
        cost = one.cost - 1 + _ENTRY * len(entries)
        found.append((int((np.array(given) != new).sum()) + cost / 10, cost, one, entries))
    for _, cost, one, entries in sorted(found, key=lambda entry: entry[0])[:_TRIED]:
        constant = fresh(f"{name.upper()}_FOR", table.program.names)
        items = (f"{literal(key, one.kind == 'colour')}: {state}" for key, state in entries.items())
        about = f"# By {one.words}."
        table.program.define("world", f"{about}\n{bracketed(f'{constant} = {{', items, '}')}")
        yield Effect(f"{constant}.get({one.source}, w.{name})", f"shows {one.words}", cost)
