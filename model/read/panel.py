"""Finding a panel and reading its switches."""

from extract import Screen, Sprite, find_sprite

from ..objects.box import Box
from ..objects.panel import DARK, LIGHT, SWITCH_HEIGHT, SWITCH_WIDTH, Panel, Program
from .shapes import NotFound

# Every other switch looks like this, from the top one down: a dash on the panel's own colour.
DASH = Sprite.parse("00000 01110 00000")


def find_panel(screen: Screen, colour: int) -> Panel:
    """The panel that has this colour behind its switches."""
    light = DASH.recolour(0, colour)
    dashes = find_sprite(screen, light) + find_sprite(screen, light.recolour(LIGHT, DARK))
    if not dashes:
        raise NotFound("there is no panel of switches")
    xs, ys = zip(*dashes, strict=True)
    width, height = max(xs) - min(xs) + SWITCH_WIDTH, max(ys) - min(ys) + 2 * SWITCH_HEIGHT
    return Panel(Box(min(xs), min(ys), width, height))


def read_program(screen: Screen, panel: Panel) -> Program:
    """Each column's code: the worth of its dark switches."""
    top, switches = panel.box.y, panel.switches
    return tuple(
        sum(s.worth for s in switches if screen.at(left + s.mark.x, top + s.mark.y) == DARK)
        for left in _column_edges(panel)
    )


def wipe_program(screen: Screen, panel: Panel) -> Screen:
    """Make every switch light."""
    for left in _column_edges(panel):
        for switch in panel.switches:
            mark = switch.mark
            screen = screen.fill(
                left + mark.x, panel.box.y + mark.y, mark.width, mark.height, LIGHT
            )
    return screen


def _column_edges(panel: Panel) -> range:
    return range(panel.box.x, panel.box.x + panel.box.width, SWITCH_WIDTH)
