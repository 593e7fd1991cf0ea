"""How the game plays."""

from dataclasses import replace

from extract import LOST, WON, Move, Outcome

from .maze import ARROWS, ahead, is_barred, is_floor, landing
from .objects import FULL_ENERGY, LIVES, Cell, Layout, World


def start(layout: Layout) -> World:
    """The world as a level begins."""
    return World(
        player=layout.entrance,
        glyph=layout.first_glyph,
        energy=FULL_ENERGY,
        lives=LIVES,
        doors=layout.doors,
        refills=layout.refills,
        clock=0,
    )


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    """The world after one action."""
    target = ahead(w.player, action)
    if action not in ARROWS or is_barred(w.doors, w.glyph, target):
        return w

    moved = replace(w, energy=w.energy - layout.move_cost)
    if is_floor(layout, target):
        # The changers move first, so the player meets one where it arrives, not where it was.
        moved = _enter(layout, replace(moved, clock=(w.clock + 1) % layout.period), target)

    if layout.hints and moved.glyph != w.glyph and any(d.glyph == moved.glyph for d in w.doors):
        return replace(moved, energy=w.energy)
    if w.doors and not moved.doors:
        return WON
    if moved.energy < 0:
        return LOST if w.lives == 1 else replace(start(layout), lives=w.lives - 1)

    # One throw a move: a player who lands on a second spring rests there.
    thrown_to = landing(layout, moved.player)
    return moved if thrown_to == moved.player else _enter(layout, moved, thrown_to)


def _enter(layout: Layout, w: World, cell: Cell) -> World:
    """Put the player on a cell, and use whatever is there."""
    glyph = w.glyph
    for changer in layout.changers:
        if changer.cell_at(w.clock) == cell:
            glyph = glyph.changed(changer.trait)
    return replace(
        w,
        player=cell,
        glyph=glyph,
        energy=FULL_ENERGY if cell in w.refills else w.energy,
        doors=tuple(door for door in w.doors if door.cell != cell),
        refills=tuple(refill for refill in w.refills if refill != cell),
    )
