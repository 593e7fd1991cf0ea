"""What a move is about to do, judged from the screen before it."""

from extract import RESET, Action

from ..maze import ARROWS, ahead, is_barred, is_floor
from ..objects import FULL_ENERGY, Cell, Layout, View
from ..sight import cells_in_sight, doors_in_sight, sighting


def is_blocked(layout: Layout, w: View, action: Action) -> bool:
    """Whether a wall, or a door that asks for another glyph, is in the way."""
    target = ahead(w.player, action)
    return not is_floor(layout, target) or is_barred(w.doors, w.glyph, target)


def stepped_to(layout: Layout, w: View, action: Action) -> Cell:
    """Where the player stands before any spring acts."""
    return w.player if is_blocked(layout, w, action) else ahead(w.player, action)


def is_free(layout: Layout, w: View, action: Action) -> bool:
    """A door's refusal costs nothing, nor does a hint that the glyph now fits."""
    target = ahead(w.player, action)
    if is_barred(w.doors, w.glyph, target):
        return True
    return layout.hints and any(
        cell == target and door.glyph == w.glyph.changed(changer.trait)
        for changer, cell in zip(layout.changers, w.changers, strict=True)
        for door in w.doors
    )


def opens_last_door(w: View, action: Action) -> bool:
    """Whether the player enters the only shut door with its glyph. The fog hides no second door."""
    if len(w.doors) != 1:
        return False
    return w.doors[0].cell == ahead(w.player, action) and w.doors[0].glyph == w.glyph


def exhausts(layout: Layout, w: View, action: Action) -> bool:
    """Whether the move costs more energy than is left, and does not win."""
    return (
        w.energy < layout.move_cost
        and action in ARROWS
        and ahead(w.player, action) not in w.refills
        and not is_free(layout, w, action)
        and not opens_last_door(w, action)
    )


def clears_level(action, ctx) -> bool:
    """Whether the record says that this action cleared the level."""
    return action != RESET and (ctx["level_next"] > ctx["level"] or ctx["state_next"] == "WIN")


def why_not_in_play(w, action, ctx) -> str | None:
    """None for an arrow after which the same life goes on; otherwise the reason why not."""
    if action not in ARROWS:
        return "not an arrow"
    if clears_level(action, ctx):
        return "the level ended"
    return "the energy ran out" if exhausts(ctx["layout"], w, action) else None


def is_fresh(layout: Layout, w: View) -> bool:
    """Whether everything but the lives is as the level begins."""
    player = layout.entrance
    return (
        w.player == player
        and w.glyph == layout.first_glyph
        and w.energy == FULL_ENERGY
        and w.doors == doors_in_sight(layout, player, layout.doors)
        and w.refills == cells_in_sight(layout, player, layout.refills)
        and w.changers == tuple(sighting(layout, player, c.route[0]) for c in layout.changers)
    )
