"""A draft's `render`."""

from ..learning.questions import board_of, sprite_of
from ..library.mechanics import Bar
from ..program import Program, function
from ..seeing.movers import Mover
from ..seeing.scenes import Gauge, Scene
from ..spelling import colour


def seen_place(scene: Scene, mover: Mover) -> str:
    if mover.covers and mover.is_one_cell and not mover.mark:
        return f"unless_covered({board_of(scene)}, w.{mover.name}, {mover.name.upper()}_COVERS)"
    return f"w.{mover.name}"


def front_to_back(scene: Scene) -> list[Mover]:
    return sorted(scene.movers, key=lambda mover: mover.overlaid)


def _stamp(scene: Scene, sprite: str, at: str) -> str:
    if scene.grids:
        return f"screen = draw(screen, layout.grid, {sprite}, {at})"
    return f"screen = screen.stamp({sprite}, {'0, 0' if at == 'STILL' else f'{at}.x, {at}.y'})"


def _gauge(gauge: Gauge) -> str:
    kind = "bar" if isinstance(gauge.shape, Bar) else "panel"
    return f"screen = draw_{kind}(screen, {gauge.name.upper()}, w.{gauge.name})"


def define_render(scene: Scene, program: Program) -> None:
    lines = [f"screen = layout.{'backdrop' if scene.grids else 'board'}"]
    if scene.boards:
        lines.append(_stamp(scene, "w.board.sprite()", "STILL"))
    if scene.switches:
        lines.append("screen = draw_boxes(screen, layout.switches, w.switches)")
    gauges = sorted(scene.gauges, key=lambda gauge: isinstance(gauge.shape, Bar))
    lines += [_gauge(gauge) for gauge in gauges if gauge.is_under]
    for mover in reversed([one for one in front_to_back(scene) if not one.mark]):
        if (at := seen_place(scene, mover)) != f"w.{mover.name}":
            lines.append(f"seen = {at}")
        lines.append(_stamp(scene, sprite_of(mover), at if at.startswith("w.") else "seen"))
        for cover in () if mover.is_one_cell else sorted(mover.covers):
            lines.append(
                _stamp(scene, f"{board_of(scene)}.sprite().only({colour(cover)})", "STILL")
            )
    upper = {"screen = screen.stamp(layout.overlay, 0, 0)": scene.overlay_hides_mark}
    upper = upper if scene.grids else {}
    upper |= {_gauge(gauge): gauge.hides_mark for gauge in gauges if not gauge.is_under}
    lines += [line for line, hides_mark in upper.items() if not hides_mark]
    for name in (mover.name for mover in scene.movers if mover.mark):
        at = f"centre_of(layout.grid, w.{name})"
        lines.append(f"screen = draw_mark(screen, ({name.upper()}_MARK,), {at}, 0)")
    if scene.mark:
        lines.append("screen = draw_mark(screen, MARK, w.mark, w.mark_age)")
    lines += [line for line, hides_mark in upper.items() if hides_mark]
    lines += [f"screen = draw_mark(screen, {n.upper()}, w.{n}, w.{n}_age)" for n in scene.flashes]
    lines[-1] = lines[-1].replace("screen =", "return", 1)
    about = "From the back to the front."
    program.define("drawing", function("render(layout: Layout, w: World) -> Screen", about, lines))
