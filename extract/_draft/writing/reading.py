"""A draft's `read_layout` and `read`."""

from collections.abc import Mapping

from ..library.mechanics import NOWHERE, Bar
from ..program import Program, bracketed, function
from ..seeing.movers import Mover
from ..seeing.scenes import Scene
from ..spelling import by_level, changes, colour, numbers
from .world import visible_fields


def _per_level(program: Program, name: str, values: Mapping[int, str]) -> str:
    constant, expression = by_level(name, values, "level")
    program.define("reading", constant)
    return expression


def _looks(mover: Mover) -> str:
    return mover.name.upper() if len(mover.looks) > 1 else f"({mover.name.upper()},)"


def _found(mover: Mover) -> str:
    return f"{mover.name}, {mover.name + '_look' if len(mover.looks) > 1 else '_'}"


def _cursor(mover: Mover, grid: str, near: str) -> str:
    arguments = ["pixels", grid, f"{mover.name.upper()}_MARK", near]
    return bracketed(f"{mover.name} = cursor_at(", arguments, ")", 4)


def _values(scene: Scene, is_first: bool) -> list[str]:
    """The fields of a reading, from the local variables of a reader."""
    values = {field.name: field.name for field in visible_fields(scene)}
    if scene.switches:
        values["switches"] = f"colours_of(screen, {'' if is_first else 'layout.'}switches)"
    for gauge in scene.gauges:
        reader = "length_of" if isinstance(gauge.shape, Bar) else "look_of"
        was = "" if is_first else f", before.{gauge.name}"
        values[gauge.name] = f"{reader}(pixels, {gauge.name.upper()}{was})"
        if is_first and gauge.look_alikes:
            values[gauge.name] += f" if level not in {gauge.look_alikes} else ABSENT"
    return [f"{name}={value}" for name, value in values.items()]


def _define_constants(scene: Scene, program: Program) -> None:
    program.define("reading", f"SIZE = {scene.footage.size}")
    gauges = ["SIZE", *(gauge.name.upper() for gauge in scene.gauges)]
    program.define("reading", bracketed("GAUGES = pixels_of(", gauges, ")"))
    about = "# These are drawn over the cells, in a colour that a first screen may not give away."
    boxes = bracketed("ON_TOP = pixels_of(", ["SIZE", *map(numbers, scene.on_top)], ")")
    program.define("reading", f"{about}\n{boxes}")


def _first_places(scene: Scene, program: Program) -> list[str]:
    lines = []
    for mover in scene.movers:
        name, looks = mover.name.upper(), _looks(mover)
        near = _per_level(
            program, f"{name}_NEAR", {n: numbers(at) for n, at in mover.starts.items()}
        )
        if mover.mark:
            lines.append(_cursor(mover, "grid", near))
            continue
        if without := sorted(set(scene.footage.frames) - set(mover.starts)):
            looks = f"() if level in {tuple(without)} else {looks}"
        under = _per_level(
            program, f"UNDER_{name}", {n: colour(c) for n, c in mover.beneath.items()}
        )
        lines.append(bracketed(f"{_found(mover)} = take(", ["cells", "None", looks, near], ")", 4))
        lines.append(f"cells[cells == UNKNOWN] = {under}")
    return lines


def _overlay(scene: Scene) -> list[str]:
    """All that lies over the cells on the first screen, but for what the gauges draw there."""
    drawn = "is_over | ON_TOP" if scene.on_top else "is_over"
    if not scene.gauges:
        return [f"overlay = Sprite.from_rows(np.where({drawn}, pixels, CLEAR))"]
    states = [f"({one.name.upper()}, first.{one.name})" for one in scene.gauges]
    is_kept = "is_over | (ON_TOP & ~GAUGES)" if scene.on_top else "is_over"
    return [
        bracketed("is_gauge = drawn_by(", ["SIZE", *states], ")", 4),
        f"is_overlay = ~is_gauge & {f'({is_kept})' if scene.on_top else is_kept}",
        "overlay = Sprite.from_rows(np.where(is_overlay, pixels, CLEAR))",
    ]


def _define_read_layout(scene: Scene, program: Program, reading: str) -> None:
    first = "screens[0]"
    if scene.footage.has_other_sizes:
        first = "Screen.blank(*SIZE, 0).stamp(screens[0].sprite(), 0, 0)"
    lines = [f"screen = {first}", "pixels = to_numpy(screen)"]
    parts = ["level"]
    if scene.grids:
        grids = {level: numbers(grid) for level, grid in sorted(scene.grids.items())}
        program.define(
            "reading", bracketed("GRIDS = {", map("{0[0]}: {0[1]}".format, grids.items()), "}")
        )
        grid = f"GRIDS.get(level) or likeliest_grid(pixels, GRIDS[{max(grids)}])"
        enlarged = f"enlarged(cells, grid, {colour(scene.border)}, SIZE)"
        lines += [
            f"grid = {grid}",
            "cells = cells_of(pixels, grid, GAUGES)",
            f"is_over = pixels != {enlarged}",
            *["is_over &= lasting(screens, grid)  # The first may have a mark on it."]
            * bool(scene.mark or scene.flashes or any(mover.mark for mover in scene.movers)),
        ]
        parts += ["grid", "board", f"Screen.from_rows({enlarged})", "overlay"]
    else:
        lines.append("cells = pixels.copy()")
        parts.append("board")
    lines += [*_first_places(scene, program), "board = Screen.from_rows(cells)"]
    if switches := scene.switches:
        sizes = ", ".join(map(str, sorted(switches.sizes)))
        colours = ", ".join(map(colour, switches.colours))
        arguments = ["screen", f"{{{sizes}}}", f"{{{colours}}}"]
        if any(switches.others.values()):
            others = {n: numbers(box) if box else "None" for n, box in switches.others.items()}
            arguments.append(_per_level(program, "NO_SWITCHES", others))
        lines.append(bracketed("switches = boxes_of(", arguments, ")", 4))
        parts.append("switches")
    lines.append(bracketed(f"first = {reading}(", _values(scene, is_first=True), ")", 4))
    if scene.grids:
        lines += _overlay(scene)
    lines.append(bracketed("return Layout(", [*parts, "first"], ")", 4))
    header = "read_layout(level: int, screens: list[Screen]) -> Layout"
    program.define("reading", function(header, "From the level's first screen.", lines))


def _define_read(scene: Scene, program: Program, reading: str) -> None:
    lines = []
    if scene.footage.has_other_sizes:
        lines.append("if (screen.width, screen.height) != SIZE:")
        lines.append('    return Unreadable("the screen has another size")')
    if scene.movers or scene.boards or scene.gauges:
        lines += ["before = previous or layout.first", "pixels = to_numpy(screen)"]
    cells = "cells" if scene.grids else "pixels"
    if any(not mover.mark for mover in scene.movers) or scene.boards:
        lines += ["cells = cells_of(pixels, layout.grid, GAUGES)"] * bool(scene.grids)
        lines.append(f"ground = to_numpy({'before' if scene.boards else 'layout'}.board)")
    for mover in scene.movers:
        if mover.mark:
            lines.append(_cursor(mover, "layout.grid", f"before.{mover.name}"))
            continue
        looks = _looks(mover)
        if NOWHERE in mover.places:
            looks = f"() if layout.first.{mover.name} == NOWHERE else {looks}"
        arguments = [cells, "ground", looks, f"before.{mover.name}"]
        arguments += [f"before.{mover.name}_look"] * (len(mover.looks) > 1)
        lines.append(bracketed(f"{_found(mover)} = take(", arguments, ")", 4))
    if scene.boards:
        lines += ["cells = np.where(GAUGES, UNKNOWN, pixels)"] * (not scene.grids)
        lines.append(f"board = remembered(cells, ground, leaves={changes(scene.leaves)})")
    lines.append(bracketed(f"return {reading}(", _values(scene, is_first=False), ")", 4))
    result = reading + " | Unreadable" * scene.footage.has_other_sizes
    header = f"read(layout: Layout, screen: Screen, previous: {reading} | None) -> {result}"
    program.define("reading", function(header, "", lines))


def define_readers(scene: Scene, program: Program, reading: str) -> None:
    _define_constants(scene, program)
    _define_read_layout(scene, program, reading)
    _define_read(scene, program, reading)
