"""Where a board may change: a place that is derived from a click or a piece, or a shape there."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..library.mechanics import NOWHERE, SIDES, Place, colour_at, count, minus
from ..program import bracketed
from ..seeing.movers import Mover
from ..seeing.scenes import Scene
from ..spelling import COLOURS, WAYS, colour, numbers, spoken
from .questions import landmarks, own
from .table import Effect, Table

_MOST_PATCHES = 8
_LARGEST_PATCH = 64
LONGEST_DELAY = 12

# By row: the cells that change, with their old and new colours.
Changed = dict[int, dict[Place, tuple[int, int]]]


def _of_click(table: Table, scene: Scene, floor: int) -> Iterator[Effect]:
    yield Effect("clicked", "the clicked cell", 1)
    yield Effect("w.last_click", "the cell of the click before", 3)
    if table.has("last_hit"):
        yield Effect("w.last_hit", "the cell of the last click that did something", 3.1)
        words = "the cell halfway to the last click that did something"
        yield Effect("halfway(clicked, w.last_hit)", words, 3.9)
    if table.has("last_pick"):
        yield Effect("w.last_pick", "the cell of the last thing that was clicked", 3.2)
    for name in scene.flashes:
        source = f"cell_of(layout.grid, w.{name})"
        if table.has(name):
            yield Effect(source, f"the cell of {spoken(name)}", 2)
    for axes in ("x", "y", "xy"):
        words = f"the mirror image along {' and '.join(axes)} of the clicked cell"
        yield Effect(f'reflected(w.board, clicked, "{axes}")', words, 3.5)
    for side, way in WAYS.items():
        yield Effect(f"plus(clicked, {numbers(side)})", f"the next cell {way} from the click", 4.5)
        source = f"last_over(w.board, clicked, {numbers(side)}, {colour(floor)})"
        yield Effect(source, f"the last free cell {way} from the click", 4.5)
    source = f"last_over(w.board, Place(clicked.x, -1), Place(0, 1), {colour(floor)})"
    yield Effect(source, "the cell to which a thing would fall in the clicked column", 4.4)


def _of_mover(table: Table, mover: Mover, floor: int) -> Iterator[Effect]:
    name, at, was = spoken(mover.name), f"nw.{mover.name}", f"w.{mover.name}"
    yield Effect(at, f"the cell under {name}", 1)
    yield Effect(was, f"the cell where {name} was", 1.5)
    if not mover.headings:
        return
    target, by = own(mover, "target"), mover.step
    yield Effect(target, f"the cell ahead of {name}", 2)
    yield Effect(f"plus({target}, {by})", f"the second cell ahead of {name}", 2)
    yield Effect(f"plus({was}, {by}, -1)", f"the cell behind {name}", 3)
    source = f"last_over(w.board, {target}, {by}, {colour(floor)})"
    yield Effect(source, f"the last free cell beyond the one ahead of {name}", 3)
    source = f"plus(last_over(w.board, {target}, {by}, colour_at(w.board, {target})), {by})"
    yield Effect(source, f"the cell beyond the row of like cells ahead of {name}", 3)
    for side, way in WAYS.items():
        yield Effect(f"plus({at}, {numbers(side)})", f"the next cell {way} from {name}", 4.5)
    for axes in ("x", "y", "xy"):
        words = f"the mirror image along {' and '.join(axes)} of {name}'s cell"
        yield Effect(f'reflected(w.board, {at}, "{axes}")', words, 4.5)
    if mover.name == "player":
        yield Effect(f"plus({at}, nw.last_heading)", f"the cell that {name} faces", 3)
        last = f"last_over(w.board, {at}, nw.last_heading, {colour(floor)})"
        yield Effect(f"plus({last}, nw.last_heading)", f"the first thing that {name} faces", 3.5)
    for steps in range(2, 9) if table.has("path") and mover.name == "player" else ():
        yield Effect(f"back(nw.path, {steps})", f"the cell where {name} was {steps} steps ago", 5)


def delayed_places(table: Table) -> Iterator[Effect]:
    """Where something was done a few moves ago, which may now wear off."""
    for name, words in (("track", "where the player was"), ("clicks", "that was clicked")):
        for moves in range(1, LONGEST_DELAY + 1) if table.has(name) else ():
            yield Effect(f"back(nw.{name}, {moves})", f"the cell {words} {moves} moves ago", 6)
            last = f"the cell {words} {moves} moves ago, and not since"
            yield Effect(f"left_since(nw.{name}, {moves})", last, 6.1)


def places_of(table: Table, scene: Scene, changed: Changed, floor: int) -> Iterator[Effect]:
    """Single cells, each with the words for it."""
    if scene.footage.has_clicks:
        yield from _of_click(table, scene, floor)
    for mover in scene.movers:
        yield from _of_mover(table, mover, floor)
    olds = {old for cells in changed.values() for old, _ in cells.values()}
    for number in sorted(olds.intersection(landmarks(table))):
        yield Effect(f"find(w.board, {colour(number)}, NOWHERE)", f"the {COLOURS[number]} cell", 3)


def _pattern(table: Table, changed: Changed, anchor: str) -> list[Place]:
    """The offsets from a place at which cells often change."""
    places = table.values(anchor)
    rows = [row for row in changed if places[row] != NOWHERE]
    offsets = Counter(minus(cell, places[row]) for row in rows for cell in changed[row])
    if len({places[row] for row in rows}) < 4:
        return []
    most = max(offsets.values(), default=0)
    return sorted(by for by, times in offsets.items() if times >= max(2, 0.35 * most))


def _around(table: Table, changed: Changed, at: str, name: str) -> Iterator[Effect]:
    yield Effect(f"around({at}, SIDES)", f"the cells beside {name}", 3)
    yield Effect(f"around({at}, RING)", f"the eight cells around {name}", 3.5)
    yield Effect(f"row_of(w.board, {at})", f"the row of {name}", 4)
    yield Effect(f"column_of(w.board, {at})", f"the column of {name}", 4)
    for old in sorted({old for cells in changed.values() for old, _ in cells.values()}):
        yield Effect(f"first_beside(w.board, {at}, {colour(old)})", f"one cell beside {name}", 2.9)
    if 1 < len(pattern := _pattern(table, changed, at)) <= 49:
        constant = f"AROUND_{name.removeprefix('the ').replace(' ', '_').upper()}"
        table.program.define("world", bracketed(f"{constant} = (", map(numbers, pattern), ")"))
        cost = 4 + max(abs(by.x) + abs(by.y) for by in pattern) // 5 * len(pattern)
        yield Effect(f"around({at}, {constant})", f"the cells around {name}", cost)
        words = f"the cells around {name}, across the edges"
        yield Effect(f"around_edges(w.board, {at}, {constant})", words, cost + 1)


def _patches(table: Table, changed: Changed) -> Iterator[Effect]:
    """Fixed cells that change together, and for each change of colour those of each level."""
    levels = table.levels.tolist()
    together = Counter[tuple[Place, ...]]()
    by_pair = defaultdict[tuple[int, int], dict[int, set[Place]]](dict)
    for row, cells in changed.items():
        parts = defaultdict[tuple[int, int], list[Place]](list)
        for at, pair in cells.items():
            parts[pair].append(at)
            by_pair[pair].setdefault(levels[row], set()).add(at)
        together.update(dict.fromkeys([tuple(cells), *map(tuple, parts.values())], 1))
    patches = [
        {0: fixed}
        for fixed, times in together.most_common(_MOST_PATCHES)
        if times > 1 or len(changed) < 12
    ]
    patches += [{n: tuple(sorted(cells)) for n, cells in one.items()} for one in by_pair.values()]
    for number, patch in enumerate(patches, 1):
        if max(map(len, patch.values())) <= _LARGEST_PATCH:
            texts = {n: bracketed("(", map(numbers, cells), ")", 16) for n, cells in patch.items()}
            source = table.constant(f"PATCH_{number}", texts)
            cost = 3 + sum(2 + len(cells) / 4 for cells in set(patch.values()))
            yield Effect(source, f"patch {number}", cost)


def shapes_of(table: Table, scene: Scene, changed: Changed, walls: list[int]) -> Iterator[Effect]:
    """Lists of cells, each with the words for it."""
    if scene.footage.has_clicks:
        yield from _around(table, changed, "clicked", "the click")
        yield Effect("[clicked, w.last_click]", "the cells of this click and the one before", 2.5)
        yield Effect("between(w.last_click, clicked)", "the line from the click before", 4.5)
        square = "Place(0, 0), Place(1, 0), Place(1, 1), Place(0, 1)"
        yield Effect(f"around(clicked, ({square}))", "the square that begins at the click", 4.5)
        if max(map(len, changed.values()), default=0) > 2:
            yield Effect("area_at(w.board, clicked)", "the clicked area", 3)
    for mover in scene.movers[:2]:
        name, at = spoken(mover.name), f"nw.{mover.name}"
        yield from _around(table, changed, at, name)
        yield Effect(f"between(w.{mover.name}, {at})", f"the cells that {name} passes", 2.5)
        ways = {numbers(side): WAYS[side] for side in SIDES}
        ways |= {"nw.last_heading": "ahead"} if mover.name == "player" else {}
        for stop in (-1, *walls[:1]) if mover.headings else ():
            for by, way in ways.items():
                words = f"the cells straight {way} from {name}"
                yield Effect(f"ray(w.board, {at}, {by}, {colour(stop)})", words, 5)
    boards = table.values("layout.board")
    firsts = {colour_at(boards[row], at) for row, cells in changed.items() for at in cells}
    for number in sorted(firsts):
        if max(count(board, number) for board in set(boards)) <= _LARGEST_PATCH / 2:
            source = f"cells_in(layout.board, {colour(number)})"
            yield Effect(source, f"the cells that began {COLOURS[number]}", 3.5)
    yield from _patches(table, changed)
