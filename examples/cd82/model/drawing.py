"""How a world looks, and how a tool goes to the canvas and back."""

from dataclasses import replace

from extract import Move, Screen

from .art import BUCKETS, PAINT
from .playing import dropper_of, matches, painted, tool_used
from .world import ACTIONS_ALLOWED, CANVAS_X, CANVAS_Y, SWATCH_SIDE, SWATCH_Y, Layout, Tool, World

BAR_Y, BAR_COLOUR = 63, 4
MARK_COLOUR = 0
# How many screens a tool takes to reach the canvas.
STROKE = 7


def render(layout: Layout, w: World) -> Screen:
    return draw_tools(draw_table(layout, w), layout, w, None, 0)


def animate(layout: Layout, w: World, action: Move) -> list[Screen]:
    """The paint lands when the tool turns back. A won level stays for one screen more."""
    w = replace(w, used=w.used + 1)
    tool = tool_used(layout, w, action)
    if tool is None or w.used >= ACTIONS_ALLOWED:
        return []
    after = painted(w, tool)
    before_it, after_it = draw_table(layout, w), draw_table(layout, after)
    last = 0 if matches(layout, after) and not layout.is_last else 1
    out = [draw_tools(before_it, layout, w, tool, n) for n in range(STROKE)]
    return out + [draw_tools(after_it, layout, w, tool, n) for n in range(STROKE, last - 1, -1)]


def render_end(layout: Layout, w: World, action: Move) -> Screen:
    """The action that loses does nothing but empty the bar."""
    w = replace(w, used=w.used + 1)
    tool = tool_used(layout, w, action)
    return render(layout, w if tool is None or w.used >= ACTIONS_ALLOWED else painted(w, tool))


def draw_table(layout: Layout, w: World) -> Screen:
    """The canvas, the mark under the chosen swatch, and the bar, which rounds to the nearest."""
    screen = layout.backdrop.stamp(w.canvas.sprite(), CANVAS_X, CANVAS_Y)
    for swatch in layout.swatches:
        if swatch.colour == w.colour:
            screen = screen.fill(swatch.x, SWATCH_Y + SWATCH_SIDE, SWATCH_SIDE, 1, MARK_COLOUR)
    length = (64 * (ACTIONS_ALLOWED - w.used) + ACTIONS_ALLOWED // 2) // ACTIONS_ALLOWED
    return screen.fill(0, BAR_Y, length, 1, BAR_COLOUR)


def draw_tools(screen: Screen, layout: Layout, w: World, moving: Tool | None, time: int) -> Screen:
    """The dropper passes over the bucket."""
    for tool in (BUCKETS[w.dx, w.dy], dropper_of(layout, w)):
        if tool is not None:
            way = time * tool.speed if tool == moving else 0
            sprite = tool.sprite.recolour(PAINT, w.colour)
            screen = screen.stamp(sprite, tool.x - way * w.dx, tool.y - way * w.dy)
    return screen
