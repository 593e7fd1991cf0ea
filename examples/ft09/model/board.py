"""Questions about the tiles, for `step` and the rules alike."""

from extract import Click

from .objects import Layout, Tile


def tile_under(layout: Layout, click: Click) -> Tile | None:
    return next((tile for tile in layout.tiles if tile.covers(click.x, click.y)), None)


def next_colour(layout: Layout, colour: int) -> int:
    """The palette is a cycle: its first colour follows its last."""
    return layout.palette[(layout.palette.index(colour) + 1) % len(layout.palette)]


def after_click(layout: Layout, colours: tuple[int, ...], tile: Tile) -> tuple[int, ...]:
    """The colours once `tile` has been clicked."""
    changed = list(colours)
    for number in tile.turns:
        changed[number] = next_colour(layout, colours[number])
    return tuple(changed)


def is_solved(layout: Layout, colours: tuple[int, ...]) -> bool:
    return all(clue.is_met(colours) for clue in layout.clues)
