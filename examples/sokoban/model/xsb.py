"""Reading levels in the usual text format. This is ordinary Python, and is not translated."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from .objects import Layout, World

WALL = "#"
PLAYERS = "@+pP"
BOXES = "$*bB"
GOALS = ".+*PB"
FLOORS = " -_"
TILES = set(WALL + PLAYERS + BOXES + GOALS + FLOORS)

# Some collections write `4#` for `####`, and `|` between rows.
REPEAT = re.compile(r"(\d{1,3})(\D)")
LONG_COMMENT = re.compile(r"^comment:[ \t]*$.*?^comment[-_]end:", re.I | re.M | re.S)

# A line's number in the file, and its tiles.
Row = tuple[int, str]


class LevelError(ValueError):
    """Something is wrong with a file of levels."""


def read_levels(path: Path) -> list[Layout]:
    """The levels of a file, in order. Titles, comments and blank lines separate them."""
    try:
        # Old collections have their titles in all kinds of encodings. The tiles are ASCII.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise LevelError(f"{path.name}: {error.strerror}") from None
    blocks = groupby(_rows(text), key=lambda row: bool(row[1]))
    levels = [_level(path.name, list(rows)) for is_level, rows in blocks if is_level]
    if not levels:
        raise LevelError(f"{path.name}: there is no level; a level is drawn with walls of '#'")
    return levels


def _rows(text: str) -> Iterator[Row]:
    """Each row of tiles, and an empty row for each line of anything else."""
    text = LONG_COMMENT.sub(lambda comment: "\n" * comment.group().count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        line = line.partition(";")[0].rstrip()
        for row in REPEAT.sub(lambda run: int(run[1]) * run[2], line).split("|"):
            bare = row.strip(FLOORS + "\t")
            # A line between two walls is a row even if a tile is mistyped, so that it is reported.
            is_row = (WALL in row and set(row) <= TILES) or bare[:1] == WALL == bare[-1:]
            yield number, row if is_row else ""


def _level(file: str, rows: list[Row]) -> Layout:
    def error(row: int, cause: str) -> LevelError:
        return LevelError(f"{file}:{rows[row][0]}: {cause}")

    width = max(len(text) for _, text in rows)
    tiles = "".join(text.ljust(width) for _, text in rows)
    for cell, tile in enumerate(tiles):
        if tile not in TILES:
            raise error(
                cell // width, f"{tile!r} is no tile; use one of # @ + $ * . - _ or a space"
            )

    players, boxes, goals = (
        frozenset(cell for cell, tile in enumerate(tiles) if tile in kind)
        for kind in (PLAYERS, BOXES, GOALS)
    )
    if len(players) != 1:
        raise error(0, f"a level needs one player (@ or +), and this one has {len(players)}")
    if not boxes:
        raise error(0, "this level has no box ($ or *)")
    if len(boxes) != len(goals):
        raise error(0, f"the boxes ({len(boxes)}) and the goals ({len(goals)}) differ in number")

    (player,) = players
    inside, frontier = {player}, [player]
    for cell in frontier:
        row, column = divmod(cell, width)
        if row in (0, len(rows) - 1) or column in (0, width - 1):
            raise error(row, "the player can walk out of the level here; close the wall")
        for neighbour in (cell - width, cell + width, cell - 1, cell + 1):
            if tiles[neighbour] != WALL and neighbour not in inside:
                inside.add(neighbour)
                frontier.append(neighbour)
    return Layout(width, len(rows), boxes | goals | inside, goals, World(player, boxes))
