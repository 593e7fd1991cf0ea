"""Piecing a level's layout together from all of its screens."""

from collections.abc import Sequence
from math import lcm

from extract import Screen, Sprite

from . import art
from .maze import ARROWS, SIZE, ahead
from .objects import FULL_ENERGY, Cell, Changer, Layout, Spring
from .reading import CELLS, carried_glyph, energy_left, find_doors, find_icons, find_player
from .sight import is_lit
from .unseen import FALSE_WALLS, LEVELS_WITH_HINTS, MOVE_COSTS, PATROLS

_LAMP_SPAN = range(art.LAMP_OFFSET, art.LAMP_OFFSET + 2 * art.LAMP_RADIUS)
_LAMP = Sprite.from_rows(
    [art.WHITE if is_lit(dx, dy) else -1 for dx in _LAMP_SPAN] for dy in _LAMP_SPAN
)


def read_layout(level: int, screens: Sequence[Screen]) -> Layout:
    """The layout of a level, as far as the screens have shown it."""
    # A recording can lack its opening screen, but each new life shows the same again.
    first = next((s for s in screens if energy_left(s) == FULL_ENERGY), screens[0])
    entrance, first_glyph = find_player(first), carried_glyph(first)
    if entrance is None or first_glyph is None:
        raise ValueError(f"the first screen of level {level} shows no player or no glyph")

    foggy = _is_foggy(first)
    chart = _chart_through_fog(screens) if foggy else _erase_cell(first, entrance)
    doors = find_doors(chart)
    # One yellow pixel at the edge of the light gives a refill away.
    refills = tuple(cell for cell in CELLS if art.YELLOW in _icon_colours(chart, cell))
    changers = _changers(level, chart)
    scenery = _erase_objects(chart, [*refills, *(cell for c in changers for cell in c.route)])
    floor = {cell for cell in CELLS if scenery.at(*_centre(cell)) == art.GREY}
    floor.update((door.cell for door in doors), FALSE_WALLS.get(level, ()))
    return Layout(
        floor=tuple(tuple(Cell(x, y) in floor for x in range(SIZE)) for y in range(SIZE)),
        doors=doors,
        refills=refills,
        changers=changers,
        springs=tuple(s for cell in CELLS if cell in floor for s in _springs(scenery, cell)),
        entrance=entrance,
        first_glyph=first_glyph,
        move_cost=MOVE_COSTS[level],
        period=lcm(*(len(changer.route) for changer in changers)),
        hints=level in LEVELS_WITH_HINTS,
        scenery=scenery,
        lamp=_LAMP if foggy else None,
    )


def _is_foggy(screen: Screen) -> bool:
    """These two corners are black only in fog, and the lamp cannot reach both."""
    last = art.SCREEN_SIZE - 1
    return art.BLACK in (screen.at(last, 0), screen.at(0, last))


def _chart_through_fog(screens: Sequence[Screen]) -> Screen:
    """Each pixel as it was first lit, before the player could use up what was there."""
    chart = Screen.blank(art.SCREEN_SIZE, art.SCREEN_SIZE, art.BLACK)
    for screen in reversed(screens):
        player = find_player(screen)
        if player is not None:
            x, y = art.corner(player)
            ground = _erase_cell(screen, player).sprite()
            chart = chart.stamp(
                ground.masked(_LAMP, x + art.LAMP_OFFSET, y + art.LAMP_OFFSET), 0, 0
            )
    return chart


def _changers(level: int, chart: Screen) -> tuple[Changer, ...]:
    patrols = PATROLS.get(level, ())
    patrolled = {cell for patrol in patrols for cell in patrol.route}
    return patrols + tuple(
        Changer(trait, (cell,))
        for trait, icon in art.CHANGERS.items()
        for cell in find_icons(chart, icon)
        if cell not in patrolled
    )


def _springs(scenery: Screen, cell: Cell) -> list[Spring]:
    """A spring is a silver bar on the face of a wall, and throws away from that wall."""
    x, y = _centre(cell)
    reach = art.CELL_SIZE // 2 + 1
    springs = []
    for direction in ARROWS:
        dx, dy = ahead(Cell(0, 0), direction)
        if scenery.at(x - reach * dx, y - reach * dy) == art.SILVER:
            springs.append(Spring(cell, direction))
    return springs


def _centre(cell: Cell) -> tuple[int, int]:
    """Door frames and springs spill over the edges of cells, but never this far."""
    x, y = art.corner(cell)
    return x + art.CELL_SIZE // 2, y + art.CELL_SIZE // 2


def _icon_colours(screen: Screen, cell: Cell) -> set[int]:
    icon = screen.crop(*art.icon_corner(cell), art.ICON_SIZE, art.ICON_SIZE)
    return {colour for row in icon.rows() for colour in row}


def _erase_cell(screen: Screen, cell: Cell) -> Screen:
    return screen.fill(*art.corner(cell), art.CELL_SIZE, art.CELL_SIZE, art.GREY)


def _erase_objects(chart: Screen, cells: Sequence[Cell]) -> Screen:
    """Bare the floor of these cells, and blank the glyph's panel and the gauges."""
    for cell in cells:
        chart = chart.fill(*art.icon_corner(cell), art.ICON_SIZE, art.ICON_SIZE, art.GREY)
    panel = art.ICON_SIZE * art.GLYPH_SCALE
    chart = chart.fill(art.GLYPH_X, art.GLYPH_Y, panel, panel, art.BLACK)
    return chart.fill(art.ENERGY_X, art.GAUGE_Y, art.SCREEN_SIZE, art.GAUGE_HEIGHT, art.BLACK)
