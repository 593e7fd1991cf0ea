"""Pieces that move: how the keys steer each, and what lies over and under it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import gcd
from typing import NamedTuple

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..._vocabulary.actions import Key
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, placed
from ..library.mechanics import (
    ARROWS,
    CLEAR,
    NOWHERE,
    OUTSIDE,
    SIDES,
    STILL,
    Box,
    Place,
    arrow,
    inside,
    minus,
    plus,
)
from .areas import commonest
from .hiding import Sight, traced

# For each level, an array of its frames.
Films = dict[int, Pixels]


@dataclass(eq=False)
class Mover:
    looks: tuple[Sprite, ...]
    # By frame. NOWHERE in a level that does not have it, and None where it is lost from sight.
    places: list[Place | None]
    shown: list[int]
    # How many looks in a row are turns of one picture.
    turns: int = 1
    starts: dict[int, Place] = field(default_factory=dict)
    # The step that each key usually gives it.
    headings: dict[Key, Place] = field(default_factory=dict)
    # The colour under it as each level begins, and the colours that are drawn over it.
    beneath: dict[int, int] = field(default_factory=dict)
    covers: set[int] = field(default_factory=set)
    # How many of its cells other pieces have hidden.
    overlaid: int = 0
    # The frames that leave its look open.
    doubts: set[int] = field(default_factory=set)
    starts_covered: bool = False
    # For a cursor: what is drawn, centred on its cell.
    mark: Sprite | None = None
    name: str = ""
    # The name of the function that gives its headings.
    steering: str = ""
    # The expression for the step that an action asks of it.
    step: str = ""

    @property
    def is_one_cell(self) -> bool:
        return all(look.width * look.height == 1 for look in self.looks)

    @property
    def may_vanish(self) -> bool:
        return self.is_one_cell and not self.mark and bool(self.covers or self.overlaid)

    def steps(self, footage: Footage) -> Iterator[tuple[int, Place]]:
        """Each frame in which it has moved, and by how much."""
        for frame in np.flatnonzero(footage.follows).tolist():
            at, to = self.places[frame - 1], self.places[frame]
            if at and to and at != to:
                yield frame, minus(to, at)

    def sheet(self, frame: int, like: Pixels) -> Pixels:
        return placed(self.looks[self.shown[frame]], self.places[frame] or NOWHERE, like)


class Parted(NamedTuple):
    films: Films
    # For each level, one image of what stays put.
    grounds: Films
    # The films without the pieces.
    rest: Films


def leader(found: list[Mover], footage: Footage) -> Mover:
    for mover in found:
        mover.headings = _headings(mover, footage)
    return max(found, key=lambda mover: _obedience(mover, footage))


def steer(mover: Mover, footage: Footage) -> None:
    mover.headings = _completed(_headings(mover, footage), {})


def study(found: list[Mover], footage: Footage, parted: Parted) -> None:
    """Fill in what their tracks tell of them. The one that the keys move most comes to be first."""
    for mover in found:
        mover.headings = _headings(mover, footage)
    found.sort(key=lambda mover: -_obedience(mover, footage))
    for mover in found:
        if not _is_steered(mover, footage, 0.6 if mover is found[0] else 0.85):
            is_keyed = mover is found[0] and mover.is_one_cell and _is_keyed(mover, footage)
            mover.headings = dict(zip(ARROWS, SIDES, strict=True)) if is_keyed else {}
        mover.headings = _completed(mover.headings, {} if mover is found[0] else found[0].headings)
        _find_covered_starts(mover, footage)
        _trace(mover, footage, parted.films)
        _find_covers(mover, footage, parted)
        _find_beneath(mover, footage, parted.rest)


def _stride(lengths: list[int]) -> int:
    length, times = Counter(lengths).most_common(1)[0]
    return length if times >= 0.9 * len(lengths) else gcd(*lengths)


def _headings(mover: Mover, footage: Footage) -> dict[Key, Place]:
    steps = defaultdict[Key, Counter[Place]](Counter)
    for frame, by in mover.steps(footage):
        if isinstance(action := footage.actions[frame], Key):
            steps[action][by] += 1
    found = {}
    for key, seen in sorted(steps.items(), key=lambda pair: pair[0].value):
        ways = defaultdict[Place, list[int]](list)
        for by in seen.elements():
            ways[Place(by.x // gcd(*by), by.y // gcd(*by))].append(gcd(*by))
        way, lengths = max(ways.items(), key=lambda pair: len(pair[1]))
        # Where it often goes just as the arrow points, something else bends its other steps.
        if 6 * len(ways.get(arrow(key), ())) >= seen.total():
            found[key] = arrow(key), _stride(ways[arrow(key)])
        elif 5 * len(lengths) >= 2 * seen.total() and key != Key.UNDO:
            found[key] = way, _stride(lengths)
    # The same holds where just two arrows go aslant, and are bent to one side.
    bent = [key for key in ARROWS if key in found and 0 not in found[key][0]]
    pulls = {minus(found[key][0], arrow(key)) for key in bent}
    if len(bent) == 2 and len(pulls) == 1 and min(pulls) in SIDES:
        found |= {key: (arrow(key), found[key][1]) for key in bent}
    # A piece that slides may never have made a single step in some direction.
    unit = gcd(*(length for _, length in found.values()))
    is_uneven = len({length for _, length in found.values()}) > 1 or mover.is_one_cell
    unit = 1 if mover.is_one_cell else unit
    return {key: plus(STILL, way, unit if is_uneven else n) for key, (way, n) in found.items()}


def _completed(headings: dict[Key, Place], leader: dict[Key, Place]) -> dict[Key, Place]:
    """An arrow that never moved it may only have been blocked."""
    arrows = {key: by for key, by in headings.items() if key in ARROWS}
    unit = max((abs(by.x + by.y) for by in arrows.values()), default=0)
    usual = {key: plus(STILL, side, unit) for key, side in zip(ARROWS, SIDES, strict=True)}
    fuller = next((one for one in (leader, usual) if arrows.items() <= one.items()), arrows)
    return fuller if arrows else headings


def _is_steered(mover: Mover, footage: Footage, least: float) -> bool:
    """Whether the keys tell its way in such a share of its moves."""
    ways = Counter(mover.headings.values())
    moves = [(footage.actions[frame], by) for frame, by in mover.steps(footage)]
    asked = [(mover.headings.get(key, STILL), by) for key, by in moves if isinstance(key, Key)]
    obeyed = sum(
        a != STILL and a.x * b.y == a.y * b.x and a.x * b.x + a.y * b.y > 0 for a, b in asked
    )
    return (len(ways) > 1 or len(mover.headings) == 1) and obeyed >= least * len(asked)


def _is_keyed(mover: Mover, footage: Footage) -> bool:
    """Whether it moves on arrow keys alone, and in several ways."""
    moves = [(footage.actions[frame], by) for frame, by in mover.steps(footage)]
    keys = [key for key, _ in moves if key in ARROWS]
    return len(keys) >= max(20, 0.95 * len(moves)) and len({by for _, by in moves}) >= 4


def _obedience(mover: Mover, footage: Footage) -> int:
    actions = footage.actions
    return sum(
        isinstance(key := actions[frame], Key) and 1 + 2 * (by == mover.headings.get(key))
        for frame, by in mover.steps(footage)
    )


def _find_covered_starts(mover: Mover, footage: Footage) -> None:
    """Where a piece must have been, to come out where it does."""
    for level in [level for level, start in mover.starts.items() if start == NOWHERE]:
        origins, is_out = Counter[Place](), False
        for frame in footage.frames[level].tolist():
            is_out &= bool(footage.follows[frame])
            if not is_out and (at := mover.places[frame]):
                is_out, action = True, footage.actions[frame]
                if isinstance(action, Key) and action in mover.headings:
                    origins[minus(at, mover.headings[action])] += 1
        for start, _ in origins.most_common(1):
            mover.starts[level], mover.starts_covered = start, True
            for frame in footage.frames[level][~footage.follows[footage.frames[level]]]:
                mover.places[frame] = start


def _trace(mover: Mover, footage: Footage, films: Films) -> None:
    """Fill in where a piece has gone while it is covered."""
    sights: dict[int, Sight] = {}
    for level, film in films.items():
        floor, start = commonest(film[0]), mover.starts.get(level, NOWHERE)
        for frame, cells in zip(footage.frames[level].tolist(), film, strict=True):
            key = footage.actions[frame]
            by = mover.headings.get(key, STILL) if isinstance(key, Key) else STILL
            sights[frame] = Sight(cells, floor, start, by if key else None)
    own = {commonest(to_numpy(look)) for look in mover.looks}
    ordered = [sights[frame] for frame in sorted(sights)]
    places = traced(ordered, own, mover.places)
    astray = [
        frame
        for frame, (at, sight) in enumerate(zip(places, ordered, strict=True))
        if at and not mover.places[frame] and not inside(at, Box(0, 0, *sight.cells.T.shape))
    ]
    # Only a piece that is seen to come back has surely walked off the board.
    returns = sum(any(mover.places[n + 1 : n + 2]) and footage.follows[n + 1] for n in astray)
    if returns and mover.is_one_cell and mover.headings:
        mover.covers.add(OUTSIDE)
    else:
        places = [None if frame in astray else at for frame, at in enumerate(places)]
    mover.places = places


def _find_covers(mover: Mover, footage: Footage, parted: Parted) -> None:
    over, under = Counter[int](), Counter[int]()
    for level, film in parted.films.items():
        ground = parted.grounds[level]
        for index, frame in enumerate(footage.frames[level].tolist()):
            cells = film[index]
            sheet = mover.sheet(frame, cells)
            is_hidden = (sheet != CLEAR) & (cells != sheet) & (cells != UNKNOWN)
            is_left = parted.rest[level][index] != UNKNOWN
            mover.overlaid += int((is_hidden & ~is_left).sum())
            over.update(cells[is_hidden & is_left].tolist())
            was = film[index - 1] if footage.follows[frame] else ground
            was = was if mover.is_one_cell else ground
            under.update(was[(sheet != CLEAR) & (cells == sheet) & (was != sheet)].tolist())
    mover.covers |= {colour for colour, times in over.items() if times > 2 * under[colour]}
    if not mover.is_one_cell:
        # A colour that is nowhere on the ground is a gauge's.
        mover.covers &= {c for one in parted.grounds.values() for c in np.unique(one).tolist()}


def _find_beneath(mover: Mover, footage: Footage, rest: Films) -> None:
    for level in mover.starts:
        film = rest[level]
        series = film[:, mover.sheet(footage.frames[level][0], film[0]) != CLEAR]
        revealed = series[(series >= 0).argmax(axis=0), np.arange(series.shape[1])]
        # A colour that would have hidden it at its start has come later.
        revealed = revealed[mover.starts_covered | ~np.isin(revealed, list(mover.covers))]
        if (revealed >= 0).any():
            mover.beneath[level] = commonest(revealed)
    if not mover.beneath:
        mover.beneath = {level: commonest(rest[level][0]) for level in mover.starts}
