"""How the game plays. Lean gets a translation of this."""

from dataclasses import replace

from extract import LOST, WON, Click, Key, Move, Outcome, Screen

from .mechanics import WHITE, Place, clicked_pixel, inside, is_on, plus, share
from .world import (
    BUCKETS,
    CANVAS,
    CHARCOAL_BAR_MOVES,
    DIAGONALS,
    DROPPERS,
    FIRST_WITH_DROPPER,
    Layout,
    Tool,
    View,
    World,
)

HEADINGS = {
    Key.UP: Place(0, -1),
    Key.DOWN: Place(0, 1),
    Key.LEFT: Place(-1, 0),
    Key.RIGHT: Place(1, 0),
}


def start(layout: Layout) -> World:
    return World(
        charcoal_bar=layout.first.charcoal_bar,
        swatch=layout.first.swatch,
        moves_spent=0,
        side=Place(0, -1),
        canvas=Screen.blank(CANVAS.width, CANVAS.height, WHITE),
    )


def dropper_of(layout: Layout, w: World) -> Tool | None:
    return DROPPERS.get(w.side) if layout.level >= FIRST_WITH_DROPPER else None


def tool_used(layout: Layout, w: World, action: Move) -> Tool | None:
    """A click on one of the dropper's clear corners misses it."""
    if action == Key.INTERACT:
        return BUCKETS[w.side]
    dropper = dropper_of(layout, w)
    if dropper is not None and is_on(clicked_pixel(action), dropper.sprite, dropper.at):
        return dropper
    return None


def next_charcoal_bar(layout: Layout, nw: World) -> int:
    """The charcoal bar shows the moves spent."""
    return share(layout.first.charcoal_bar, CHARCOAL_BAR_MOVES - nw.moves_spent, CHARCOAL_BAR_MOVES)


def next_swatch(layout: Layout, w: World, action: Move) -> int:
    """If the click is on a swatch, that one is chosen."""
    clicked = clicked_pixel(action)
    return next((n for n, one in enumerate(layout.swatches) if inside(clicked, one.box)), w.swatch)


def next_side(w: World, action: Move) -> Place:
    """The bucket takes a step, if there is a place for it."""
    if not (isinstance(action, Key) and action in HEADINGS):
        return w.side
    side = plus(w.side, HEADINGS[action])
    return side if side in BUCKETS else w.side


def next_canvas(layout: Layout, w: World, action: Move) -> Screen:
    tool = tool_used(layout, w, action)
    if tool is None:
        return w.canvas
    return w.canvas.stamp(tool.reach.tint(layout.swatches[w.swatch].colour), 0, 0)


def advance(layout: Layout, w: World, action: Move) -> World:
    """Each thing changes in turn. The move that empties the bar does nothing else."""
    nw = replace(w, moves_spent=w.moves_spent + 1)
    nw = replace(nw, charcoal_bar=next_charcoal_bar(layout, nw))
    if nw.charcoal_bar == 0:
        return nw
    nw = replace(nw, swatch=next_swatch(layout, w, action))
    nw = replace(nw, side=next_side(w, action))
    return replace(nw, canvas=next_canvas(layout, w, action))


def ending(layout: Layout, nw: World) -> Outcome | None:
    """The diagonals need not match."""
    if nw.charcoal_bar == 0:
        return LOST
    if nw.canvas.stamp(DIAGONALS, 0, 0) == layout.picture.stamp(DIAGONALS, 0, 0):
        return WON
    return None


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    nw = advance(layout, w, action)
    outcome = ending(layout, nw)
    return nw if outcome is None else outcome


def observe(layout: Layout, w: World) -> View:
    return View(charcoal_bar=w.charcoal_bar, swatch=w.swatch)


def actions(layout: Layout, w: World) -> list[Move]:
    """The keys, each swatch, and the dropper."""
    clicks = [Click(swatch.box.x, swatch.box.y) for swatch in layout.swatches]
    dropper = dropper_of(layout, w)
    if dropper is not None:
        clicks.append(Click(dropper.at.x + 2, dropper.at.y + 2))
    return [*HEADINGS, Key.INTERACT, *clicks]
