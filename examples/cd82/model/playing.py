"""How the game moves."""

from dataclasses import replace

from extract import LOST, WON, Click, Key, Move, Outcome, Screen

from .art import BUCKETS, DIAGONALS, DROPPERS
from .world import ACTIONS_ALLOWED, CANVAS_SIDE, SWATCH_SIDE, SWATCH_Y, Layout, Tool, World

ARROWS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}


def start(layout: Layout) -> World:
    """A white canvas, with purple paint above it."""
    return World(Screen.blank(CANVAS_SIDE, CANVAS_SIDE, 0), dx=0, dy=-1, colour=15, used=0)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    w = replace(w, used=w.used + 1)
    if w.used >= ACTIONS_ALLOWED:
        return LOST
    tool = tool_used(layout, w, action)
    if tool is not None:
        w = painted(w, tool)
        return WON if matches(layout, w) else w
    if isinstance(action, Click):
        return replace(w, colour=colour_picked(layout, w, action))
    if isinstance(action, Key) and action in ARROWS:
        dx, dy = w.dx + ARROWS[action][0], w.dy + ARROWS[action][1]
        return replace(w, dx=dx, dy=dy) if (dx, dy) in BUCKETS else w
    return w


def dropper_of(layout: Layout, w: World) -> Tool | None:
    return DROPPERS.get((w.dx, w.dy)) if layout.has_dropper else None


def tool_used(layout: Layout, w: World, action: Move) -> Tool | None:
    """A click on one of the dropper's clear corners misses it."""
    if action == Key.INTERACT:
        return BUCKETS[w.dx, w.dy]
    dropper = dropper_of(layout, w)
    if dropper is None or not isinstance(action, Click):
        return None
    x, y, sprite = action.x - dropper.x, action.y - dropper.y, dropper.sprite
    is_hit = 0 <= x < sprite.width and 0 <= y < sprite.height and sprite.at(x, y) >= 0
    return dropper if is_hit else None


def colour_picked(layout: Layout, w: World, click: Click) -> int:
    for swatch in layout.swatches:
        if 0 <= click.x - swatch.x < SWATCH_SIDE and 0 <= click.y - SWATCH_Y < SWATCH_SIDE:
            return swatch.colour
    return w.colour


def painted(w: World, tool: Tool) -> World:
    return replace(w, canvas=w.canvas.stamp(tool.reach.tint(w.colour), 0, 0))


def matches(layout: Layout, w: World) -> bool:
    """The diagonals do not count."""
    return w.canvas.stamp(DIAGONALS, 0, 0) == layout.picture.stamp(DIAGONALS, 0, 0)


def actions(layout: Layout, w: World) -> list[Move]:
    """The keys, each swatch, and the dropper."""
    clicks = [Click(swatch.x + 2, SWATCH_Y + 2) for swatch in layout.swatches]
    dropper = dropper_of(layout, w)
    if dropper is not None:
        clicks.append(Click(dropper.x + 2, dropper.y + 2))
    return [*ARROWS, Key.INTERACT, *clicks]
