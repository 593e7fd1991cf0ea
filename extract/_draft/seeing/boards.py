"""The board in each frame, with a guess at the cells that pieces hide."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Screen
from ..._vocabulary.actions import Key
from ..footage import Footage
from ..library.looking import Pixels, remembered
from ..library.mechanics import CLEAR
from .areas import commonest
from .movers import Films, Mover


class _Spell(NamedTuple):
    """A time in which a cell is hidden."""

    cell: tuple[int, int]
    frames: range
    before: int
    # None if the attempt ends first.
    after: int | None


def _remembered(
    footage: Footage, movers: list[Mover], films: list[Pixels], leaves: dict[int, int]
) -> list[Screen]:
    found: list[Screen] = []
    for frame, (level, cells) in enumerate(zip(footage.levels.tolist(), films, strict=True)):
        if footage.follows[frame]:
            found.append(remembered(cells, to_numpy(found[-1]), leaves))
            continue
        was = np.full_like(cells, commonest(cells))
        for mover in movers:
            beneath = mover.beneath.get(level, mover.beneath[max(mover.beneath)])
            was[mover.sheet(frame, cells) != CLEAR] = beneath
        found.append(remembered(cells, was, {}))
    return found


def _spells(footage: Footage, films: list[Pixels], boards: list[Screen]) -> Iterator[_Spell]:
    begun: dict[tuple[int, int], int] = {}
    for frame in range(len(films) + 1):
        goes_on = frame < len(films) and footage.follows[frame]
        for (y, x), first in list(begun.items()):
            if not goes_on or films[frame][y, x] >= 0:
                after = int(films[frame][y, x]) if goes_on else None
                yield _Spell((y, x), range(begun.pop((y, x)), frame), boards[first].at(x, y), after)
        for y, x in np.argwhere(films[frame] < 0).tolist() if frame < len(films) else ():
            begun.setdefault((y, x), frame)


def _pressed(footage: Footage, spells: list[_Spell], boards: list[Screen]) -> list[Screen] | None:
    """With each hidden change put at a press of interact, if there is nearly always one."""
    presses = [[n for n in one.frames if footage.actions[n] is Key.INTERACT] for one in spells]
    changed = [
        (one, own)
        for one, own in zip(spells, presses, strict=True)
        if one.after not in (None, one.before)
    ]
    pressed = [(one, own) for one, own in changed if own]
    if len(pressed) < max(2, len(changed) / 3):
        return None
    # Other changes may have other causes, such as a press beside the cell.
    seen = defaultdict[int, Counter[int | None]](Counter)
    for one, own in pressed:
        seen[one.before][one.after] += 1 + 9 * (len(own) == 1)
    following = {old: news.most_common(1)[0][0] for old, news in seen.items()}
    if 10 * sum(not own and following.get(one.before) == one.after for one, own in changed) > len(
        pressed
    ):
        return None
    found = list(boards)
    for one, own in zip(spells, presses, strict=True):
        colours: list[int | None] = [one.before]
        for _ in own:
            colours.append(following.get(colours[-1] or 0, colours[-1]))
        if one.after not in (None, colours[-1]):
            colours = [one.before, *[one.after] * len(own)]
        for frame in one.frames if own else ():
            colour = colours[sum(press <= frame for press in own)]
            assert colour is not None
            found[frame] = found[frame].fill(one.cell[1], one.cell[0], 1, 1, colour)
    return found


def find_boards(
    footage: Footage, movers: list[Mover], rest: Films
) -> tuple[list[Screen], dict[int, int]]:
    """No boards if they never change; and what a cell becomes as a piece comes onto it."""
    by_frame = {
        k: rest[level][n] for level, own in footage.frames.items() for n, k in enumerate(own)
    }
    films = [by_frame[frame] for frame in range(len(by_frame))]
    boards = _remembered(footage, movers, films, {})
    if all(boards[frame] == boards[frame - 1] for frame in np.flatnonzero(footage.follows)):
        return [], {}
    spells = list(_spells(footage, films, boards)) if movers else []
    if pressed := _pressed(footage, spells, boards):
        return pressed, {}
    revealed = Counter((one.before, one.after) for one in spells if one.after is not None)
    totals = Counter(old for old, _ in revealed.elements())
    usual = {a: b for (a, b), times in revealed.items() if a != b and times >= 0.8 * totals[a]}
    leaves = {a: b for a, b in usual.items() if b not in usual}
    return _remembered(footage, movers, films, leaves) if leaves else boards, leaves
