"""Flashes: marks that only some moves leave, at the click or at the player."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..._screens.pictures import Sprite
from ..footage import Footage
from ..library.looking import UNKNOWN, Pixels
from ..library.mechanics import CLEAR, Grid, Place, centre_of
from .bars import SEE_THROUGH
from .marks import Aim
from .movers import Mover

_REACH = 18
_OLDEST = 24
_FEWEST = 4
_MOST_FLASHES = 3


@dataclass(frozen=True, eq=False)
class Flash:
    # One for each age.
    looks: tuple[Sprite, ...]
    # The expression for the pixel at which a move puts it.
    anchor: str
    # By frame. It is gone at the age that has no look. None where in doubt.
    ages: list[int | None]
    # Whether its last look stays until something takes it away, as a selection does.
    lasts: bool


def _anchors(
    footage: Footage, grids: dict[int, Grid], movers: list[Mover]
) -> Iterator[tuple[str, list[Place | None]]]:
    own = [grids[level] for level in footage.levels.tolist()]
    for is_centred in (True, False):
        aim = Aim(is_centred)
        yield aim.source, list(map(aim.place, own, footage.actions))
    for mover in movers[:1]:
        pairs = zip(own, mover.places, footage.follows, strict=True)
        places = [centre_of(grid, at) if at and follows else None for grid, at, follows in pairs]
        yield f"centre_of(layout.grid, nw.{mover.name})", places


class _Film:
    """What lies over the cells, seen from the place that each frame gives."""

    def __init__(self, footage: Footage, padded: Pixels, places: list[Place | None]) -> None:
        self.follows, self.padded, (width, height) = footage.follows, padded, footage.size
        self.places = {
            n: at for n, at in enumerate(places) if at and 0 <= at.x < width and 0 <= at.y < height
        }

    def patch(self, frame: int, begun: int) -> Pixels:
        x, y = self.places[begun]
        return self.padded[frame, y : y + 2 * _REACH + 1, x : x + 2 * _REACH + 1]

    def shows(self, look: Pixels, frame: int, begun: int) -> bool | None:
        part, own = self.patch(frame, begun)[look != CLEAR], look[look != CLEAR]
        return bool((part == own)[part >= 0].all()) if (part >= 0).any() else None

    def first_look(self) -> Pixels | None:
        """The pixels that appear together with the one that appears most often."""
        if len(frames := list(self.places)) < _FEWEST:
            return None
        now, was = (np.array([self.patch(n - back, n) for n in frames]) for back in (0, 1))
        is_fresh = (now != was) & (now >= 0) & (now != SEE_THROUGH) & (was >= 0)
        numbers, ys, xs = np.nonzero(is_fresh)
        codes = (ys * now.shape[2] + xs) * 16 + now[is_fresh]
        for code in np.argsort(-np.bincount(codes, minlength=1), kind="stable")[:20]:
            own = numbers[codes == code]
            places = np.unique([self.places[frames[n]] for n in own], axis=0).reshape(-1, 2)
            if len(places) >= _FEWEST and np.ptp(places, axis=0).min() > 3:
                look = _common(now[own])
                look[
                    2 * is_fresh[own].sum(axis=0) < ((now[own] >= 0) & (was[own] >= 0)).sum(axis=0)
                ] = CLEAR
                look[is_fresh[own].sum(axis=0) < 2] = CLEAR
                if (look != CLEAR).sum() > 1:
                    return look
        return None

    def beginnings(self, look: Pixels) -> list[int]:
        return [n for n in self.places if self.shows(look, n, n) and not self.shows(look, n - 1, n)]

    def looks(self, first: Pixels, ends: set[int]) -> list[Pixels]:
        """By age. It is followed until a frame of `ends`."""
        found, open_ = [first], self.beginnings(first)
        for age in range(1, _OLDEST):
            open_ = [n for n in open_ if n + age < len(self.follows) and self.follows[n + age]]
            open_ = [n for n in open_ if n + age not in ends]
            if not open_:
                break
            patches = np.array([self.patch(n + age, n) for n in open_])
            look = _common(patches)
            before = np.array([self.patch(n - 1, n) for n in open_])
            is_sure = ((patches == look) & (before != look)).sum(axis=0) >= 3
            look[~is_sure & (look != found[-1])] = CLEAR
            if (look == CLEAR).all():
                break
            found.append(look)
        return found

    def is_lasting(self, look: Pixels, told: int) -> bool:
        """Whether only a click takes this look away, or it often outlasts the ages `told`."""
        spans, expires = [], False
        for begun in self.beginnings(look):
            later = range(begun + 1, len(self.follows))
            # At the same place it may have been put anew.
            ends = (
                n
                for n in later
                if not self.follows[n]
                or self.shows(look, n, begun) is False
                or self.places.get(n) == self.places[begun]
            )
            spans.append((end := next(ends, len(self.follows))) - begun)
            is_idle = end < len(self.follows) and self.follows[end] and end not in self.places
            expires |= bool(is_idle)
        if not expires and len(set(spans)) > 3 and 4 * len(self.places) < 3 * len(self.follows):
            return True
        return 4 * sum(span > told for span in spans) > len(spans) or max(spans) > 2 * told + 4

    def follow(self, looks: list[Pixels], lasts: bool) -> list[int | None]:
        """Its age in each frame. Its pixels are made UNKNOWN."""
        beginnings, ages, covered = set(self.beginnings(looks[0])), list[int | None](), []
        begun, is_sure = None, True
        for frame in range(len(self.follows)):
            if frame in beginnings or not self.follows[frame]:
                begun, is_sure = frame if frame in beginnings else None, True
            elif frame in self.places and self.shows(looks[0], frame, frame) is not False:
                # It may have been put where it was already, or where it cannot be seen.
                begun = frame if self.shows(looks[0], frame, frame) else begun
                is_sure = False
            age = len(looks) if begun is None else frame - begun
            age = min(age, len(looks) - 1) if lasts and begun is not None else age
            if (
                begun is not None
                and age < len(looks)
                and self.shows(looks[age], frame, begun) is not False
            ):
                covered.append((self.patch(frame, begun), looks[age] != CLEAR))
            else:
                begun, age = None, len(looks)
            ages.append(age if is_sure else None)
            is_sure |= begun is None
        for patch, mask in covered:
            patch[mask] = UNKNOWN
        return ages


def _common(patches: Pixels) -> Pixels:
    """The colour that nearly all of these have, wherever they are known."""
    votes = (patches[..., None] == np.arange(16)).sum(axis=0)
    is_common = votes.max(axis=2) >= np.maximum(1, 0.85 * (patches >= 0).sum(axis=0))
    return np.where(is_common, votes.argmax(axis=2), CLEAR)


def _sprite(look: Pixels) -> Sprite:
    cut = _REACH - np.abs(np.argwhere(look != CLEAR) - _REACH).max()
    return Sprite.from_rows(look[cut : len(look) - cut, cut : len(look) - cut])


def find_flashes(
    footage: Footage, grids: dict[int, Grid], movers: list[Mover], over: Pixels
) -> tuple[list[Flash], Pixels]:
    """Also `over`, with their pixels made UNKNOWN."""
    margin = ((0, 0), (_REACH, _REACH), (_REACH, _REACH))
    padded, found = np.pad(over, margin, constant_values=UNKNOWN), list[Flash]()
    films = {
        anchor: _Film(footage, padded, places)
        for anchor, places in _anchors(footage, grids, movers)
    }
    while len(found) < _MOST_FLASHES:
        firsts = [
            (len(film.beginnings(look)) * int((look != CLEAR).sum()), anchor, look)
            for anchor, film in films.items()
            if (look := film.first_look()) is not None
        ]
        size, anchor, first = max(firsts, key=lambda one: one[0], default=(0, "", padded))
        if size < 3 * _FEWEST:
            break
        film = films[anchor]
        # A click may take the mark of the one before away.
        ends = set(film.places if "action" in anchor else film.beginnings(first))
        looks = film.looks(first, ends)
        is_steady = all((look == first).all() for look in looks[: len(looks) // 2 + 1])
        if lasts := is_steady and film.is_lasting(first, len(looks)):
            looks = [first, first]
        found.append(Flash(tuple(map(_sprite, looks)), anchor, film.follow(looks, lasts), lasts))
    return found, padded[:, _REACH:-_REACH, _REACH:-_REACH]
