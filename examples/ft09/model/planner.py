"""Moves worth trying, and a planner. Neither is trusted: a plan is checked by replaying it."""

from collections.abc import Iterator

from extract import Click, Key, Move

from .objects import TILE_SIZE, Layout, Tile, World


def click_on(tile: Tile) -> Click:
    return Click(tile.x + TILE_SIZE // 2, tile.y + TILE_SIZE // 2)


def actions(layout: Layout, w: World) -> list[Move]:
    """One move of each kind: a click on each tile, a click on none, and a wasted move."""
    return [*map(click_on, layout.tiles), Click(0, 0), Key.INTERACT]


def plan(layout: Layout) -> list[Move] | None:
    """A shortest win. The order of clicks is of no account, so it searches for their counts."""
    counts = min(solutions(layout), key=sum, default=None)
    if counts is None or sum(counts) > layout.moves_allowed:
        return None
    return [
        click_on(tile)
        for tile, count in zip(layout.tiles, counts, strict=True)
        for _ in range(count)
    ]


def solutions(layout: Layout) -> Iterator[tuple[int, ...]]:
    """Each way to meet the clues, as the number of clicks on each tile."""
    numbers = range(len(layout.tiles))
    allowed = [allowed_colours(layout, number) for number in numbers]
    turned_by = [[n for n in numbers if number in layout.tiles[n].turns] for number in numbers]

    def fits(number: int, counts: tuple[int, ...]) -> bool:
        turns = sum(counts[n] for n in turned_by[number])
        return layout.palette[turns % len(layout.palette)] in allowed[number]

    def extend(counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if len(counts) == len(numbers):
            yield counts
            return
        # A tile's colour is final once the last of the tiles that turn it has its count.
        final = [number for number in numbers if turned_by[number][-1] == len(counts)]
        for count in range(len(layout.palette)):
            if all(fits(number, (*counts, count)) for number in final):
                yield from extend((*counts, count))

    return extend(())


def allowed_colours(layout: Layout, number: int) -> set[int]:
    """The colours of one tile that break no clue."""
    colours = set(layout.palette)
    for clue in layout.clues:
        if number in clue.matching:
            colours &= {clue.colour}
        if number in clue.differing:
            colours -= {clue.colour}
    return colours
