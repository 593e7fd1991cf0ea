"""Values as a draft writes them, in Python and in English."""

import re
import textwrap
from collections.abc import Collection, Iterable, Mapping

from .._screens.pictures import Sprite
from .library.mechanics import SIDES
from .program import bracketed

COLOURS = (
    *("white", "silver", "grey", "slate", "charcoal", "black", "magenta", "pink"),
    *("red", "blue", "sky", "yellow", "orange", "maroon", "green", "purple"),
)
WAYS = dict(zip(SIDES, ("up", "down", "left", "right"), strict=True))
_FILLERS = {"the", "a", "an", "it", "is", "as", "by", "its", "of", "if", "and", "what", "s"}


def colour(number: int, otherwise: str = "OUTSIDE") -> str:
    return COLOURS[number].upper() if number >= 0 else otherwise


def colours(numbers: Iterable[int]) -> str:
    return bracketed("(", map(colour, sorted(numbers)), ")")


def changes(table: Mapping[int, int]) -> str:
    return "{" + ", ".join(f"{colour(old)}: {colour(new)}" for old, new in table.items()) + "}"


def numbers(value: tuple[int, ...]) -> str:
    """A named tuple of numbers, without the names of its fields."""
    return f"{type(value).__name__}({', '.join(map(str, value))})"


def literal(value: int | tuple[int, ...], is_colour: bool) -> str:
    if isinstance(value, tuple):
        return numbers(value)
    return colour(value) if is_colour else str(value)


def art(sprite: Sprite) -> str:
    rows = sprite.rows()
    used = {pixel for row in rows for pixel in row}
    if len(used) == 1 and min(used) >= 0:
        return f"Sprite.solid({sprite.width}, {sprite.height}, {colour(min(used))})"
    lines = ["".join("0123456789abcdef."[pixel] for pixel in row) for row in rows]
    if len(lines) == 1:
        return f'Sprite.parse("{lines[0]}")'
    return 'Sprite.parse("""\n' + textwrap.indent("\n".join(lines), "    ") + '\n""")'


def by_level(name: str, values: Mapping[int, str], level: str) -> tuple[str, str]:
    """A constant, and the expression for a level's value. A new level is as the last."""
    last = values[max(values)]
    if len(set(values.values())) == 1:
        return f"{name} = {last}", name
    entries = (f"{number}: {value}" for number, value in sorted(values.items()))
    return bracketed(f"{name} = {{", entries, "}"), f"{name}.get({level}, {name}[{max(values)}])"


def listing(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def spoken(name: str) -> str:
    return "the " + name.replace("_", " ")


def slug(words: str, most: int = 4) -> str:
    kept = [word for word in re.findall(r"[a-z]+|\d+", words.lower()) if word not in _FILLERS]
    return "_".join(kept[:most])


def fresh(name: str, taken: Collection[str]) -> str:
    others = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return next(one for one in (name, *others) if one not in taken)
