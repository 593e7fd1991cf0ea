"""Drawing screens: in colour, two pixels to a character; else as one hex digit a pixel."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Final

from rich.console import Console
from rich.text import Text

from .._check.pixels import differing_pixels
from .._runner.model import Region
from .._screens.changes import Box, changed_pixels, clusters
from .._screens.pictures import PALETTE, Screen

MARK: Final = "#FF2020"
_GAP = 3
_MARGIN = 6
_MOST_WINDOWS = 4


@dataclass(frozen=True)
class Panel:
    """A screen with a title. With `marked`, those pixels stand out and the others fade."""

    title: str
    screen: Screen
    marked: Collection[tuple[int, int]] | None = None

    def colour(self, x: int, y: int) -> str:
        colour = PALETTE[self.screen.at(x, y)]
        if self.marked is None:
            return colour
        grey = 24 + sum(bytes.fromhex(colour[1:])) // 12
        return MARK if (x, y) in self.marked else "#" + f"{grey:02X}" * 3

    def digit(self, x: int, y: int) -> str:
        if self.marked is None:
            return f"{self.screen.at(x, y):x}"
        return "#" if (x, y) in self.marked else "."


def comparison(left: Panel, right: Panel, undrawn: Sequence[Region] = ()) -> list[Panel]:
    """The two panels, and their difference if they have one size."""
    one, other = left.screen, right.screen
    if (one.width, one.height) != (other.width, other.height):
        return [left, right]
    return [left, right, Panel("difference", other, set(differing_pixels(one, other, undrawn)))]


def print_panels(
    console: Console, panels: Sequence[Panel], *, zoom: bool = False, margin: int = _MARGIN
) -> None:
    """Side by side, as far as they fit. `zoom` shows only the parts around the marked pixels."""
    marked = panels[-1].marked if zoom else None
    for columns, rows in _windows(panels, marked or (), margin, _MOST_WINDOWS):
        _print_window(console, panels, columns, rows)


def print_series(console: Console, panels: Sequence[Panel], *, zoom: bool) -> None:
    """Screens in time. `zoom` shows only the part in which they differ."""
    pixels: set[tuple[int, int]] = set()
    if zoom and len({(panel.screen.width, panel.screen.height) for panel in panels}) == 1:
        pixels.update(*(changed_pixels(a.screen, b.screen) for a, b in pairwise(panels)))
    for columns, rows in _windows(panels, pixels, 2, 2):
        _print_window(console, panels, columns, rows)


def _windows(
    panels: Sequence[Panel], pixels: Collection[tuple[int, int]], margin: int, most: int
) -> list[tuple[range, range]]:
    """The columns and rows of at most so many parts, which do not overlap."""
    columns = range(max(panel.screen.width for panel in panels))
    rows = range(max(panel.screen.height for panel in panels))

    def around(part: Collection[tuple[int, int]]) -> tuple[range, range]:
        x, y, width, height = Box.around(part)
        across = columns[max(x - margin, 0) : x + width + margin]
        return across, rows[max(y - margin, 0) : y + height + margin]

    if not pixels:
        return [(columns, rows)]
    apart: list[set[tuple[int, int]]] = []
    for part in clusters(pixels):
        while near := [one for one in apart if _overlap(around(one), around(part))]:
            apart = [one for one in apart if one not in near]
            part = part.union(*near)
        apart.append(part)
    windows = sorted(map(around, apart), key=lambda window: (window[1].start, window[0].start))
    is_shorter = sum(len(own) for _, own in windows) <= len(around(pixels)[1]) + 2 * margin
    return windows if len(windows) <= most and is_shorter else [around(pixels)]


def _overlap(one: tuple[range, range], other: tuple[range, range]) -> bool:
    return all(a.start < b.stop and b.start < a.stop for a, b in zip(one, other, strict=True))


def _print_window(console: Console, panels: Sequence[Panel], columns: range, rows: range) -> None:
    in_colour = console.color_system in ("256", "truecolor") and not console.no_color
    in_colour = in_colour and not console.options.ascii_only
    width = max(len(columns), *(len(panel.title) for panel in panels)) + _GAP
    across = max((console.width - 4 + _GAP) // width, 1)
    console.print(f"    x {columns[0]}-{columns[-1]}, y {rows[0]}-{rows[-1]}", style="dim")
    for first in range(0, len(panels), across):
        drawn = [_lines(p, columns, rows, in_colour=in_colour) for p in panels[first:][:across]]
        labels = ["", *map(str, rows[:: 2 if in_colour else 1])]
        for label, parts in zip(labels, zip_longest(*drawn, fillvalue=Text()), strict=False):
            line = Text.assemble((f"{label:>3} ", "dim"))
            for part in parts:
                line += Text.assemble(part, " " * (width - len(part)))
            line.rstrip()
            console.print(line)


def _lines(panel: Panel, columns: range, rows: range, *, in_colour: bool) -> list[Text]:
    columns = range(columns.start, min(columns.stop, panel.screen.width))
    rows = range(rows.start, min(rows.stop, panel.screen.height))
    lines = [Text(panel.title, "bold")]
    if not in_colour:
        return lines + [Text("".join(panel.digit(x, y) for x in columns)) for y in rows]
    for y in rows[::2]:
        lines.append(line := Text())
        for x in columns:
            below = f" on {panel.colour(x, y + 1)}" if y + 1 in rows else ""
            line.append("▀", panel.colour(x, y) + below)
    return lines
