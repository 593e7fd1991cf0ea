"""Bars: rows of slots that fill and empty from one end."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, groupby, pairwise
from math import gcd

import numpy as np

from ..library.looking import UNKNOWN, Pixels, slots_of
from ..library.mechanics import CLEAR, STILL, Bar, Box, Place, minus, plus

# In a film of what lies over a grid: a pixel that shows its cell.
SEE_THROUGH = 16


@dataclass(frozen=True)
class _Run:
    """Pixels of one row that have `near` towards the row's start, and `far` beyond some point."""

    y: int
    xs: tuple[int, ...]
    near: int
    far: int


def _two_colours(series: Pixels) -> tuple[int, int] | None:
    counts = np.bincount(series[series >= 0], minlength=17)
    second, first = np.argsort(counts)[-2:].tolist()
    is_pair = counts[second] and counts[first] + counts[second] >= 0.95 * counts.sum()
    return (min(first, second), max(first, second)) if is_pair else None


def _runs(film: Pixels, changing: Pixels, y: int) -> Iterator[_Run]:
    row, xs = film[:, y], np.flatnonzero(changing[y]).tolist()
    pairs = {x: _two_colours(row[:, x]) for x in xs}
    for pair in dict.fromkeys(filter(None, pairs.values())):
        own = [x for x in xs if pairs[x] == pair]
        for near, far in (pair, pair[::-1]):
            chains = [[own[0]]]
            for left, right in pairwise(own):
                breaks = ((row[:, left] == far) & (row[:, right] == near)).sum()
                if right - left <= 6 and breaks <= len(film) // 200:
                    chains[-1].append(right)
                else:
                    chains.append([right])
            for chain in chains:
                steps = ((row[:, chain[:-1]] == near) & (row[:, chain[1:]] == far)).any(axis=0)
                if steps.sum() >= 1 + (film.max() < SEE_THROUGH):
                    yield _Run(y, tuple(chain), near, far)


def _slots(film: Pixels, run: _Run) -> tuple[int, int] | None:
    """The width of a slot, and their pitch."""
    groups = [list(g) for _, g in groupby(enumerate(run.xs), lambda pair: pair[1] - pair[0])]
    if len(groups) == 1:
        row = film[:, run.y, list(run.xs)]
        ends = np.flatnonzero(((row[:, :-1] == run.near) & (row[:, 1:] == run.far)).any(axis=0))
        width = gcd(len(run.xs), *(ends + 1).tolist())
        return width, width
    pitches = {after[0][1] - before[0][1] for before, after in pairwise(groups)}
    widths = set(map(len, groups))
    return (min(widths), min(pitches)) if len(pitches) == len(widths) == 1 else None


def _bar(film: Pixels, changing: Pixels, run: _Run, is_free: Pixels) -> Bar | None:
    if not (slots := _slots(film, run)):
        return None
    (width, pitch), xs, height = slots, list(run.xs), 1
    while run.y + height < film.shape[1] and changing[run.y + height, xs].all():
        one, other = film[:, run.y, xs], film[:, run.y + height, xs]
        if ((one != other) & (one >= 0) & (other >= 0)).any():
            break
        height += 1

    def reach(x: int, by: int, colour: int) -> int:
        """The last slot in this direction: those that never changed may yet do so."""
        for _ in range(len(xs) + 2 if colour == SEE_THROUGH else film.shape[2]):
            part = np.s_[run.y : run.y + height, x + by : x + by + width]
            if not 0 <= x + by <= film.shape[2] - width or not is_free[part].all():
                break
            if not np.isin(film[:, *part], (colour, UNKNOWN)).all():
                break
            x += by
        return x

    begin, end = reach(xs[0], -pitch, run.near), reach(xs[-1] - width + 1, pitch, run.far)
    # It is told by the colour that is drawn, or else by the one that it starts with.
    starts_far = 2 * (film[0, run.y, xs] == run.far).sum() > len(xs)
    is_reversed = run.near == SEE_THROUGH or (run.far != SEE_THROUGH and starts_far)
    full, empty = (run.far, run.near) if is_reversed else (run.near, run.far)
    first = Box(end if is_reversed else begin, run.y, width, height)
    by = Place(-pitch if is_reversed else pitch, 0)
    return Bar(
        first, by, (end - begin) // pitch + 1, full, CLEAR if empty == SEE_THROUGH else empty
    )


def _is_in_a_picture(film: Pixels, changing: Pixels, bar: Bar) -> bool:
    """Whether it has few lengths, and its neighbours change when it does."""
    own = np.zeros_like(changing)
    own[slots_of(bar)] = True
    if len(np.unique(film[:, own], axis=0)) > 16:
        return False
    wider = np.pad(own & changing, 1)
    near = wider[2:, 1:-1] | wider[:-2, 1:-1] | wider[1:-1, 2:] | wider[1:-1, :-2]
    beside, itself = (
        ((part[1:] != part[:-1]) & (part[1:] >= 0) & (part[:-1] >= 0)).any(axis=1)
        for part in (film[:, near & ~own], film[:, own])
    )
    return bool(
        (beside & itself).sum() > 0.5 * itself.sum()
        and (beside.mean() < 0.5 or film.max() == SEE_THROUGH)
    )


def _flickers(film: Pixels, changing: Pixels, bar: Bar) -> bool:
    """Whether just a slot or two change, and often."""
    first = film[:, *slots_of(bar)][:, :, 0]
    return bool(
        changing[slots_of(bar)].any(axis=1).sum() <= 2 and (first[1:] != first[:-1]).sum() > 30
    )


def longest(bar: Bar) -> int:
    return bar.slots * (1 + len(bar.laps))


def _laps(film: Pixels, follows: Pixels, changing: Pixels) -> tuple[list[int], Pixels]:
    """The colours through which many pixels go, one after another and never back, and those."""
    series = film[:, changing]
    old, new = series[:-1][follows[1:]], series[1:][follows[1:]]
    is_change = (old != new) & (old >= 0) & (new >= 0)
    pairs = np.where(is_change, old.astype(np.int16) * 32 + new, -1)
    codes = np.unique(pairs[is_change]).tolist()
    where = {divmod(code, 32): (pairs == code).any(axis=0) for code in codes}
    chains = []
    for (first, second), own in where.items():
        chain, own = [first, second], own & (series[0] == first)
        while more := [b for a, b in where if a == chain[-1] and (own & where[a, b]).sum() >= 8]:
            if len(more) > 1 or more[0] in chain:
                chain = []
                break
            chain.append(more[0])
        chains.append((chain, own))
    chain, own = max(chains, key=lambda one: len(one[0]), default=([], changing[changing]))
    mask = np.zeros_like(changing)
    mask[changing] = own & (len(chain) > 2)
    return chain, mask


def find_bars(film: Pixels, follows: Pixels, changing: Pixels, is_free: Pixels) -> Iterator[Bar]:
    """The bars of one level, the longest first. Their pixels are taken out of `is_free`."""
    chain, lapping = _laps(film, follows, changing)
    if lapping.any():
        film = np.where(lapping & np.isin(film, chain[2:]), np.int8(chain[1]), film)
    for bar in _plain_bars(film, changing, is_free):
        if lapping[slots_of(bar)].all() and bar.full == chain[0]:
            x, y = plus(Place(bar.first.x, bar.first.y), bar.pitch, bar.slots - 1)
            first, pitch = bar.first._replace(x=x, y=y), minus(STILL, bar.pitch)
            bar = Bar(first, pitch, bar.slots, chain[1], chain[0], tuple(chain[2:]))
        yield bar
    if film.max() == SEE_THROUGH:
        yield from _single_slots(film, follows, changing, is_free)


def _single_slots(
    film: Pixels, follows: Pixels, changing: Pixels, is_free: Pixels
) -> Iterator[Bar]:
    """A lone pixel that comes or goes, and never the other way, may be one slot of many."""
    for y, x in np.argwhere(changing & is_free).tolist():
        if changing[max(0, y - 1) : y + 2, max(0, x - 2) : x + 3].sum() > 1:
            continue
        series = film[:, y, x].tolist()
        steps = compress(pairwise(series), follows[1:])
        changes = {pair for pair in steps if min(pair) >= 0 and pair[0] != pair[1]}
        if len(changes) == 1 and SEE_THROUGH in (pair := min(changes)):
            run = _Run(y, (x,), min(pair), SEE_THROUGH)
            if set(series) <= {*pair, UNKNOWN} and (bar := _bar(film, changing, run, is_free)):
                is_free[slots_of(bar)] = False
                yield bar


def _plain_bars(film: Pixels, changing: Pixels, is_free: Pixels) -> Iterator[Bar]:
    options = []
    for is_upright in (False, True):
        turned, mask = (film.swapaxes(1, 2), changing.T) if is_upright else (film, changing)
        for y in np.flatnonzero(mask.sum(axis=1) > 1).tolist():
            options += [(run, is_upright) for run in _runs(turned, mask, y)]
    for run, is_upright in sorted(options, key=lambda option: -len(option[0].xs)):
        free = is_free.T if is_upright else is_free
        turned, mask = (film.swapaxes(1, 2), changing.T) if is_upright else (film, changing)
        if not free[run.y, list(run.xs)].all() or not (bar := _bar(turned, mask, run, free)):
            continue
        if is_upright:
            x, y, width, height = bar.first
            bar = bar._replace(first=Box(y, x, height, width), pitch=Place(0, bar.pitch.x))
        if (film.max() < SEE_THROUGH or _flickers(film, changing, bar)) and _is_in_a_picture(
            film, changing, bar
        ):
            continue
        is_free[slots_of(bar)] = False
        yield bar


def finest(film: Pixels, bar: Bar) -> Bar:
    """With slots of one pixel, if other levels than its own show lengths between its slots."""
    (x, y, width, height), size = bar.first, abs(bar.pitch.x + bar.pitch.y)
    if size == 1 or size != (width if bar.pitch.x else height):
        return bar
    pitch = Place(bar.pitch.x // size, bar.pitch.y // size)
    x, y = x + (size - 1) * (pitch.x < 0), y + (size - 1) * (pitch.y < 0)
    first = Box(x, y, 1, height) if pitch.x else Box(x, y, width, 1)
    fine = bar._replace(first=first, pitch=pitch, slots=bar.slots * size)
    return fine if any(n is not None and n > 0 and n % size for n in lengths(film, fine)) else bar


def lengths(film: Pixels, bar: Bar) -> list[int | None]:
    """None where the length is in doubt, or the frame shows no such bar."""
    slots = film[:, *slots_of(bar)]
    if bar.laps:
        colours = np.array([bar.empty, bar.full, *bar.laps])
        is_colour = slots[:, :, :1] == colours
        totals = is_colour.argmax(axis=2).sum(axis=1).tolist()
        return [n if ok else None for n, ok in zip(totals, is_colour.any(2).all(1), strict=True)]
    empty = SEE_THROUGH if bar.empty == CLEAR else bar.empty
    not_full = ((slots != bar.full) & (slots >= 0)).sum(axis=2)
    not_empty = ((slots != empty) & (slots >= 0)).sum(axis=2)
    steps = np.pad(not_full - not_empty, ((0, 0), (1, 0))).cumsum(axis=1)
    is_exact = steps + not_empty.sum(axis=1)[:, None] == 0
    return [int(row.argmax()) if row.sum() == 1 else None for row in is_exact]
