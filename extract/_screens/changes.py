"""How two screens differ, told as objects: "a 5×5 of colour 9 at (14, 20) moved 5 right".

This is a reading aid, and nothing rests on it. Areas of one colour are first matched by shape, as
moves. What those leave unexplained is told by what became of the area around it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Final, Literal, NamedTuple

from .components import Component, components
from .pictures import Screen

Pixel = tuple[int, int]
Kind = Literal["moved", "turned", "appeared", "vanished", "recoloured", "grew", "shrank", "changed"]

# Beyond so many pairs of look-alikes, which went where is guesswork.
_MOST_PAIRS: Final = 2_500
_MOVES: Final = ("moved", "turned")
_REACH_OF_A_PIXEL: Final = 8
_AROUND: Final = tuple(product((-1, 0, 1), repeat=2))


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, pixels: Iterable[Pixel]) -> "Box":
        xs, ys = zip(*pixels, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def holds(self, other: "Box") -> bool:
        is_across = 0 <= other.x - self.x <= self.width - other.width
        return is_across and 0 <= other.y - self.y <= self.height - other.height


@dataclass(frozen=True)
class Change:
    """What became of one object. `str` tells it."""

    kind: Kind
    before: Box
    after: Box
    # The colours before and after. For what appeared or vanished, one side is the ground.
    old: tuple[int, ...]
    new: tuple[int, ...]

    def __str__(self) -> str:
        x, y, width, height = self.before
        size = "a pixel" if width == height == 1 else f"{_article(width)} {width}×{height}"
        colours = _colours(self.new if self.kind == "appeared" else self.old)
        subject = f"{size} of {colours} at ({x}, {y})"
        match self.kind:
            case "moved" | "turned":
                way = _way(self.after.x - x, self.after.y - y)
                turn = "turned" if self.kind == "turned" else ""
                return f"{subject} {' and '.join(filter(None, (turn, way and f'moved {way}')))}"
            case "grew" | "shrank":
                corner = f" at {self.after[:2]}" if self.after[:2] != (x, y) else ""
                return f"{subject} {self.kind} to {self.after.width}×{self.after.height}{corner}"
            case "recoloured":
                return f"{subject} became {_colours(self.new)}"
            case "changed" if self.old == self.new:
                return f"{subject} changed its shape"
            case "changed":
                where = f"{'' if width == height == 1 else 'pixels in '}{size} at ({x}, {y})"
                return f"{where} went from {colours} to {_colours(self.new)}"
        return f"{subject} {self.kind}"


def _article(number: int) -> str:
    return "an" if str(number).startswith("8") or number in (11, 18) else "a"


def _colours(colours: tuple[int, ...]) -> str:
    *first, last = colours
    return f"colours {', '.join(map(str, first))} and {last}" if first else f"colour {last}"


def _way(dx: int, dy: int) -> str:
    parts = ((dx, "right", "left"), (dy, "down", "up"))
    return " and ".join(f"{abs(by)} {on if by > 0 else back}" for by, on, back in parts if by)


def changed_pixels(before: Screen, after: Screen) -> list[Pixel]:
    """In reading order. The screens have one size."""
    return [
        (x, y)
        for y, (one, other) in enumerate(zip(before._rows(), after._rows(), strict=True))
        if one != other
        for x in range(before.width)
        if one[x] != other[x]
    ]


def changes(before: Screen, after: Screen) -> list[Change]:
    """Moves first, and larger objects first. Each differing pixel is in a box of one of them."""
    if not (pixels := changed_pixels(before, after)):
        return []
    found = _turned_as_wholes(list(_Comparison(before, after, pixels).changes()))
    return sorted(found, key=lambda c: (c.kind not in _MOVES, -c.before.width * c.before.height))


def _turned_as_wholes(found: list[Change]) -> list[Change]:
    """What stays inside an object that turns, as an eye does, is a part of it."""
    turned = (one for one in found if one.kind == "turned")
    for whole in sorted(turned, key=lambda one: -one.before.width * one.before.height):
        moved = (one for one in found if one.kind in _MOVES)
        parts = [p for p in moved if whole.before.holds(p.before) and whole.after.holds(p.after)]
        if whole in parts:
            colours = tuple(sorted({colour for part in parts for colour in part.old}))
            found = [one for one in found if one not in parts]
            found.append(replace(whole, old=colours, new=colours))
    return found


def told(before: Screen, after: Screen, most: int = 8) -> list[str]:
    """The changes as sentences, and a count of those beyond `most`."""
    if (before.width, before.height) != (after.width, after.height):
        return [
            f"the size went from {before.width}×{before.height} to {after.width}×{after.height}"
        ]
    found = list(map(str, changes(before, after)))
    if len(found) <= most + 1:
        return found
    return [*found[:most], f"and {len(found) - most:,} more changes"]


def clusters(pixels: Collection[Pixel]) -> list[set[Pixel]]:
    """The groups of pixels that touch, if only at a corner."""
    left, found = set(pixels), []
    for first in sorted(pixels):
        if first in left:
            left.remove(first)
            group = [first]
            for x, y in group:
                near = left.intersection((x + dx, y + dy) for dx, dy in _AROUND)
                left -= near
                group += near
            found.append(set(group))
    return found


def _shape(pixels: Collection[Pixel]) -> frozenset[Pixel]:
    left, top, _, _ = Box.around(pixels)
    return frozenset((x - left, y - top) for x, y in pixels)


def _turned_shapes(pixels: Collection[Pixel]) -> frozenset[frozenset[Pixel]]:
    turns = [_shape(pixels)]
    for _ in range(3):
        turns.append(_shape([(-y, x) for x, y in turns[-1]]))
    return frozenset(turns) - {turns[0]}


class _Move(NamedTuple):
    colour: int
    old: frozenset[Pixel]
    new: frozenset[Pixel]

    @property
    def shift(self) -> Pixel:
        (x, y), (to_x, to_y) = min(self.old), min(self.new)
        return to_x - x, to_y - y

    @property
    def is_far_for_its_size(self) -> bool:
        return sum(map(abs, self.shift)) > _REACH_OF_A_PIXEL * len(self.old)


class _Comparison:
    def __init__(self, before: Screen, after: Screen, pixels: list[Pixel]) -> None:
        self._screens = before, after
        self._unexplained = set(pixels)
        # The commoner of two colours is taken for the ground.
        self._area = Counter(before._cells + after._cells)
        self._was = {pixel: one for one in components(before) for pixel in one.pixels}
        self._is = {pixel: one for one in components(after) for pixel in one.pixels}

    def changes(self) -> Iterator[Change]:
        moves = self._matched(self._whole(self._was), self._whole(self._is))
        yield from self._moved(moves)
        yield from self._turned()
        # An object that touches another of its colour is no area of its own.
        moves = self._matched(self._parts(self._was), self._parts(self._is))
        # But a speck that goes here has nothing to do with a bar that grows far away.
        yield from self._moved([one for one in moves if not one.is_far_for_its_size])
        yield from self._rest()

    def _touched(self, areas: dict[Pixel, Component]) -> list[Component]:
        return list({id(areas[p]): areas[p] for p in sorted(self._unexplained)}.values())

    def _whole(self, areas: dict[Pixel, Component]) -> list[tuple[int, frozenset[Pixel]]]:
        return [(one.colour, one.pixels) for one in self._touched(areas)]

    def _parts(self, areas: dict[Pixel, Component]) -> list[tuple[int, frozenset[Pixel]]]:
        parts = ((one, one.pixels & self._unexplained) for one in self._touched(areas))
        return [(one.colour, frozenset(part)) for one, all_ in parts for part in clusters(all_)]

    def _matched(
        self, old: list[tuple[int, frozenset[Pixel]]], new: list[tuple[int, frozenset[Pixel]]]
    ) -> list[_Move]:
        """Pairs of one colour and shape. A shift that many pixels share goes first."""
        alike = defaultdict[object, tuple[list[frozenset[Pixel]], ...]](lambda: ([], []))
        pairs: list[_Move] = []
        for side, areas in enumerate((old, new)):
            for colour, pixels in areas:
                alike[colour, _shape(pixels)][side].append(pixels)
        for olds, news in alike.values():
            if len(olds) * len(news) <= _MOST_PAIRS:
                pairs += (_Move(self._was[min(a)].colour, a, b) for a in olds for b in news)
        pairs = [pair for pair in pairs if self._shows(pair) and not self._is_ground(pair)]
        votes = Counter[Pixel]()
        for pair in pairs:
            votes[pair.shift] += len(pair.old)
        pairs.sort(key=lambda pair: (-votes[pair.shift], sum(map(abs, pair.shift))))
        left, reached, found = set[object](), set[object](), []
        for pair in pairs:
            if pair.old not in left and pair.new not in reached:
                left.add(pair.old)
                reached.add(pair.new)
                found.append(pair)
        return found

    def _shows(self, move: _Move) -> bool:
        """Areas that split or merge can match by chance, while most of their pixels stay."""
        return all(
            2 * len(side & self._unexplained) > len(side)
            for side in (move.old - move.new, move.new - move.old)
        )

    def _is_ground(self, move: _Move) -> bool:
        """An object that steps onto a tile seems to swap places with it."""
        covering = {self._is[pixel].colour for pixel in move.old - move.new}
        uncovered = {self._was[pixel].colour for pixel in move.new - move.old}
        is_rarer = all(self._area[colour] < self._area[move.colour] for colour in covering)
        return covering == uncovered and is_rarer

    def _moved(self, moves: list[_Move]) -> Iterator[Change]:
        """Areas that touch and move alike are one object."""
        by_shift = defaultdict[Pixel, set[Pixel]](set)
        for move in moves:
            by_shift[move.shift] |= move.old
            self._explain(move.old, move.new)
        for (dx, dy), pixels in by_shift.items():
            for part in clusters(pixels):
                box, colours = Box.around(part), self._colours(part)[0]
                moved = box._replace(x=box.x + dx, y=box.y + dy)
                yield Change("moved", box, moved, colours, colours)

    def _explain(self, old: frozenset[Pixel], new: frozenset[Pixel]) -> None:
        """Where an object was, only the ground goes without saying."""
        colour = self._was[min(old)].colour
        self._unexplained -= new
        for pixel in old:
            shown = self._is[pixel]
            if self._area[shown.colour] > self._area[colour] or not shown.pixels <= old:
                self._unexplained.discard(pixel)

    def _turned(self) -> Iterator[Change]:
        arrived = defaultdict[object, list[Component]](list)
        for one in self._touched(self._is):
            arrived[one.colour, len(one.pixels)].append(one)
        for one in self._touched(self._was):
            for other in (alike := arrived[one.colour, len(one.pixels)])[:8]:
                move = _Move(one.colour, one.pixels, other.pixels)
                is_turned = _shape(other.pixels) in _turned_shapes(one.pixels)
                if is_turned and self._shows(move) and not self._is_ground(move):
                    alike.remove(other)
                    self._explain(one.pixels, other.pixels)
                    boxes = Box.around(one.pixels), Box.around(other.pixels)
                    yield Change("turned", *boxes, (one.colour,), (one.colour,))
                    break

    def _rest(self) -> Iterator[Change]:
        found: dict[Change, None] = {}
        ground = (self._area.most_common(1)[0][0],)
        for part in clusters(self._unexplained):
            box, (old, new) = Box.around(part), self._colours(part)
            was, is_ = (
                list({id(areas[p]): areas[p] for p in part}.values())
                for areas in (self._was, self._is)
            )
            is_gone, is_new = (all(a.pixels <= part for a in areas) for areas in (was, is_))
            if is_gone and is_new:
                change = Change("recoloured", box, box, old, new)
            # A pocket of the ground is no object, so it neither vanishes nor appears.
            elif (is_gone and old != ground) or (is_new and new != ground):
                change = Change("vanished" if is_gone else "appeared", box, box, old, new)
            else:
                change = self._resized(part, was, is_) or Change("changed", box, box, old, new)
            # An area may have grown at both ends.
            found[change] = None
        return iter(found)

    def _resized(
        self, part: set[Pixel], was: list[Component], is_: list[Component]
    ) -> Change | None:
        """The smaller of the two areas is the object, as of a bar and the ground behind it."""
        if len(was) != 1 or len(is_) != 1:
            return None
        has_shrunk = len(was[0].pixels) <= len(is_[0].pixels)
        area = was[0] if has_shrunk else is_[0]
        if not (kept := area.pixels - self._unexplained):
            return None
        whole, rest = Box.around(area.pixels), Box.around(kept)
        if Box.around(kept | part) == rest:
            return None
        colour = (area.colour,)
        if has_shrunk:
            return Change("shrank", whole, rest, colour, colour)
        return Change("grew", rest, whole, colour, colour)

    def _colours(self, pixels: Collection[Pixel]) -> list[tuple[int, ...]]:
        return [tuple(sorted({one.at(x, y) for x, y in pixels})) for one in self._screens]
