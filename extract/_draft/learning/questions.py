"""What a branch may test: the action, what is where, and what has just happened."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..._screens.components import to_numpy
from ..._vocabulary.actions import Key
from ..._vocabulary.outcomes import WON
from ..library.mechanics import ARROWS, Box, Panel, Place
from ..program import function
from ..seeing.areas import areas, box_around, commonest
from ..seeing.movers import Mover
from ..seeing.scenes import Scene
from ..spelling import COLOURS, WAYS, colour, numbers, spoken
from .table import Effect, Table, Test, flag

ARROW = flag("action in ARROWS", "the action [is|is not] an arrow key", 2)
CLICK = flag("isinstance(action, Click)", "the action [is|is not] a click", 2.55)
_MOST_BOXES = 150


def board_of(scene: Scene, world: str = "w") -> str:
    return f"{world}.board" if scene.boards else "layout.board"


def sprite_of(mover: Mover, world: str = "w") -> str:
    name = mover.name.upper()
    return name if len(mover.looks) == 1 else f"{name}[{world}.{mover.name}_look]"


def start_of(mover: Mover) -> str:
    return f"{mover.name}_start(layout)" if mover.starts_covered else f"layout.first.{mover.name}"


def own(mover: Mover, name: str) -> str:
    """The name of something that each mover has. The player's is the plain one."""
    return name if mover.name == "player" else f"{mover.name}_{name}"


def board_colours(scene: Scene) -> list[int]:
    return sorted({cell for board in set(scene.boards) for cell in board._cells})


def lamp_colours(scene: Scene) -> Iterator[Effect]:
    """The colour of each plain panel, as it was before the move."""
    for gauge in scene.gauges:
        if isinstance(panel := gauge.shape, Panel) and all(
            one.at(0, 0) >= 0 for one in panel.looks
        ):
            source = f"shade({gauge.name.upper()}, w.{gauge.name})"
            yield Effect(source, f"the colour of {spoken(gauge.name)}", 2)


def _ask_if_shown(table: Table, scene: Scene, source: str, words: str) -> None:
    for lamp in lamp_colours(scene):
        table.add(flag(f"{source} == {lamp.source}", f"{words} [has|has not] {lamp.words}", 3.5))


def usual_action(table: Table) -> Test:
    """That the action is of a kind that the record has often. A game may ignore all others."""
    actions = [row["action"] for row in table.rows]
    kinds = Counter(one if isinstance(one, Key) else None for one in actions)
    usual = [kind for kind, times in kinds.items() if 5 * times > max(kinds.values())]
    keys = [f"Key.{key.name}" for key in Key if key in usual]
    tests = [f"action in ({', '.join(keys)}{',' * (len(keys) == 1)})"] * bool(keys)
    tests += ["not isinstance(action, Key)"] * (None in usual)
    header, about = "is_usual(action: Action) -> bool", "The others were seldom recorded."
    table.program.define("playing", function(header, about, [f"return {' or '.join(tests)}"]))
    return flag("is_usual(action)", "the action [is|is not] a usual one", 2.05)


def ask_of_actions(table: Table, scene: Scene) -> None:
    # What the keys steer is likely to act alike in all directions.
    is_steered = any(len(mover.headings) > 2 for mover in scene.movers)
    for key in Key:
        words = f"the key [is|is not] {key.name.lower()}"
        test = flag(
            f"action == Key.{key.name}", words, 4.2 if is_steered and key in ARROWS else 2.5
        )
        table.add(test, against=2 * (is_steered and key in ARROWS))
    table.add(usual_action(table))
    table.add(ARROW, against=0.5)
    table.add(flag("isinstance(action, Key)", "the action [is|is not] a key", 2.2))
    table.add(CLICK)
    for pair in ("UP", "DOWN"), ("LEFT", "RIGHT"):
        words = f"the key [is|is not] {' or '.join(pair).lower()}"
        table.add(flag("action in (Key.{}, Key.{})".format(*pair), words, 4 + is_steered))
    table.ask("arrow(action)", "the way of the key", 5, "value")
    table.ask("layout.level", "the level", 5, "number")


def ask_of_clicks(table: Table, scene: Scene) -> None:
    source = "clicked_cell(layout.grid, action)" if scene.grids else "clicked_pixel(action)"
    table.abbreviate("clicked", source)
    if not scene.footage.has_clicks:
        return
    board = board_of(scene)
    table.spot("clicked", "the place of the click")
    table.ask(f"colour_at({board}, clicked)", "what is clicked", 3, "colour")
    _ask_if_shown(table, scene, f"colour_at({board}, clicked)", "what is clicked")
    if scene.boards:
        table.ask("colour_at(layout.board, clicked)", "what was first there", 4, "colour")
    if scene.grids:
        table.ask("clicked", "the clicked cell", 5, "value")
        _ask_beside(table, scene, board, "clicked", "the clicked cell")
        for side, way in WAYS.items():
            source = f"colour_at({board}, plus(clicked, {numbers(side)}))"
            table.ask(source, f"the next cell {way} from the click", 6, "colour")
    table.ask("clicked.x", "the clicked column", 6, "number")
    table.ask("clicked.y", "the clicked row", 6, "number")
    xs, ys = np.array(table.values("clicked")).T
    for box, cost in _boxes(table, scene).items():
        holds = (xs >= box.x) & (xs < box.x + box.width) & (ys >= box.y) & (ys < box.y + box.height)
        words = f"the click [is|is not] on the {box.width}×{box.height} at ({box.x}, {box.y})"
        table.add(flag(f"inside(clicked, {numbers(box)})", words, cost), holds)
    for mover in scene.movers:
        name, at = spoken(mover.name), f"w.{mover.name}"
        table.add(
            flag(f"is_on(clicked, {sprite_of(mover)}, {at})", f"{name} [is|is not] clicked", 3)
        )
        if scene.grids:
            table.ask(f"distance(clicked, {at})", f"the click's distance from {name}", 4, "number")
            table.ask(f"reach(clicked, {at})", f"the click's reach from {name}", 4, "number")
            for axis, line in (("x", "column"), ("y", "row")):
                words = f"the click [is|is not] in the {line} of {name}"
                table.add(flag(f"clicked.{axis} == {at}.{axis}", words, 4.5))


def _boxes(table: Table, scene: Scene) -> dict[Box, float]:
    """The boxes of what the first screens show, any of which may be a button."""
    found: dict[Box, float] = {}
    for layout in {id(row["layout"]): row["layout"] for row in table.rows}.values():
        cells = to_numpy(layout.board)
        figures = np.where(cells == commonest(cells), -1, cells)
        plain = [area.box for area in areas(cells, corners=False) if area.patch.size > 1]
        found |= dict.fromkeys(plain[:_MOST_BOXES], 5.0)
        found |= {area.box: 4.9 for area in areas(figures, by_colour=False)[:_MOST_BOXES]}
    for box in [] if scene.grids else list(found):
        x, y, width, height = box
        found.setdefault(Box(x - 1, y - 1, width + 2, height + 2), 6.5)
        found.setdefault(Box(x - 2, y - 2, width + 4, height + 4), 7.0)
        for half in (0, 1) if min(width, height) > 3 else ():
            found.setdefault(Box(x + half * (width // 2), y, (width + 1) // 2, height), 7.0)
            found.setdefault(Box(x, y + half * (height // 2), width, (height + 1) // 2), 7.0)
    return found


def _ask_beside(table: Table, scene: Scene, board: str, at: str, name: str) -> None:
    boards = set(table.values(board))
    for number in sorted({cell for one in boards for cell in one._cells}):
        words = f"{name} [is|is not] beside {COLOURS[number]}"
        table.add(flag(f"is_beside({board}, {at}, {colour(number)})", words, 5))


def middle(mover: Mover, at: str) -> str:
    look = mover.looks[0]
    centre = Place(look.width // 2, look.height // 2)
    return at if mover.is_one_cell else f"plus({at}, {numbers(centre)})"


def ask_of_mover(table: Table, scene: Scene, mover: Mover) -> None:
    board, name, at = board_of(scene), spoken(mover.name), f"w.{mover.name}"
    table.ask(f"colour_at({board}, {middle(mover, at)})", f"what is under {name}", 3.5, "colour")
    if scene.boards:
        under = f"colour_at(layout.board, {middle(mover, at)})"
        table.ask(under, f"what was first where {name} is", 4, "colour")
    if mover.is_one_cell:
        _ask_beside(table, scene, board, at, name)
    table.ask(f"{at}.x", f"{name}'s column", 6, "number")
    table.ask(f"{at}.y", f"{name}'s row", 6, "number")
    table.ask(at, f"{name}'s place", 6, "value")
    table.spot(at, f"{name}'s place")
    if not mover.headings:
        return
    target, ahead = own(mover, "target"), f"ahead of {name}"
    table.spot(target, f"the place {ahead}")
    table.ask(f"{target}.x", f"the column {ahead}", 6.1, "number")
    table.ask(f"{target}.y", f"the row {ahead}", 6.1, "number")
    table.spot(f"({at}, {target})", f"the step that is asked of {name}")
    table.ask(f"colour_at({board}, {middle(mover, target)})", f"what is {ahead}", 3, "colour")
    _ask_if_shown(table, scene, f"colour_at({board}, {middle(mover, target)})", f"what is {ahead}")
    table.add(
        flag(f"{mover.name}_fits({board}, {target})", f"the way {ahead} [is|is not] free", 2.6)
    )
    source = f"can_step({board}, {at}, {mover.step}, {mover.name}_fits)"
    table.add(flag(source, f"{name} [can|cannot] take the step", 2.5), against=0.5)
    if mover.is_one_cell:
        beyond = f"plus({target}, {mover.step})"
        table.ask(f"colour_at({board}, {beyond})", f"what is two cells {ahead}", 4, "colour")
        behind = f"colour_at({board}, plus({at}, {mover.step}, -1))"
        table.ask(behind, f"what is behind {name}", 4.5, "colour")
        words = f"the second cell {ahead} [is|is not] free"
        table.add(flag(f"{mover.name}_fits({board}, {beyond})", words, 3.5))
    elif any(max(map(abs, by)) > 1 for by in mover.headings.values()):
        between = middle(mover, f"halfway({at}, {target})")
        table.ask(f"colour_at({board}, {between})", f"what is half a step {ahead}", 4, "colour")
    for other in scene.movers:
        if other is not mover:
            words = f"{spoken(other.name)} [is|is not] {ahead}"
            table.add(flag(_meeting(mover, target, other, f"w.{other.name}"), words, 3))
            by = mover.step
            words = f"{spoken(other.name)} [has|has no] room for the same step"
            table.add(flag(f"{other.name}_fits({board}, plus(w.{other.name}, {by}))", words, 3.5))
            if other.headings and mover.is_one_cell:
                words = f"{name} and {spoken(other.name)} [head|do not head] for one cell"
                table.add(flag(f"{target} == {own(other, 'target')}", words, 5))


def _meeting(one: Mover, at: str, other: Mover, other_at: str) -> str:
    if one.is_one_cell and other.is_one_cell:
        return f"{at} == {other_at}"
    return f"overlap({sprite_of(one)}, {at}, {sprite_of(other)}, {other_at})"


def comings(table: Table, scene: Scene, mover: Mover) -> Iterator[Test]:
    """That it moves, and that it moves onto each colour."""
    name, moves = spoken(mover.name), f"nw.{mover.name} != w.{mover.name}"
    yield flag(moves, f"{name} [moves|does not move]", 2.4)
    entered = f"entered({board_of(scene)}, w.{mover.name}, nw.{mover.name})"
    for number in sorted(set(table.values(entered)) - {-1}) if mover.is_one_cell else ():
        words = f"{name} [enters|does not enter] {COLOURS[number]}"
        yield flag(f"{entered} == {colour(number)}", words, 3)


def landmarks(table: Table) -> list[int]:
    """The colours of which no level has more than one cell."""
    counts = [Counter(board._cells) for board in set(table.values("layout.board"))]
    return sorted({c for one in counts for c in one if all(other[c] <= 1 for other in counts)})


def ask_of_move(table: Table, scene: Scene, mover: Mover) -> None:
    """Once its next place is known."""
    name, to = spoken(mover.name), f"nw.{mover.name}"
    for test in comings(table, scene, mover):
        table.add(test)
    for number in changing_colours(scene) if mover.is_one_cell else ():
        words = f"{name} [enters|does not enter] the last {COLOURS[number]} cell"
        table.add(flag(f"enters_last(w.board, w.{mover.name}, {to}, {colour(number)})", words, 4))
    if mover.headings:
        words = f"{name} [is|is not] blocked"
        table.add(flag(f"is_blocked(w.{mover.name}, {mover.step}, {to})", words, 2.6))
    under = f"colour_at({board_of(scene)}, {middle(mover, to)})"
    table.ask(under, f"what {name} ends on", 2.9, "colour")
    _ask_if_shown(table, scene, under, f"what {name} ends on")
    if mover.is_one_cell and mover.headings:
        _ask_beside(table, scene, board_of(scene), to, f"{name}'s new place")
    if mover.is_one_cell and any(max(map(abs, by)) > 1 for _, by in mover.steps(scene.footage)):
        for number in sorted(
            {cell for one in set(table.values("layout.board")) for cell in one._cells}
        ):
            source = f"passes({board_of(scene)}, w.{mover.name}, {to}, {colour(number)})"
            table.add(flag(source, f"{name} [passes|does not pass] over {COLOURS[number]}", 3.5))
    if scene.boards:
        under = f"colour_at(layout.board, {middle(mover, to)})"
        table.ask(under, f"what was first where {name} ends", 4, "colour")
    table.ask(f"{to}.x", f"{name}'s new column", 6, "number")
    table.ask(f"{to}.y", f"{name}'s new row", 6, "number")
    table.ask(to, f"{name}'s new place", 5.5, "value")
    table.spot(to, f"{name}'s new place")
    for number in landmarks(table) if mover is scene.movers[0] and scene.grids else ():
        gap = f"distance({to}, find(layout.board, {colour(number)}, NOWHERE))"
        table.ask(gap, f"the distance from {name} to the {COLOURS[number]} cell", 5.5, "number")
    for other in scene.movers:
        if other is not mover:
            is_known = scene.movers.index(other) < scene.movers.index(mover)
            there = f"{'nw' if is_known else 'w'}.{other.name}"
            words = f"{name} [meets|does not meet] {spoken(other.name)}"
            table.add(flag(_meeting(mover, to, other, there), words, 3))
            words = f"the distance from {name} to {spoken(other.name)}"
            table.ask(f"distance({to}, {there})", words, 5, "number")


def changing_colours(scene: Scene) -> list[int]:
    """The colours of which the number of cells changes, but for the commonest of all."""
    counts = {board: Counter(board._cells) for board in set(scene.boards)}
    found: set[int] = set()
    for frame in np.flatnonzero(scene.footage.follows).tolist() if scene.boards else []:
        old, new = counts[scene.boards[frame - 1]], counts[scene.boards[frame]]
        found |= {*(old - new), *(new - old)}
    return sorted(found)


def ask_of_board(table: Table, scene: Scene, world: str) -> None:
    for number in changing_colours(scene):
        words = f"the {'new ' * (world == 'nw')}number of {COLOURS[number]} cells"
        table.ask(f"count({world}.board, {colour(number)})", words, 4.5, "number")
    if world == "nw":
        for number in changing_colours(scene):
            old, new = (f"count({one}.board, {colour(number)})" for one in ("w", "nw"))
            phrase = f"{COLOURS[number]} cells [are|are not] gained"
            table.add(Test(f"{new} > {old}", f"{new} <= {old}", phrase, 2.55), against=1)
        for mover in scene.movers[:1]:
            under = f"colour_at(nw.board, {middle(mover, f'nw.{mover.name}')})"
            table.ask(under, f"what is now under {spoken(mover.name)}", 3.3, "colour")
        table.add(flag("nw.board != w.board", "the board [changes|does not change]", 2.6))


def ask_of_matches(table: Table, scene: Scene) -> None:
    """What a win may need: two panels that agree, or a part of the board that copies another."""
    panels = [(one.name, one.shape) for one in scene.gauges if isinstance(one.shape, Panel)]
    for (name, one), (other_name, other) in combinations(panels, 2):
        if len(set(one.looks) & set(other.looks)) > 1:
            left, right = (f"{n.upper()}.looks[nw.{n}]" for n in (name, other_name))
            words = f"{spoken(name)} [matches|does not match] {spoken(other_name)}"
            table.add(flag(f"{left} == {right}", words, 3))
    bars = [one.name for one in scene.gauges if not isinstance(one.shape, Panel)]
    for name, mover, axis in product(bars, scene.movers[:1] if scene.grids else (), "xy"):
        words = f"{spoken(mover.name)}'s new {axis} less {spoken(name)}"
        table.ask(f"nw.{mover.name}.{axis} - nw.{name}", words, 5, "number")
    footage = scene.footage
    for level, frames in footage.frames.items() if scene.boards else ():
        boards = np.array([to_numpy(scene.boards[frame]) for frame in frames])
        wins = [
            to_numpy(row["nw"].board)
            for row, turn in zip(table.rows, footage.turns, strict=True)
            if turn.outcome is WON and footage.levels[turn.before] == level
        ]
        if not wins or not (changing := (boards != boards[0]).any(axis=0)).any():
            continue
        x, y, width, height = own = box_around(changing)
        windows = sliding_window_view(np.array(wins), (height, width), axis=(1, 2))
        is_copy = (windows == windows[:, y : y + 1, x : x + 1]).all(axis=(0, 3, 4))
        is_copy[y, x] = False
        for top, left_edge in np.argwhere(is_copy)[:2].tolist() if width * height > 1 else ():
            there = own._replace(x=left_edge, y=top)
            source = f"is_copy(nw.board, {numbers(own)}, {numbers(there)})"
            words = f"the cells at ({x}, {y}) [match|do not match] those at ({left_edge}, {top})"
            table.add(flag(source, words, 2.8))


def ask_of_change(table: Table, name: str) -> None:
    table.add(flag(f"nw.{name} != w.{name}", f"{spoken(name)} [changes|does not change]", 3.5))
    table.ask(f"nw.{name}", f"the new value of {spoken(name)}", 3.4, "number")
