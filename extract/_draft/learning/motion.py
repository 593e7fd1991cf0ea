"""How a piece may move: walking, sliding, wrapping, falling, following, chasing or jumping."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ..._screens.components import to_numpy
from ..library.looking import Pixels
from ..library.mechanics import (
    CHARCOAL,
    CLEAR,
    GREY,
    NOWHERE,
    OUTSIDE,
    SLATE,
    Box,
    Place,
    colour_at,
    distance,
    minus,
    plus,
)
from ..program import bracketed, function
from ..seeing.movers import Mover
from ..seeing.scenes import Scene
from ..spelling import COLOURS, WAYS, colour, colours, listing, numbers, spoken
from .choices import ERROR, best_choice
from .questions import board_of, own, sprite_of, start_of
from .steering import define_heading
from .table import Choice, Effect, Table, Variable, flag

_MOST_PORTALS = 8
_LONGEST_ROUTE = 48


def _floors(table: Table, scene: Scene, mover: Mover) -> set[int]:
    """The colours that it has moved onto or been sent away by, and those of small bright things."""
    boards, (old, new, known) = table.values(board_of(scene)), table.seen(mover.name)
    entered, met, sent = Counter[int](), set[int](), set[int]()
    targets = table.values(own(mover, "target")) if mover.headings else new
    for row in np.flatnonzero(known).tolist():
        cells, frame = to_numpy(boards[row]), table.befores[row] + 1
        if old[row] != new[row]:
            entered.update(set(cells[mover.sheet(frame, cells) != CLEAR].tolist()))
            if distance(new[row], targets[row]) > 2:
                sent.add(colour_at(boards[row], targets[row]))
        elif mover.is_one_cell and targets[row] != old[row]:
            x, y = targets[row]
            met.update(cells[y : y + 1, x : x + 1].ravel().tolist())
    if not mover.is_one_cell:
        return {*entered, *mover.beneath.values()}
    counts = [Counter(board._cells) for board in set(boards)]
    rare = {c for one in counts for c in one if all(other[c] <= 2 for other in counts)}
    untried = (rare | sent) - met - {GREY, SLATE, CHARCOAL, OUTSIDE}
    return {*entered, *untried, *(mover.covers & {OUTSIDE})}


def define_steps(table: Table, mover: Mover) -> None:
    """Where it starts, and where each key leads it."""
    name, upper, heading = spoken(mover.name), mover.name.upper(), mover.steering
    if mover.starts_covered:
        starts = {level: numbers(at) for level, at in mover.starts.items()}
        start = table.constant(f"{upper}_START", starts)
        body = [f"seen = layout.first.{mover.name}", f"return {start} if seen == NOWHERE else seen"]
        about, header = (
            "It may begin under something.",
            f"{mover.name}_start(layout: Layout) -> Place",
        )
        table.program.define("playing", function(header, about, body))
    if mover.headings and heading not in table.program.names:
        about = f"The step that a key asks of {name}."
        define_heading(table.program, heading, about, mover.headings)


def define_fits(table: Table, scene: Scene, mover: Mover) -> None:
    upper = mover.name.upper()
    if mover.headings:
        table.abbreviate(own(mover, "target"), f"plus(w.{mover.name}, {mover.step})")
    table.program.define("world", f"{upper}_FLOORS = {colours(_floors(table, scene, mover))}")
    shape = upper if len(mover.looks) == 1 else f"{upper}[0]"
    test = f"stands_on(board, {shape}, at, {upper}_FLOORS)"
    if mover.is_one_cell:
        test = f"colour_at(board, at) in {upper}_FLOORS"
    header = f"{mover.name}_fits(board: Screen, at: Place) -> bool"
    table.program.define("playing", function(header, "", [f"return {test}"]))


def _by_keys(scene: Scene, mover: Mover, steps: Counter[Place]) -> Iterator[Effect]:
    board, at, fits = board_of(scene), f"w.{mover.name}", f"{mover.name}_fits"
    target, by = own(mover, "target"), mover.step
    walk = f"walk({board}, {at}, {by}, {fits})"
    yield Effect(walk, "takes a step, if the way is free", 1)
    yield Effect(target, "takes a step", 1.5)
    source = f"roam({board}, {sprite_of(mover)}, {at}, {by})"
    yield Effect(source, "takes a step, unless its middle would leave the board", 1.2)
    if len({look.tint(0) for look in mover.looks}) > 1:
        floors = f"{mover.name.upper()}_FLOORS"
        source = f"walk_as({board}, {sprite_of(mover)}, {at}, {by}, {floors})"
        yield Effect(source, "takes a step, if there is room for it as it looks", 0.9)
    if set(steps) <= set(mover.headings.values()) and not scene.grids:
        return
    slide = f"slide({board}, {at}, {by}, {fits}"
    yield Effect(f"{slide})", "slides until it is blocked", 3)
    for most in (2, 3, 4):
        yield Effect(f"{slide}, {most})", f"slides by up to {most} steps", 5)
    yield Effect(f"plus({at}, {by}, 2)", "takes two steps", 5)
    yield Effect(f"plus({at}, {by}, -1)", "takes a step the other way", 5)
    yield Effect(f"wrapped({target}, whole({board}))", "takes a step, around the edges", 3)
    seen = np.array([place for place in mover.places if place and place != NOWHERE])
    pace = np.abs(np.array(list(mover.headings.values()))).max(axis=0).clip(1)
    box = Box(*seen.min(axis=0).tolist(), *(np.ptp(seen, axis=0) + pace).tolist())
    yield Effect(f"wrapped({target}, {numbers(box)})", "takes a step, around the edges", 6)
    for side, way in WAYS.items() if mover.is_one_cell else ():
        for verb, words in (("walk", "one step"), ("slide", "all the way")):
            then = f"{verb}({board}, {walk}, {numbers(side)}, {fits})"
            yield Effect(then, f"takes a step, and then goes {words} {way}", 4.5)


def _by_contact(table: Table, scene: Scene, mover: Mover) -> Iterator[Effect]:
    """For a single cell: pushing what it walks into, or being carried off by that."""
    board, at, fits = board_of(scene), f"w.{mover.name}", f"{mover.name}_fits"
    target, by = own(mover, "target"), mover.step
    old, new, known = table.seen(mover.name)
    targets, met = table.values(target), table.values(f"colour_at({board}, {target})")
    if scene.boards:
        is_pushed = np.zeros(len(known), bool)
        for row in np.flatnonzero(known).tolist():
            cell, frame = plus(old[row], minus(targets[row], old[row]), 2), table.befores[row]
            before, after = (colour_at(scene.boards[n], cell) for n in (frame, frame + 1))
            is_pushed[row] = new[row] == targets[row] != old[row] and before != after
        tried = Counter(c for c, a, b in zip(met, old, new, strict=True) if b and a != b)
        pushed = Counter(np.array(met)[is_pushed].tolist())
        if loads := [number for number, times in pushed.items() if 2 * times > tried[number]]:
            table.program.define("world", f"{own(mover, 'loads').upper()} = {colours(loads)}")
            source = f"shove({board}, {at}, {by}, {fits}, {own(mover, 'loads').upper()})"
            yield Effect(source, "takes a step, if the way is free or can be pushed free", 0.9)
            beyond = f"plus(last_over({board}, {target}, {by}, {colour(loads[0])}), {by})"
            words = "the row of loads ahead [has|has no] room to move"
            table.add(flag(f"{fits}({board}, {beyond})", words, 3.5))
    for other in scene.movers:
        if other is not mover and other.is_one_cell and _is_pushed(scene, other, mover):
            source = f"push({board}, {at}, {by}, {fits}, w.{other.name}, {other.name}_fits)"
            yield Effect(source, f"takes a step, if need be by pushing {spoken(other.name)}", 0.9)
    jumps = [
        row for row in np.flatnonzero(known).tolist() if new[row] not in (old[row], targets[row])
    ]
    if jumps:
        source = f"find({board}, colour_at({board}, {target}), {target})"
        yield Effect(source, "comes out at the twin of the cell ahead", 3)
    far = [row for row in jumps if distance(new[row], targets[row]) > 1]
    floor = Counter(met).most_common(1)[0][0]
    yield from _by_portals(table, mover, [row for row in far if met[row] != floor])
    under = table.values(f"colour_at({board}, {at})")
    turning = {under[row] for row in jumps if distance(old[row], new[row]) == 1} - {floor}
    led = [n for n in np.flatnonzero(known).tolist() if under[n] in turning and old[n] != new[n]]
    yield from _by_portals(table, mover, led, is_ahead=False)
    boards = table.values(board)
    for ice, _ in Counter(met[row] for row in jumps if met[row] >= 0).most_common(2):
        source = f"glide({board}, {at}, {by}, {fits}, {colour(ice)})"
        yield Effect(source, f"takes a step, and slides on over {COLOURS[ice]}", 3.5)
    for number, _ in Counter(colour_at(boards[row], new[row]) for row in jumps).most_common(3):
        source = f"find({board}, {colour(number)}, {at})"
        yield Effect(source, f"jumps to the {COLOURS[number]} cell", 4.5)


def _by_portals(
    table: Table, mover: Mover, jumps: list[int], is_ahead: bool = True
) -> Iterator[Effect]:
    """A few cells, each of which sends it to some other: as it comes, or else as it leaves."""
    new, target = table.seen(mover.name)[1], own(mover, "target") if is_ahead else f"w.{mover.name}"
    targets, levels = table.values(target), table.levels.tolist()
    links: dict[int, dict[Place, Place]] = {}
    for (level, at, to), _ in Counter((levels[n], targets[n], new[n]) for n in jumps).most_common():
        links.setdefault(level, {}).setdefault(at, to)
    if not links or max(map(len, links.values())) > _MOST_PORTALS:
        return
    both_ways = {n: {to: at for at, to in one.items()} | one for n, one in links.items()}
    kinds = (("portals", both_ways, 0), ("exits", links, 1)) if is_ahead else (("leads", links, 1),)
    for name, found, extra in kinds:
        texts = {
            level: bracketed(
                "(", (f"({numbers(a)}, {numbers(b)})" for a, b in one.items()), ")", 16
            )
            for level, one in found.items()
        }
        source = table.constant(own(mover, name).upper(), texts)
        cost = 7 + extra + 3 * sum(map(len, links.values()))
        words = f"comes out where {'the cell ahead' if is_ahead else 'its cell'} leads"
        yield Effect(f"exit_of({source}, {target})", words, cost)


def _is_pushed(scene: Scene, load: Mover, mover: Mover) -> bool:
    frames = [frame for frame, _ in load.steps(scene.footage)]
    return 2 * sum(mover.places[n] == load.places[n - 1] for n in frames) > len(frames)


def _by_others(scene: Scene, mover: Mover) -> Iterator[Effect]:
    board, at, fits = board_of(scene), f"w.{mover.name}", f"{mover.name}_fits"
    for other in scene.movers:
        name, old, new = spoken(other.name), f"w.{other.name}", f"nw.{other.name}"
        if other is not mover:
            yield Effect(old, f"goes where {name} was", 3)
        if scene.movers.index(other) >= scene.movers.index(mover):
            continue
        yield Effect(f"plus({at}, minus({new}, {old}))", f"moves as {name} does", 2)
        source = f"plus({at}, mirrored(minus({new}, {old})))"
        yield Effect(source, f"moves as the mirror image of {name}", 2.5)
        source = f"plus({at}, mirrored(minus({old}, {new})))"
        yield Effect(source, f"moves as {name} does, upside down", 2.5)
        if other.headings:
            by = other.step
            yield Effect(f"walk({board}, {at}, {by}, {fits})", f"is pushed by {name}", 2.5)
            yield Effect(f"slide({board}, {at}, {by}, {fits})", f"slides away from {name}", 4)
        for axis in ("longer", "x", "y") if scene.grids else ():
            by = f'towards({at}, {new}, "{axis}")'
            yield Effect(f"walk({board}, {at}, {by}, {fits})", f"steps towards {name}", 4)
            source = f'walk({board}, {at}, away({at}, {new}, "{axis}"), {fits})'
            yield Effect(source, f"steps away from {name}", 4)
            source = f'chase({board}, {at}, {new}, "{axis}", {fits})'
            yield Effect(source, f"steps towards {name}, by the other axis if it must", 4.5)


def _by_route(table: Table, scene: Scene, mover: Mover) -> Iterator[Effect]:
    """A round trip that it makes time and again, whatever is in its way."""
    footage, routes = scene.footage, {}
    for level, frames in footage.frames.items():
        attempts = np.split(frames, np.flatnonzero(~footage.follows[frames])[1:])
        places = filter(None, (mover.places[frame] for frame in max(attempts, key=len)))
        trip = [at for at, _ in groupby(places)]
        for length in range(2, min(_LONGEST_ROUTE, len(trip) - 2) + 1):
            if trip[length:] == trip[:-length]:
                routes[level] = trip[:length]
                break
    if routes:
        texts = {n: bracketed("(", map(numbers, route), ")", 16) for n, route in routes.items()}
        route = table.constant(f"{mover.name.upper()}_ROUTE", texts)
        source = f"onward({route}, w.{mover.name}, w.{mover.name}_way)"
        yield Effect(source, "goes on along its route", 6 + sum(map(len, routes.values())) / 2)


def _effects(table: Table, scene: Scene, mover: Mover) -> Iterator[Effect]:
    board, at, fits = board_of(scene), f"w.{mover.name}", f"{mover.name}_fits"
    moves = list(mover.steps(scene.footage))
    steps = Counter(by for _, by in moves)
    yield Effect(at, "stays", 0.6 if mover.headings else 0.5)
    yield Effect(start_of(mover), "goes back to its start", 3)
    if mover.headings:
        yield from _by_keys(scene, mover, steps)
    if mover.headings and mover.is_one_cell:
        yield from _by_contact(table, scene, mover)
    if not mover.headings:
        yield from _by_route(table, scene, mover)
    yield from _by_others(scene, mover)
    way = f"w.{mover.name}_way"
    # It is likely only for a piece that is on the move.
    cost = 3 if 4 * len(moves) > len(table.rows) and not mover.headings else 6
    yield Effect(f"patrol({board}, {at}, {way}, {fits})", "goes on, or turns back if it must", cost)
    yield Effect(f"plus({at}, {way}, -1)", "turns back", 4)
    for by, _ in steps.most_common(12):
        words = f"moves {WAYS.get(by, f'by ({by.x}, {by.y})')}"
        yield Effect(f"plus({at}, {numbers(by)})", words, 5.5)
        yield Effect(f"walk({board}, {at}, {numbers(by)}, {fits})", f"{words}, if it can", 5)
    odd = Counter(mover.places[frame] for frame, by in moves if by not in mover.headings.values())
    for to, _ in odd.most_common(8):
        assert to is not None
        yield Effect(numbers(to), f"jumps to ({to.x}, {to.y})", 7)
    if odd:
        look = sprite_of(mover)
        centred = f"minus(clicked, Place({look}.width // 2, {look}.height // 2))"
        yield Effect("clicked" if mover.is_one_cell else centred, "goes to the click", 3)
        for axis in ("longer", "x", "y") if scene.grids and scene.footage.has_clicks else ():
            source = f'walk({board}, {at}, towards({at}, clicked, "{axis}"), {fits})'
            yield Effect(source, "steps towards the click", 4)
        for axes in ("x", "y", "xy") if scene.grids else ():
            yield Effect(f'reflected({board}, {at}, "{axes}")', "goes to its mirror image", 5)
    if mover is scene.movers[0] and mover.headings:
        yield Effect(f"walk({board}, {at}, w.last_heading, {fits})", "repeats the last step", 5)
        for most in (2, 3, 64) if odd else ():
            source = f"slide({board}, {at}, w.last_heading, {fits}, {most})"
            yield Effect(source, f"repeats the last step up to {most} times", 5.5)


def _among_others(table: Table, scene: Scene, mover: Mover, effects: list[Effect]) -> list[Effect]:
    """The same ways to move, where other pieces are in the way as walls are."""
    board, rank = board_of(scene), scene.movers.index(mover)
    others = {
        other: f"{'nw' if number < rank else 'w'}.{other.name}"
        for number, other in enumerate(scene.movers)
        if other is not mover and other.is_one_cell
    }
    wall = min(set(range(16)) - set(table.program.names[f"{mover.name.upper()}_FLOORS"]), default=0)
    # Its like are in its way, unless the record shows otherwise.
    alike = {one: at for one, at in others.items() if bool(one.headings) == bool(mover.headings)}
    groups = {"room": (alike, -0.05), "clearing": (others if others != alike else {}, 0.5)}
    found = []
    for name, (group, extra) in groups.items():
        if group:
            room = own(mover, name)
            table.abbreviate(room, f"paint({board}, [{', '.join(group.values())}], {colour(wall)})")
            around = f", with {listing(spoken(one.name) for one in group)} in the way"
            found += [
                Effect(one.source.replace(board, room), one.words + around, one.cost + extra)
                for one in effects
                if one.source.startswith(("walk(", "glide(", "slide(", "chase(", "patrol("))
            ]
    return found


def turning(mover: Mover) -> Iterator[Effect]:
    """What may happen to its look. Each colouring has all of its turns in a row."""
    look, turns = f"w.{mover.name}_look", mover.turns
    if 1 < turns < len(mover.looks):
        yield Effect(f"turned({look}, {turns}, 1)", "turns clockwise", 1.5)
        yield Effect(f"turned({look}, {turns}, -1)", "turns anticlockwise", 1.5)
        yield Effect(f"({look} + {turns}) % {len(mover.looks)}", "takes the next colouring", 2)
        for first in range(0, len(mover.looks), turns):
            source = f"{look} % {turns}" + f" + {first}" * bool(first)
            yield Effect(source, f"takes colouring {first // turns}", 1.5)


def _ask_of_landing(
    table: Table, scene: Scene, mover: Mover, explains: dict[Effect, Pixels]
) -> None:
    """Where its usual move takes it further than a step, something there may send it on."""
    board, landing = board_of(scene), own(mover, "landing")
    old, new, _ = table.seen(mover.name)
    has_moved = np.array([at != to for at, to in zip(old, new, strict=True)])
    usual = max(explains, key=lambda one: ERROR * (explains[one] & has_moved).sum() - one.cost)
    starts = (f"slide({board}", f"glide({board}", f"walk({board}, walk(")
    if mover.is_one_cell and usual.source.startswith(starts):
        table.abbreviate(landing, usual.source)
        words = f"where {spoken(mover.name)} would land"
        table.ask(f"colour_at({board}, {landing})", f"what is {words}", 3.1, "colour")
        table.spot(landing, f"the place {words}")


def motion_of(
    table: Table, scene: Scene, mover: Mover, is_turned: bool, trails: list[Variable]
) -> Choice:
    """`is_turned` tells that its next look is known already."""
    old, new, known = table.seen(mover.name)
    at, effects = f"w.{mover.name}", list(_effects(table, scene, mover))
    for trail in trails:
        if trail.kind == "Place":
            effects.append(Effect(f"w.{trail.name}", "goes back to its checkpoint", 5))
            continue
        source = f"w.{trail.name}[-1] if w.{trail.name} else {at}"
        effects.append(Effect(source, "goes back to its last place", 2))
    if mover.is_one_cell:
        effects += _among_others(table, scene, mover, effects)
    if is_turned:
        source = f"kept_on({board_of(scene)}, {sprite_of(mover, 'nw')}, {at})"
        effects.append(Effect(source, "stays, as far as its new look fits on the board", 0.8))
    is_there = np.array([place != NOWHERE for place in old], bool)
    explains = table.explains(effects, new)
    _ask_of_landing(table, scene, mover, explains)
    return best_choice(table, explains, known & is_there)
