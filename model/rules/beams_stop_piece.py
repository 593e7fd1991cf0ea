"""A piece that touches an emitter, or a beam that is on, moves no further.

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
    if not board.beams:
        return "the level has no beams"
    unhindered = run(replace(board, emitters=(), beams=()), w.piece, w.program)
    return "the beams changed nothing" if unhindered == run(board, w.piece, w.program) else None


def assert_(w, action, nw, ctx):
    return piece_ends_as(submit(ctx["layout"].board, w.piece, w.program), nw, ctx)
