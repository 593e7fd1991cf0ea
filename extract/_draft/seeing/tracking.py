"""Finding the pieces that move: their looks, and where each is in every frame."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations, product, starmap
from operator import itemgetter

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Sprite
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels, take
from ..library.mechanics import (
    ARROWS,
    CLEAR,
    NOWHERE,
    OUTSIDE,
    STILL,
    Place,
    arrow,
    distance,
    minus,
    plus,
)
from .areas import Area, areas, cell_at, commonest, spaced
from .movers import Films, Mover, Parted, leader, study

MOST_MOVERS = 6
_MOST_ALIKE = 4
_LARGEST = 400


def _ground(film: Pixels) -> Pixels:
    """At each pixel, the one of its colours that stays put best: pieces visit, and floors stay."""
    shown = np.array([(film == colour).sum(axis=0) for colour in range(16)])
    near = (shown > 0).sum(axis=0) > 1
    for _ in range(2):
        wider = np.pad(near, 1)
        near = near | wider[2:, 1:-1] | wider[:-2, 1:-1] | wider[1:-1, 2:] | wider[1:-1, :-2]
    stay = shown[:, near].sum(axis=1) / np.maximum(1, (shown[:, near] > 0).sum(axis=1))
    return np.asarray(np.where(shown > 0, stay[:, None, None] + 1, 0).argmax(axis=0), np.int8)


def _sprite(patch: Pixels) -> Sprite:
    cells = np.where(patch < 0, 16, patch).astype(np.uint8).tobytes()
    return Sprite(patch.shape[1], patch.shape[0], cells)


@cache
def _upright(sprite: Sprite) -> Sprite:
    """The same for all turns of a sprite."""
    return min((sprite.rotate(n) for n in range(4)), key=lambda one: (one.width, one._cells))


@cache
def _size(sprite: Sprite) -> int:
    return int((to_numpy(sprite) != CLEAR).sum())


class _Search:
    """Takes one kind of piece after another out of the films."""

    def __init__(self, footage: Footage, films: Films, is_grid: bool) -> None:
        self.footage, self.is_grid = footage, is_grid
        self.rest = {level: film.copy() for level, film in films.items()}
        self.grounds = {level: _ground(film) for level, film in films.items()}
        self._parts: dict[Hashable, dict[Sprite, set[tuple[int, int, Sprite]]]] = {}

    def figures(self, level: int, index: int) -> Pixels:
        cells = self.rest[level][index]
        return np.where(cells == self.grounds[level], np.int8(CLEAR), cells)

    def parts(self, level: int, index: int) -> dict[Sprite, set[tuple[int, int, Sprite]]]:
        """The areas of one colour in a frame, by their shape."""
        figures = self.figures(level, index)
        if (key := (level, figures.tobytes())) not in self._parts:
            found = self._parts[key] = defaultdict(set)
            for area in areas(figures, corners=not self.is_grid):
                sprite = _sprite(area.patch)
                found[_upright(sprite)].add((area.x, area.y, sprite))
        return self._parts[key]

    def samples(self) -> Iterator[tuple[int, int]]:
        for level, film in self.rest.items():
            differs = ((film[1:] != film[:-1]) & ((film[1:] >= 0) | (film[:-1] >= 0))).any((1, 2))
            later = np.flatnonzero(differs & self.footage.follows[self.footage.frames[level]][1:])
            most = 10 + 200 * len(film) // len(self.footage.screens)
            yield from ((level, index + 1) for index in spaced(later, most).tolist())

    def seeds(self) -> list[Sprite]:
        """Shapes that vanish in one place just as they appear in another, the likeliest first."""
        moved, other = Counter[Sprite](), Counter[Sprite]()
        for level, index in self.samples():
            before, after = self.parts(level, index - 1), self.parts(level, index)
            for shape in [*before, *(one for one in after if one not in before)]:
                old, new = before.get(shape, set()), after.get(shape, set())
                if len(old) != len(new):
                    other[shape] += 1
                elif {look for *_, look in old - new} & {look for *_, look in new - old}:
                    moved[shape] += 1
        least = 2 if len(self.footage.turns) > 30 else 1
        found = [s for s, n in moved.items() if n >= max(least, 0.4 * other[s])]
        found = [shape for shape in found if _size(shape) <= _LARGEST]
        return sorted(found, key=lambda shape: -moved[shape] * _size(shape))

    def grown(self, seed: Sprite) -> tuple[Sprite, ...]:
        """The seed with the other colours that always go with it, in the turns that were seen."""
        alone, joined = Counter[Sprite](), Counter[Sprite]()
        for level, index in self.samples():
            found = self.parts(level, index).get(seed, ())
            blobs = areas(self.figures(level, index), by_colour=False) if found else []
            for x, y, look in sorted(found, key=lambda part: part[:2]):
                alone[look] += 1
                first = Place(x + int((to_numpy(look)[0] != CLEAR).argmax()), y)
                joined.update(_sprite(blob.patch) for blob in blobs if _holds(blob, first))
        shapes = Counter(_upright(look) for look in joined.elements())
        shape, times = shapes.most_common(1)[0] if shapes else (seed, 0)
        is_cell = self.is_grid and _size(seed) == 1
        if is_cell or 2 * times < alone.total() or _size(shape) > _LARGEST:
            shape, joined = seed, alone
        looks = [look for look, _ in joined.most_common() if _upright(look) == shape] or [seed]
        turns = [looks[0].rotate(n) for n in range(4)] if len(looks) > 1 else looks
        return tuple(dict.fromkeys(turns))

    def follow(self, looks: tuple[Sprite, ...]) -> tuple[list[Mover], Films]:
        """The pieces with these looks, and the films without them."""
        movers: list[Mover] = []
        rest = {level: film.copy() for level, film in self.rest.items()}
        total = len(self.footage.screens)
        for level, film in rest.items():
            frames = self.footage.frames[level].tolist()
            for number, start in enumerate(self._starts(looks, level)):
                if number == len(movers):
                    movers.append(Mover(looks, [NOWHERE] * total, [0] * total))
                mover, near, look = movers[number], start, 0
                mover.starts[level] = start
                for frame, cells in zip(frames, film, strict=True):
                    near = near if self.footage.follows[frame] else start
                    ground, whole = self.grounds[level], cells.copy()
                    at, look = take(cells, ground, looks, near, look)
                    if len(looks) > 1 and (cells != whole).sum() < _size(looks[look]):
                        others = (
                            take(whole.copy(), ground, looks, near, n) for n in range(len(looks))
                        )
                        mover.doubts |= {frame} if at == NOWHERE or len(set(others)) > 1 else set()
                    near = near if at == NOWHERE else at
                    mover.places[frame], mover.shown[frame] = None if at == NOWHERE else at, look
        return movers, rest

    def _starts(self, looks: tuple[Sprite, ...], level: int) -> list[Place]:
        # Where nothing moves, a piece cannot be told from the ground.
        is_still = (self.rest[level] == self.rest[level][0]).all()
        cells = self.rest[level][0].copy() if is_still else self.figures(level, 0)
        found = [take(cells, None, looks, STILL)[0] for _ in range(_MOST_ALIKE + 1)]
        if starts := sorted(at for at in found if at != NOWHERE)[: 1 if is_still else None]:
            return starts
        # A single cell may begin under something.
        is_later = (self.rest[level] == to_numpy(looks[0]).max()).any(axis=(1, 2)).mean() > 0.3
        return [NOWHERE] if self.is_grid and _size(looks[0]) == 1 and is_later else []

    def unseen(self) -> Mover | None:
        """A piece that shows only at its start, if the cells change where the arrows lead it."""
        first = next(iter(self.rest.values()))[0]
        sizes = np.bincount(first[first >= 0])
        tries = product(np.flatnonzero(sizes == 1).tolist(), (OUTSIDE, *np.flatnonzero(sizes > 1)))
        score, mover = max(starmap(self._reckoned, tries), key=itemgetter(0), default=(0, None))
        if not mover or score < 10:
            return None
        for film in self.rest.values():
            film[film == mover.looks[0].at(0, 0)] = UNKNOWN
        return mover

    def _reckoned(self, colour: int, wall: int) -> tuple[int, Mover]:
        """The piece as it would walk, and how far the changes of cells bear that out."""
        footage, looks, score = self.footage, (Sprite.solid(1, 1, colour),), 0
        mover = Mover(looks, [NOWHERE] * len(footage.screens), [0] * len(footage.screens))
        for level, film in self.rest.items():
            at = mover.starts[level] = take(film[0].copy(), None, looks, STILL)[0]
            changed = defaultdict[int, set[Place]](set)
            for index, y, x in np.argwhere(film[1:] != film[:-1]).tolist():
                changed[index + 1].add(Place(x, y))
            for index, frame in enumerate(footage.frames[level].tolist()):
                was, key = at, footage.actions[frame]
                at = plus(at, arrow(key)) if key else mover.starts[level]
                if key and cell_at(film[index - 1], at) in (OUTSIDE, wall):
                    at = was
                mover.places[frame] = at
                if key in ARROWS and index in changed:
                    score += 1 if changed[index] <= {was, at} else -4
        return score, mover

    def other_looks(self, looks: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        """What the same outline shows in the same place just before or after, as on selection."""
        found = Counter[Sprite]()
        for level, index in self.samples():
            for here, there in ((index - 1, index), (index, index - 1)):
                at, look = take(self.figures(level, here), None, looks, STILL)
                shape = to_numpy(looks[look])
                if min(at) < 0:
                    continue
                part = np.s_[at.y : at.y + shape.shape[0], at.x : at.x + shape.shape[1]]
                old, new = self.figures(level, here)[part], self.figures(level, there)[part]
                if old.shape != shape.shape or (old != shape).any():
                    continue
                # If it goes on beyond the outline, it is something else that has come over it.
                near = np.s_[
                    max(0, at.y - 1) : part[0].stop + 1, max(0, at.x - 1) : part[1].stop + 1
                ]
                sizes = [(self.figures(level, n)[near] != CLEAR).sum() for n in (here, there)]
                differ = max(((new != CLEAR) != (shape != CLEAR)).sum(), sizes[1] - sizes[0])
                found[_sprite(new)] += int(differ <= _size(looks[look]) // 12)
        shares = np.bincount(np.concatenate(list(self.grounds.values()), axis=None), minlength=16)
        floors = np.flatnonzero(shares > 0.05 * shares.sum())
        others = [look for look, times in found.most_common(8) if times >= 2 and look not in looks]
        return tuple(look for look in others if commonest(to_numpy(look)) not in floors)

    def other_colours(self, seed: Sprite) -> tuple[Sprite, ...]:
        """For a single cell: what else moves, and is there only while that is not."""
        frames = [self.parts(level, index) for level, index in self.samples()]
        looks = [seed]
        for other in self.seeds():
            shown = [parts for parts in frames if len(parts.get(other, ())) == 1]
            is_alone = not any(look in parts for parts in shown for look in looks)
            looks += [other] * bool(_size(other) == 1 and shown and is_alone)
        return tuple(looks[1:])


def _holds(area: Area, at: Place) -> bool:
    x, y = at.x - area.x, at.y - area.y
    return 0 <= y < area.patch.shape[0] and 0 <= x < area.patch.shape[1] and area.patch[y, x] >= 0


def find_movers(
    footage: Footage, films: Films, is_grid: bool, most: int = MOST_MOVERS
) -> tuple[list[Mover], Films]:
    """The pieces, the one that keys move most coming first, and the films without them."""
    search, tried = _Search(footage, films, is_grid), set[Sprite]()
    found: list[Mover] = []
    while len(found) < MOST_MOVERS and len(tried) < 2 * MOST_MOVERS and most:
        if not (seed := next((one for one in search.seeds() if one not in tried), None)):
            break
        tried.add(seed)
        looks = search.grown(seed)
        turns, upright = len(looks), looks[0]
        others = search.other_looks(looks) if _size(upright) > 1 else search.other_colours(seed)
        for other in others:
            ways = [other.rotate(n) for n in range(4)]
            aligned = min(ways, key=lambda way: _unlikeness(way, upright))
            if other not in looks:
                looks += tuple(aligned.rotate(n) for n in range(turns)) if turns > 1 else (other,)
        movers, rest = search.follow(looks)
        if _are_pieces(movers, footage, is_grid, rest):
            _untangle(movers if len(looks) == 1 else [], footage)
            found += [_simplest(mover, turns) for mover in movers]
            search.rest = rest
    if is_grid and most and not found and (hidden := search.unseen()):
        found = [hidden]
    if len(found) > most:
        found = [leader(found, footage)]
        search = _Search(footage, films, is_grid)
        for level, film in search.rest.items():
            for frame, cells in zip(footage.frames[level], film, strict=True):
                cells[(cells == found[0].sheet(frame, cells)) & (cells >= 0)] = UNKNOWN
    study(found, footage, Parted(films, search.grounds, search.rest))
    return found, search.rest


def _untangle(alike: list[Mover], footage: Footage) -> None:
    """Of pieces that look alike, tell which is which: each makes short steps, and keeps its way."""
    last: list[Place] = []
    ways: list[Place] = []

    def effort(places: tuple[Place | None, ...]) -> float:
        return sum(
            distance(at, to) ** 2 + distance(plus(at, way), to) if to else 1.5
            for at, way, to in zip(last, ways, places, strict=True)
        )

    for frame in range(len(footage.screens) if len(alike) > 1 else 0):
        places = tuple(mover.places[frame] for mover in alike)
        if not footage.follows[frame]:
            last, ways = [at or NOWHERE for at in places], [STILL] * len(alike)
        for number, to in enumerate(min(permutations(places), key=effort)):
            alike[number].places[frame] = to
            # One that is hidden by another is likely to have gone on.
            to = to or plus(
                last[number], ways[number] if alike[number].places[frame - 1] else STILL
            )
            ways[number], last[number] = minus(to, last[number]), to


def _unlikeness(one: Sprite, other: Sprite) -> int:
    if (one.width, one.height) != (other.width, other.height):
        return _LARGEST
    return int(((to_numpy(one) == CLEAR) != (to_numpy(other) == CLEAR)).sum())


def _simplest(mover: Mover, turns: int) -> Mover:
    """With one look, if it shows no other."""
    pairs = zip(mover.places, mover.shown, strict=True)
    used = {look for at, look in pairs if at not in (None, NOWHERE)}
    if len(used) > 1:
        return replace(mover, turns=turns)
    return replace(mover, looks=(mover.looks[max(used, default=0)],), shown=[0] * len(mover.shown))


def _are_pieces(movers: list[Mover], footage: Footage, is_grid: bool, rest: Films) -> bool:
    """Like cells that seldom move are better told as colours of the board, in any number."""
    moves = [len(list(mover.steps(footage))) for mover in movers]
    if not any(moves) or len(movers) > _MOST_ALIKE:
        return False
    lost = sum(mover.places.count(None) for mover in movers) / len(movers) / len(footage.screens)
    if lost > (0.9 if len(movers) == 1 and movers[0].is_one_cell else 0.5):
        return False
    causes = [footage.actions[frame] for mover in movers for frame, _ in mover.steps(footage)]
    places = {at for mover in movers for at in mover.places}
    # What only clicks move, between a few places, is rather the tip of something larger.
    if not is_grid and len(places) <= 24 and not set(causes) & set(ARROWS):
        return False
    has_like = any(movers[0].looks[0].at(0, 0) in film[0] for film in rest.values())
    is_crowd = is_grid and movers[0].is_one_cell and (len(movers) > 1 or has_like)
    return not is_crowd or sum(moves) >= 0.15 * len(footage.turns)
