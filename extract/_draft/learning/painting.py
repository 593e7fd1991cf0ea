"""How the board may change: collecting, leaving a trail, toggling, pushing, falling, spreading."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..._screens.components import to_numpy
from ..library.looking import Pixels
from ..library.mechanics import NOWHERE, SIDES, Place, minus
from ..program import bracketed
from ..seeing.scenes import Scene
from ..spelling import COLOURS, changes, colour, listing, numbers, spoken
from .choices import ERROR, best_guard
from .questions import own
from .table import Edit, Effect, Table, packed

_MOST_EDITS = 12
_MOST_PAIRS = 10

# By row: the cells that change, with their old and new colours.
_Changed = dict[int, dict[Place, tuple[int, int]]]


def _pattern(table: Table, changed: _Changed, anchor: str) -> list[Place]:
    """The offsets from a place at which cells often change."""
    places = table.values(anchor)
    rows = [row for row in changed if places[row] != NOWHERE]
    offsets = Counter(minus(cell, places[row]) for row in rows for cell in changed[row])
    if len({places[row] for row in rows}) < 4:
        return []
    most = max(offsets.values(), default=0)
    return sorted(by for by, times in offsets.items() if times >= max(2, 0.35 * most))


def _sites(table: Table, scene: Scene, changed: _Changed) -> Iterator[Effect]:
    """Lists of cells, each with the words for it."""
    anchors = {"clicked": "the click"}
    yield Effect("[clicked]", "the clicked cell", 1)
    yield Effect("row_of(w.board, clicked)", "the clicked row", 4)
    yield Effect("column_of(w.board, clicked)", "the clicked column", 4)
    yield Effect("[w.last_click]", "the cell of the click before", 4)
    for mover in scene.movers:
        name, at = spoken(mover.name), f"nw.{mover.name}"
        anchors[at] = name
        yield Effect(f"[{at}]", f"the cell under {name}", 1)
        yield Effect(f"[w.{mover.name}]", f"the cell where {name} was", 1.5)
        yield Effect(f"around({at}, SIDES)", f"the cells beside {name}", 3)
        for old in {old for cells in changed.values() for old, _ in cells.values()}:
            cells = f"first_beside(w.board, {at}, {colour(old)})"
            yield Effect(cells, f"one cell beside {name}", 3.5)
        if mover.headings:
            target, by = own(mover, "target"), f"{mover.steering}(action)"
            yield Effect(f"[{target}]", f"the cell ahead of {name}", 2)
            yield Effect(f"[plus({target}, {by})]", f"the second cell ahead of {name}", 2)
    for anchor, name in anchors.items():
        if 1 < len(pattern := _pattern(table, changed, anchor)) <= 49:
            constant = f"AROUND_{name.removeprefix('the ').replace(' ', '_').upper()}"
            table.program.define("world", bracketed(f"{constant} = (", map(numbers, pattern), ")"))
            yield Effect(f"around({anchor}, {constant})", f"the cells around {name}", 4)
            words = f"the cells around {name}, across the edges"
            yield Effect(f"around_edges(w.board, {anchor}, {constant})", words, 5)
    sets = Counter(tuple(cells) for cells in changed.values() if len(cells) <= 40)
    for number, (fixed, times) in enumerate(sets.most_common(8), 1):
        if times > 1 or len(changed) < 12:
            table.program.define(
                "world", bracketed(f"PATCH_{number} = (", map(numbers, fixed), ")")
            )
            yield Effect(f"PATCH_{number}", f"patch {number}", 5 + len(fixed) / 4)


def _repainting(site: Effect, table: dict[int, int]) -> Edit:
    turns = listing(f"from {COLOURS[old]} to {COLOURS[new]}" for old, new in table.items())
    source = f"repaint(board, w.board, {site.source}, {changes(table)})"
    return Edit(Effect(source, f"turns {site.words} {turns}", site.cost + 2), site.source, table)


def _edits(table: Table, scene: Scene, changed: _Changed) -> Iterator[tuple[Edit, Effect | None]]:
    for site in _sites(table, scene, changed):
        cells = table.values(site.source)
        pairs = Counter(own[at] for row, own in changed.items() for at in cells[row] if at in own)
        usual: dict[int, int] = {}
        for (old, new), _ in pairs.most_common(_MOST_PAIRS):
            usual.setdefault(old, new)
            yield _repainting(site, {old: new}), site
        if len(usual) > 1:
            yield _repainting(site, usual), site
    pairs = Counter(pair for cells in changed.values() for pair in set(cells.values()))
    for (old, new), _ in pairs.most_common(_MOST_PAIRS // 2):
        one, other, before, after = colour(old), colour(new), COLOURS[old], COLOURS[new]
        source = f"repaint_all(board, w.board, {one}, {other})"
        yield Edit(Effect(source, f"turns every {before} cell {after}", 4)), None
        source = f"restore(board, layout.board, {other})"
        yield Edit(Effect(source, f"puts back the {after} cells of the start", 4)), None
        source = f"spread(board, w.board, {other}, {one})"
        yield Edit(Effect(source, f"lets {after} spread over {before}", 5)), None
        for side in SIDES if (new, old) in pairs else ():
            source = f"drift(board, w.board, {one}, {other}, {numbers(side)})"
            words = f"moves each {before} cell by ({side.x}, {side.y}), over {after}"
            yield Edit(Effect(source, words, 5)), None


def _outcomes(
    table: Table, edit: Edit, changed: _Changed, rows: Pixels
) -> tuple[dict[int, set[Place]], Pixels]:
    """By row, the cells that the edit gets right; and the rows in which it gets any wrong."""
    right, wrong = {}, np.zeros(len(table.rows), bool)
    for row, board in enumerate(table.values(edit.effect.source)):
        was = table.rows[row]["board"]
        if not rows[row] or board is was or board == was:
            continue
        made = _differences(to_numpy(was), to_numpy(board)) if row in changed else None
        if made is not None and made.items() <= changed[row].items():
            right[row] = set(made)
        else:
            wrong[row] = True
    return right, wrong


def _differences(old: Pixels, new: Pixels) -> dict[Place, tuple[int, int]]:
    cells = np.argwhere(old != new).tolist()
    return {Place(x, y): (int(old[y, x]), int(new[y, x])) for y, x in cells}


def edits_of(table: Table, scene: Scene) -> tuple[Edit, ...]:
    """Each looks at the board as it was, so their order does not matter."""
    old, new, rows = table.seen("board")
    changed = {
        row: _differences(to_numpy(old[row]), to_numpy(new[row]))
        for row in np.flatnonzero(rows).tolist()
        if old[row] != new[row]
    }
    for row, board in zip(table.rows, old, strict=True):
        row["board"] = board
    options = [
        (edit, site, *_outcomes(table, edit, changed, rows))
        for edit, site in _edits(table, scene, changed)
    ]
    left = {row: set(cells) for row, cells in changed.items()}
    found: list[tuple[Edit, Effect | None]] = []
    while len(found) < _MOST_EDITS:
        best, most = None, 0.0
        for edit, site, right, wrong in options:
            good = np.zeros(len(table.rows), bool)
            good[[row for row, cells in right.items() if cells & left[row]]] = True
            # Of two that mend the same rows, the one that mends more of their cells.
            bonus = sum(len(c & left[row]) / len(changed[row]) for row, c in right.items()) * 4
            if ERROR * good.sum() + bonus - edit.effect.cost > most:
                guard = best_guard(table, packed(good), packed(wrong))
                gain = guard.gain * (1 + bonus / ERROR / max(1, good.sum())) - edit.effect.cost
                if gain > most and guard.gain > edit.effect.cost:
                    tests = tuple(table.tests[0][test] for test in guard.tests)
                    best, most = (replace(edit, tests=tests), site, right), gain
        if best is None:
            break
        holds = table.holds(*best[0].tests)
        for number, cells in best[2].items():
            left[number] -= cells if holds[number] else set()
        found.append(best[:2])
    return _merged(found)


def _merged(found: list[tuple[Edit, Effect | None]]) -> tuple[Edit, ...]:
    """One edit for those of the same cells under the same tests."""
    merged: dict[object, Edit] = {}
    for edit, site in found:
        key = (site or edit.effect, edit.tests)
        if site and key in merged:
            edit = replace(_repainting(site, merged[key].changes | edit.changes), tests=edit.tests)
        merged[key] = edit
    return tuple(merged.values())


def source_of(edits: tuple[Edit, ...]) -> str:
    """One expression for the next board."""
    source = "w.board"
    for edit in edits:
        guard = " and ".join(test.source for test in edit.tests) or "True"
        done = f"(board := {edit.effect.source}) if {guard} else None"
        source += f", {done}"
    return f"((board := w.board), {source}, board)[-1]"
