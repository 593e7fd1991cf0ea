"""Local rules: which cells of a colour change, by what is around each."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._screens.components import to_numpy
from ..library.looking import Pixels
from ..library.mechanics import NOWHERE, Place
from ..seeing.scenes import Scene
from ..spelling import COLOURS, WAYS, colour, listing, numbers, spoken
from .sites import Changed
from .table import Effect, Table, Test, flag

_MOST_CELLS = 3000
_MOST_TESTS = 3
_FEWEST_CHANGES = 6
# What a cell that is told wrongly costs.
_ERROR = 4


def _quantities(scene: Scene, shades: list[int], are_clicks: bool) -> Iterator[tuple[Effect, bool]]:
    """Expressions of the cell `at`, each with whether it is a colour."""
    ways = {numbers(side): way for side, way in WAYS.items()}
    anchors = {"clicked": "the click"} if are_clicks else {}
    for mover in scene.movers[:1]:
        anchors[f"nw.{mover.name}"] = spoken(mover.name)
        if mover.headings:
            ways |= {mover.step: "ahead", f"minus(STILL, {mover.step})": "back"}
        for axis in ("x", "y", "longer"):
            ways[f'towards(at, nw.{mover.name}, "{axis}")'] = f"towards {spoken(mover.name)}"
    for by, way in ways.items():
        yield Effect(f"colour_at(w.board, plus(at, {by}))", f"the next cell {way}", 4), True
    yield Effect("colour_at(layout.board, at)", "what was first there", 3), True
    for number in shades:
        words = f"the number of {COLOURS[number]} cells around it"
        yield Effect(f"neighbours(w.board, at, {colour(number)})", words, 5), False
    for anchor, name in anchors.items():
        yield Effect(f"distance(at, {anchor})", f"its distance from {name}", 4), False
        yield Effect(f"reach(at, {anchor})", f"its reach from {name}", 4), False
        for axis, line in (("x", "column"), ("y", "row")):
            words = f"its {line} less that of {name}"
            yield Effect(f"at.{axis} - {anchor}.{axis}", words, 5), False


def _tests(
    table: Table, scene: Scene, cells: list[dict[str, Any]], shades: list[int]
) -> dict[Test, Pixels]:
    def values(source: str) -> Pixels:
        code = compile(source, "<draft>", "eval")
        return np.array([eval(code, table.program.names, cell) for cell in cells])

    found: dict[Test, Pixels] = {}
    are_clicks = all(cell["clicked"] != NOWHERE for cell in cells)
    for one, is_colour in _quantities(scene, shades, are_clicks):
        own = values(one.source)
        for value in np.unique(own if is_colour else own[np.abs(own) <= 6]).tolist():
            text, said = str(value), str(value)
            if is_colour:
                text, said = colour(value), COLOURS[value] if value >= 0 else "off the board"
            else:
                sources = f"{one.source} <= {value}", f"{one.source} > {value}"
                phrase = f"{one.words} is [at most|over] {value}"
                found[Test(*sources, phrase, one.cost)] = own <= value
            test = flag(f"{one.source} == {text}", f"{one.words} [is|is not] {said}", one.cost)
            found[test] = own == value
    flags = {
        f"is_beside(w.board, at, {colour(n)})": f"it [is|is not] beside {COLOURS[n]}"
        for n in shades
    }
    for mover in scene.movers[:1]:
        for side, way in WAYS.items():
            source = f"plus(at, {numbers(side)}) == nw.{mover.name}"
            flags[source] = f"{spoken(mover.name)} [is|is not] next {way} from it"
    found |= {flag(source, phrase, 3.5): values(source) for source, phrase in flags.items()}
    return found | {~test: ~holds for test, holds in found.items()}


def _conjunction(tests: dict[Test, Pixels], good: Pixels, bad: Pixels) -> list[Test]:
    """Tests that nearly only the good cells pass. Empty if no such are found."""
    names, holds = list(tests), np.array(list(tests.values()))
    costs, chosen = np.array([test.cost for test in names]), list[Test]()
    while bad.any() and good.any() and len(chosen) < _MOST_TESTS:
        hits, misses = holds[:, good].sum(axis=1), holds[:, bad].sum(axis=1)
        purity = np.log2(np.maximum(hits, 1) / np.maximum(hits + misses, 1))
        gains = hits * (purity - np.log2(good.sum() / (good | bad).sum()))
        if _ERROR * gains[best := int((_ERROR * gains - costs).argmax())] <= costs[best]:
            break
        chosen.append(names[best])
        good, bad = good & holds[best], bad & holds[best]
    return chosen if good.sum() >= max(_FEWEST_CHANGES, 5 * bad.sum()) else []


def local_sites(
    table: Table, scene: Scene, changed: Changed, pair: tuple[int, int], rows: list[int]
) -> Iterator[Effect]:
    """The cells that go from one colour to another, in these rows."""
    boards = {row: to_numpy(table.rows[row]["w"].board) for row in rows}
    total = sum(int((board == pair[0]).sum()) for board in boards.values())
    places = [
        (row, Place(x, y))
        for row in rows[:: total // _MOST_CELLS + 1]
        for y, x in np.argwhere(boards[row] == pair[0]).tolist()
    ]
    good = np.array([changed[row].get(at) == pair for row, at in places])
    if good.sum() < _FEWEST_CHANGES or good.all():
        return
    shades = np.unique(np.concatenate(list(boards.values()), axis=None)).tolist()
    tests = _tests(table, scene, [table.rows[row] | {"at": at} for row, at in places], shades)
    bad = ~good
    for _ in range(2):
        if not (chosen := _conjunction(tests, good, bad)):
            return
        condition = " and ".join(test.source for test in chosen)
        source = f"[at for at in cells_in(w.board, {colour(pair[0])}) if {condition}]"
        words = f"each cell where {listing(test.words for test in chosen)}"
        yield Effect(source, words, 2 + sum(test.cost for test in chosen))
        good = good & ~np.all([tests[test] for test in chosen], axis=0)
