"""A draft's sprites and gauges, and its types."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from ..._screens.pictures import Sprite
from ..library.mechanics import Bar
from ..program import Program, bracketed, docstring
from ..seeing.scenes import Scene
from ..spelling import art, colour, colours, numbers, spoken


class Field(NamedTuple):
    name: str
    kind: str
    about: str = ""


def visible_fields(scene: Scene) -> list[Field]:
    fields = []
    for mover in scene.movers:
        about = f"In {'cells' if scene.grids else 'pixels'}"
        fields.append(
            Field(
                mover.name,
                "Place",
                f"{about}{', of its top left corner' * (not mover.is_one_cell)}.",
            )
        )
        if len(mover.looks) > 1:
            fields.append(Field(f"{mover.name}_look", "int", f"Which of {mover.name.upper()}."))
    if scene.boards:
        fields.append(Field("board", "Screen", "A pixel for each cell, without what moves."))
    if scene.switches:
        fields.append(Field("switches", "tuple[int, ...]", "The colour of each."))
    for gauge in scene.gauges:
        is_bar = isinstance(gauge.shape, Bar)
        about = "How many slots are full." if is_bar else f"Which look of {gauge.name.upper()}."
        fields.append(Field(gauge.name, "int", about))
    return fields or [Field("screen", "Screen", "Nothing was found in it yet.")]


def record_type(name: str, about: str, fields: Iterable[Field]) -> str:
    lines = [f"{one.name}: {one.kind}" + f"  # {one.about}" * bool(one.about) for one in fields]
    body = textwrap.indent("\n".join([docstring(about, 4), "", *lines]), "    ")
    return f"@dataclass(frozen=True)\nclass {name}:\n{body}"


def _sprites(opening: str, looks: tuple[Sprite, ...]) -> str:
    return bracketed(opening, map(art, looks), ")")


def define_things(scene: Scene, program: Program) -> None:
    for mover in scene.movers:
        name, looks = mover.name.upper(), mover.looks
        is_one = len(looks) == 1
        program.define(
            "world", f"{name} = {art(looks[0])}" if is_one else _sprites(f"{name} = (", looks)
        )
        if mover.mark:
            about = "# What shows of it, in the middle of its cell."
            program.define("world", f"{about}\n{name}_MARK = {art(mover.mark)}")
        about = f"# What is drawn over {spoken(mover.name)}."
        program.define("world", f"{about}\n{name}_COVERS = {colours(mover.covers)}")
    for gauge in scene.gauges:
        if isinstance(shape := gauge.shape, Bar):
            parts = [numbers(shape.first), f"pitch={numbers(shape.pitch)}", f"slots={shape.slots}"]
            parts += [f"full={colour(shape.full)}", f"empty={colour(shape.empty, 'CLEAR')}"]
            parts += [bracketed("laps=(", map(colour, shape.laps), ")")] * bool(shape.laps)
        else:
            parts = [f"x={shape.x}", f"y={shape.y}", _sprites("looks=(", shape.looks)]
        opening = f"{gauge.name.upper()} = {type(shape).__name__}("
        program.define("world", bracketed(opening, parts, ")"))
    if scene.mark:
        about = "# What is drawn at the last click, on one screen after another."
        program.define("world", f"{about}\n{_sprites('MARK = (', scene.mark.looks)}")
    for name, flash in scene.flashes.items():
        about = "# What some moves leave, on one screen after another."
        program.define("world", f"{about}\n{_sprites(f'{name.upper()} = (', flash.looks)}")


def define_types(scene: Scene, program: Program, hidden: list[Field]) -> str:
    """Gives the name of a reading's type: `World`, unless the screen hides some of that."""
    visible = visible_fields(scene)
    reading = "View" if hidden or any(mover.may_vanish for mover in scene.movers) else "World"
    if reading == "View":
        program.define("world", record_type("View", "What a screen shows.", visible))
    program.define("world", record_type("World", "What changes.", visible + hidden))
    fields = [Field("level", "int")]
    if scene.grids:
        fields += [
            Field("grid", "Grid"),
            Field("board", "Screen", "A pixel for each cell, at the start, without what moves."),
            Field("backdrop", "Screen", "That board in full size."),
            Field("overlay", "Sprite", "What is always drawn over the cells."),
        ]
    else:
        fields.append(Field("board", "Screen", "The first screen, without the pieces."))
    if scene.switches:
        fields.append(Field("switches", "tuple[Box, ...]"))
    fields.append(Field("first", reading, "What the first screen shows."))
    program.define("world", record_type("Layout", "What is fixed in a level.", fields))
    return reading
