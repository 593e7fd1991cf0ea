"""What may be done to a board: some cells are given colours, or it changes as a whole."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, permutations

import numpy as np

from ..._screens.components import to_numpy
from ..._screens.pictures import Screen
from ..library.looking import Pixels
from ..library.mechanics import OUTSIDE, SIDES, Place
from ..program import bracketed
from ..seeing.areas import boxes_over, commonest
from ..seeing.scenes import Scene
from ..spelling import COLOURS, changes, colour, colours, listing, numbers, spoken
from .neighbourhoods import local_sites
from .pictures import Pictures
from .questions import lamp_colours
from .sites import Changed, delayed_places, places_of, shapes_of
from .table import Edit, Effect, Table, flag

_MOST_PAIRS = 10
_MOST_SOURCES = 5
_MANY_CELLS = 5
_FLIPS = {
    "mirror()": "from left to right",
    "mirror().rotate(2)": "upside down",
    "rotate(1)": "clockwise",
    "rotate(2)": "half way round",
    "rotate(3)": "anticlockwise",
}
_LARGEST_FOR_RULES = 32 * 32


@dataclass(frozen=True, eq=False)
class Option:
    """An edit, with what it would do if nothing held it back."""

    edit: Edit
    # Numbers of the changes that it gets right, and of those to which it gives another colour.
    right: Pixels
    astray: Pixels
    # By row: whether it changes a cell that stays.
    is_wrong: Pixels


def repainting(site: Effect, table: dict[int, int]) -> Edit:
    turns = listing(f"from {COLOURS[old]} to {COLOURS[new]}" for old, new in table.items())
    source = f"repaint(board, w.board, {site.source}, {changes(table)})"
    effect = Effect(source, f"turns {site.words} {turns}", site.cost + 1.7 + 0.3 * len(table))
    return Edit(effect, site, table)


def _flows(old: int, new: int) -> Iterator[Effect]:
    for by, way in (("arrow(action)", "the way of the key"), ("Place(0, 1)", "down")):
        for most, far in ((1, "one step"), (64, "all the way")):
            source = f"flow(board, w.board, {colour(old)}, {colour(new)}, {by}, {most})"
            yield Effect(source, f"moves the {COLOURS[old]} cells {way}, by {far}", 5.5)


class Changes:
    """Every cell of every row, by one number. Boards of all levels are padded to one size."""

    def __init__(self, table: Table, scene: Scene) -> None:
        self.table, self.scene = table, scene
        old, new, self.known = table.seen("board")
        self.height, self.width = max(b.height for b in old), max(b.width for b in old)
        self.size = self.height * self.width
        self.old = self._flat(old)
        self.new = self._flat(
            [b if ok else a for a, b, ok in zip(old, new, self.known, strict=True)]
        )
        self.first = self._flat(table.values("layout.board"))
        self.is_hidden = np.zeros(len(self.old), bool)
        for mover in (one for one in scene.movers if one.is_one_cell):
            for world in ("w", "nw"):
                cells = self._cells(f"[{world}.{mover.name}]")
                self.is_hidden[cells[~np.isin(self.old[cells], list(mover.covers))]] = True
        self._forget_late_changes()
        self.cells = np.flatnonzero(self.old != self.new)
        self.rows = self.cells // self.size
        self.changed: Changed = {}
        pairs = zip(self.old[self.cells].tolist(), self.new[self.cells].tolist(), strict=True)
        for cell, pair in zip(self.cells.tolist(), pairs, strict=True):
            row, rest = divmod(cell, self.size)
            self.changed.setdefault(row, {})[Place(rest % self.width, rest // self.width)] = pair
        self.pairs = Counter(pair for own in self.changed.values() for pair in set(own.values()))
        shape = -1, self.height, self.width
        covers = [number for mover in scene.movers for number in mover.covers]
        is_guess = self.is_hidden & ~np.isin(self.new, covers)
        seen = np.where(is_guess | ~self.known.repeat(self.size), OUTSIDE, self.new)
        self.pictures = Pictures(table, self.old.reshape(shape), seen.reshape(shape))
        lids = Counter(lid for lid, _ in self.pairs.elements()).most_common(3)
        self.hidden = {lid: one for lid, _ in lids if (one := self.pictures.under(lid))}
        for row, board in zip(table.rows, old, strict=True):
            row["board"] = board

    def _forget_late_changes(self) -> None:
        """A change that is common elsewhere may have happened at any time under a piece."""
        cells = np.flatnonzero(self.old != self.new)
        codes, is_hidden = self.old[cells].astype(int) * 16 + self.new[cells], self.is_hidden[cells]
        under, elsewhere = (np.bincount(codes[c], minlength=256) for c in (is_hidden, ~is_hidden))
        late = cells[is_hidden & (elsewhere > 8 * under)[codes]]
        self.new[late] = self.old[late]

    def _flat(self, boards: list[Screen]) -> Pixels:
        found = np.full((len(boards), self.height, self.width), OUTSIDE, np.int8)
        for sheet, board in zip(found, boards, strict=True):
            sheet[: board.height, : board.width] = to_numpy(board)
        return found.ravel()

    def _cells(self, source: str) -> Pixels:
        lists = self.table.values(source)
        rows = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        xs, ys = np.fromiter(chain.from_iterable(chain.from_iterable(lists)), int).reshape(-1, 2).T
        is_in = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height) & self.known[rows]
        cells = (rows * self.size + ys * self.width + xs)[is_in]
        return np.asarray(cells[self.old[cells] != OUTSIDE])

    def _option(self, edit: Edit, cells: Pixels, given: Pixels, is_wide: bool) -> Iterator[Option]:
        """`is_wide` excuses what it does under a piece: the piece is not its cause."""
        is_given = (given != OUTSIDE) & (given != self.old[cells])
        cells, given = cells[is_given], given[is_given]
        is_right, stays = given == self.new[cells], self.old[cells] == self.new[cells]
        # An odd edit needs more than an example or two, which many would fit.
        least = 3 if edit.site and 4 <= edit.site.cost and "PATCH" not in edit.site.source else 1
        if len(np.unique(cells[is_right] // self.size)) >= least:
            is_wrong = np.zeros(len(self.known), bool)
            is_wrong[cells[stays & ~(is_wide & self.is_hidden[cells])] // self.size] = True
            right, astray = (
                self.cells.searchsorted(cells[c]) for c in (is_right, ~is_right & ~stays)
            )
            yield Option(edit, np.unique(right), astray, is_wrong)

    def _run(self, effect: Effect, site: Effect | None = None) -> Iterator[Option]:
        """An edit that is known only by what it does to each board."""
        given = self._flat(self.table.values(effect.source))
        cells = np.flatnonzero((given != self.old) & self.known.repeat(self.size))
        return self._option(Edit(effect, site), cells, given[cells], is_wide=not site)

    def _colourings(
        self, site: Effect, cells: Pixels, sources: dict[Effect, Pixels]
    ) -> Iterator[Option]:
        old, new = self.old[cells], self.new[cells]
        if (old == new).all():
            return
        is_wide = site.source.startswith(("PATCH", "[at for", "cells_in"))
        pairs = Counter(zip(old[old != new].tolist(), new[old != new].tolist(), strict=True))
        usual: dict[int, int] = {}
        for (before, after), _ in pairs.most_common():
            usual.setdefault(before, after)
        tables = [dict([pair]) for pair, _ in pairs.most_common(_MOST_PAIRS)] + [usual]
        tables += [{a: b for a, b in pairs if b == end} for end in {b for _, b in pairs}]
        tables += [{a: b, b: a} for a, b in pairs if a < b and (b, a) in pairs][:_MOST_SOURCES]
        firsts = self.first[cells][old != new].tolist()
        # What a cell was at first may decide which colours it goes through.
        for first in sorted(set(firsts))[:_MOST_SOURCES] if len(usual) < len(pairs) else ():
            own = (old != new) & (self.first[cells] == first)
            tables.append(dict(zip(old[own].tolist(), new[own].tolist(), strict=True)))
        for table in {tuple(sorted(one.items())): one for one in tables}.values():
            given = np.array([table.get(n, OUTSIDE) for n in range(16)])[old]
            yield from self._option(repainting(site, table), cells, given, is_wide)
        for lid in usual if len(pairs) > 1 else ():
            source = f"uncover(board, w.board, {site.source}, {colour(lid)}, layout.board)"
            words = f"turns {site.words} from {COLOURS[lid]} to what was first there"
            given = np.where(old == lid, self.first[cells], OUTSIDE)
            yield from self._option(
                Edit(Effect(source, words, site.cost + 2.1), site), cells, given, is_wide
            )
        for lid, picture in self.hidden.items() if site.cost <= 4 else ():
            if len({after for before, after in pairs if before == lid}) > 1:
                source = f"uncover(board, w.board, {site.source}, {colour(lid)}, {picture.source})"
                words = f"turns {site.words} from {COLOURS[lid]} to {picture.words}"
                yield from self._run(Effect(source, words, site.cost + picture.cost), site)
        for one, shades in sources.items() if len({b for _, b in pairs}) > 1 else ():
            source = f"paint(board, {site.source}, {one.source})"
            effect = Effect(source, f"gives {site.words} {one.words}", site.cost + one.cost + 1)
            yield from self._option(Edit(effect, site), cells, shades[cells // self.size], is_wide)

    def _moving(self, site: Effect, cells: Pixels) -> Iterator[Option]:
        """Only where the changes mostly keep the colours of these cells, in another order."""
        keys = cells // self.size * 16
        old, new = np.sort(keys + self.old[cells]), np.sort(keys + self.new[cells])
        rows = set((cells[self.old[cells] != self.new[cells]] // self.size).tolist())
        if 2 * len(rows & set((old[old != new] // 16).tolist())) >= len(rows):
            return
        is_pair = site.source.startswith("[")
        for by in (1,) if is_pair else (1, -1, 2, -2):
            words = (
                f"swaps {site.words}" if is_pair else f"moves the colours in {site.words} by {by}"
            )
            source = f"cycle(board, w.board, {site.source}, {by})"
            yield from self._run(Effect(source, words, site.cost + 1 + abs(by)))

    def _carrying(self, places: dict[Effect, Pixels], floor: int) -> Iterator[Option]:
        """A colour that leaves one of these cells as it comes to another."""
        for (at, old), (to, new) in permutations(places.items(), 2):
            left, come = (own[self.old[own] != self.new[own]] for own in (old, new))
            codes = left // self.size * 16 + self.old[left], come // self.size * 16 + self.new[come]
            seen = sorted(set((np.intersect1d(*codes) % 16).tolist()) - {floor})
            for loads in dict.fromkeys([*zip(seen), tuple(seen)] if seen else []):
                ground = f"without(layout.board, {colours(loads)}, {colour(floor)})"
                source = (
                    f"carry(board, w.board, {at.source}, {to.source}, {colours(loads)}, {ground})"
                )
                things = listing((COLOURS[n] for n in loads), "or")
                words = f"takes {things} from {at.words} to {to.words}"
                yield from self._run(Effect(source, words, at.cost + to.cost + 1.5), at)

    def _wholes(self) -> Iterator[Effect]:
        for (old, new), _ in self.pairs.most_common(_MOST_PAIRS // 2):
            one, other, before, after = colour(old), colour(new), COLOURS[old], COLOURS[new]
            source = f"repaint_all(board, w.board, {one}, {other})"
            yield Effect(source, f"turns every {before} cell {after}", 4)
            source = f"restore(board, layout.board, {other})"
            yield Effect(source, f"puts back the {after} cells of the start", 4)
            source = f"spread(board, w.board, {other}, {one})"
            yield Effect(source, f"lets {after} spread over {before}", 5)
            for side in SIDES if (new, old) in self.pairs else ():
                source = f"drift(board, w.board, {one}, {other}, {numbers(side)})"
                words = f"moves each {before} cell by ({side.x}, {side.y}), over {after}"
                yield Effect(source, words, 5)
        for (old, new), _ in self.pairs.most_common(2):
            if (new, old) in self.pairs and self._share(old) < self._share(new):
                yield from _flows(old, new)
        yield Effect("layout.board", "puts the board back as it began", 4.5)
        if max(map(len, self.changed.values())) > _MANY_CELLS:
            for turn, words in _FLIPS.items():
                source = f"board.stamp(w.board.{turn}.sprite(), 0, 0)"
                yield Effect(source, f"turns the whole board {words}", 6)
        yield from self._turnings()

    def _share(self, number: int) -> int:
        return int(np.count_nonzero(self.first == number))

    def _turnings(self) -> Iterator[Effect]:
        """Squares of which nothing but a click on them changes a cell."""
        footage, tiles = self.table.footage, {}
        levels = self.table.levels[self.rows]
        for level in np.unique(levels).tolist():
            mask = np.zeros(self.size, bool)
            mask[self.cells[levels == level] % self.size] = True
            boxes = boxes_over(mask.reshape(self.height, self.width))
            tiles[level] = [box for box in boxes if 1 < box.width == box.height < self.width]
        if not footage.has_clicks or not any(tiles.values()):
            return
        texts = {n: bracketed("(", map(numbers, own), ")", 16) for n, own in tiles.items() if own}
        boxes_text = self.table.constant("TILES", texts)
        for turns, way in ((1, "clockwise"), (3, "anticlockwise"), (2, "half way round")):
            source = f"turn_tile(board, w.board, {boxes_text}, clicked, {turns})"
            yield Effect(source, f"turns the clicked tile {way}", 8)

    def options(self) -> Iterator[Option]:
        table, scene = self.table, self.scene
        floor, *others = np.argsort(
            -np.bincount(self.first[self.first >= 0]), kind="stable"
        ).tolist()
        places = {
            one: self._cells(f"[{one.source}]")
            for one in places_of(table, scene, self.changed, floor)
        }
        hits = {one: int((self.old[own] != self.new[own]).sum()) for one, own in places.items()}
        busiest = sorted(filter(hits.get, hits), key=lambda one: -hits[one] / (4 + one.cost))
        shades = [
            Effect(f"colour_at(w.board, {one.source})", f"the colour of {one.words}", one.cost)
            for one in busiest[:_MOST_SOURCES]
        ]
        sources = {
            one: np.array(table.values(one.source)) for one in (*shades, *lamp_colours(scene))
        }
        for one in busiest:
            site = Effect(f"[{one.source}]", one.words, one.cost)
            yield from self._colourings(site, places[one], sources)
        yield from self._carrying({one: places[one] for one in busiest[:4]}, floor)
        shapes = list(shapes_of(table, scene, self.changed, others))
        shapes += [
            Effect(f"[{a.source}, {b.source}]", f"{a.words} and {b.words}", a.cost + b.cost)
            for a, b in combinations(busiest[:3], 2)
        ]
        for site in shapes:
            cells = self._cells(site.source)
            if (is_changed := self.old[cells] != self.new[cells]).any():
                yield from self._colourings(site, cells, sources)
                yield from self._moving(site, cells)
                self._ask_if_plain(site, int(np.bincount(self.old[cells[is_changed]]).argmax()))
        for effect in self._wholes():
            yield from self._run(effect)

    def _ask_if_plain(self, site: Effect, old: int) -> None:
        """A shape may be put only where there is room for all of it."""
        if "AROUND" in site.source or site.source.startswith("[clicked, w."):
            source = f"all_are(w.board, {site.source}, {colour(old)})"
            self.table.add(flag(source, f"[all|not all] of {site.words} are {COLOURS[old]}", 3))

    def local_options(self, is_left: Pixels) -> Iterator[Option]:
        """Dearer to find. Local rules are for the changes that are most often left unexplained."""
        for one in delayed_places(self.table):
            site = Effect(f"[{one.source}]", one.words, one.cost)
            yield from self._colourings(site, self._cells(site.source), {})
        wholes = list(self.pictures.cycles())
        for mover in self.scene.movers[:1]:
            dark = commonest(self.first)
            wholes += self.pictures.sights(f"nw.{mover.name}", spoken(mover.name), dark)
        for effect in wholes:
            yield from self._run(effect)
        cells = self.cells[is_left & (self.size <= _LARGEST_FOR_RULES)]
        pairs = Counter(zip(self.old[cells].tolist(), self.new[cells].tolist(), strict=True))
        for pair, _ in pairs.most_common(3):
            is_own = (self.old[cells] == pair[0]) & (self.new[cells] == pair[1])
            rows = np.unique(cells[is_own] // self.size).tolist()
            for site in local_sites(self.table, self.scene, self.changed, pair, rows):
                own = self._cells(site.source)
                edit = repainting(site, dict([pair]))
                yield from self._option(edit, own, np.full(len(own), pair[1]), is_wide=True)
