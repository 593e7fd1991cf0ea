"""An instruction that would end inside a wall is skipped.

It is in scope where that changes how a program ends. A settled screen then shows only whether
the piece came to rest, and where.
"""

from dataclasses import replace

from ..derive.programs import run, submit
from ._shared import piece_ends_as, submits

NEEDS = ("w",)


def scope_(w, action, nw, ctx):
    board = ctx["layout"].board
    if not submits(action, ctx):
        return "no program ran"
    if not board.walls:
        return "the level has no walls"
    unhindered = run(replace(board, walls=()), w.piece, w.program)
    return "the walls changed nothing" if unhindered == run(board, w.piece, w.program) else None


def assert_(w, action, nw, ctx):
    return piece_ends_as(submit(ctx["layout"].board, w.piece, w.program), nw, ctx)
