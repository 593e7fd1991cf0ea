"""How the game looks. Lean gets a translation of this."""

from dataclasses import replace

from extract import LOST, WON, Move, Screen

from .mechanics import PURPLE, draw_bar, draw_panel, plus
from .playing import advance, dropper_of, ending, tool_used
from .world import BUCKETS, CANVAS, CHARCOAL_BAR, LAST_LEVEL, Layout, Tool, World

STROKE = 7  # How many screens a tool takes to reach the canvas.


def render(layout: Layout, w: World) -> Screen:
    return draw_tools(draw_table(layout, w), layout, w, None, 0)


def animate(layout: Layout, w: World, action: Move) -> list[Screen]:
    """The paint lands when the tool turns back. A won level stays for one screen more."""
    tool, nw = tool_used(layout, w, action), advance(layout, w, action)
    outcome = ending(layout, nw)
    if tool is None or outcome == LOST:
        return []
    before, after = draw_table(layout, replace(nw, canvas=w.canvas)), draw_table(layout, nw)
    last = 0 if outcome == WON and layout.level != LAST_LEVEL else 1
    out = [draw_tools(before, layout, w, tool, time) for time in range(STROKE)]
    return out + [draw_tools(after, layout, w, tool, time) for time in range(STROKE, last - 1, -1)]


def render_end(layout: Layout, w: World, action: Move) -> Screen:
    return render(layout, advance(layout, w, action))


def draw_table(layout: Layout, w: World) -> Screen:
    """All but the tools, from the back to the front."""
    screen = layout.board.stamp(w.canvas.sprite(), CANVAS.x, CANVAS.y)
    screen = draw_panel(screen, layout.white_panel, w.swatch)
    return draw_bar(screen, CHARCOAL_BAR, w.charcoal_bar)


def draw_tools(screen: Screen, layout: Layout, w: World, moving: Tool | None, time: int) -> Screen:
    """The dropper passes over the bucket."""
    for tool in (BUCKETS[w.side], dropper_of(layout, w)):
        if tool is not None:
            x, y = plus(tool.at, w.side, -time * tool.speed if tool == moving else 0)
            sprite = tool.sprite.recolour(PURPLE, layout.swatches[w.swatch].colour)
            screen = screen.stamp(sprite, x, y)
    return screen
