"""Comparing two screens outside the regions that a model does not draw."""

from collections.abc import Sequence

from .._runner.model import Region
from .._screens.pictures import Screen


def _blanked(screen: Screen, undrawn: Sequence[Region]) -> Screen:
    for region in undrawn:
        screen = screen.fill(*region, 0)
    return screen


def differing_pixels(
    left: Screen, right: Screen, undrawn: Sequence[Region] = ()
) -> list[tuple[int, int]]:
    """Each (x, y) at which two screens of one size differ, in reading order."""
    left, right = _blanked(left, undrawn), _blanked(right, undrawn)
    if left == right:
        return []
    return [
        (x, y)
        for y, (one, other) in enumerate(zip(left._rows(), right._rows(), strict=True))
        if one != other
        for x in range(left.width)
        if one[x] != other[x]
    ]


def pixel_fault(
    expected: Screen, recorded: Screen, undrawn: Sequence[Region], drawer: str = "render"
) -> str | None:
    """How the screens differ, or None."""
    if (expected.width, expected.height) != (recorded.width, recorded.height):
        return (
            f"{drawer} draws {expected.width} by {expected.height} pixels, "
            f"but the screen has {recorded.width} by {recorded.height}"
        )
    if not (pixels := differing_pixels(expected, recorded, undrawn)):
        return None
    x, y = pixels[0]
    count = "1 pixel differs" if len(pixels) == 1 else f"{len(pixels):,} pixels differ"
    colours = f"{drawer} draws {expected.at(x, y)}, and the record has {recorded.at(x, y)}"
    return f"{count}: at ({x}, {y}) {colours}"


def drawn_pixels(width: int, height: int, undrawn: Sequence[Region]) -> int:
    """How many pixels of a screen lie outside the regions."""
    return _blanked(Screen.blank(width, height, 1), undrawn)._cells.count(1)
