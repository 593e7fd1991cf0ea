"""The game as a state machine."""

from dataclasses import replace

from extract import LOST, WON, Click, Key, Move, Outcome

from .derive.clicks import tool_at
from .derive.programs import submit
from .objects.layout import Layout
from .objects.pads import uncovered
from .objects.world import View, World


def start(layout: Layout) -> World:
    """The world at the beginning of every attempt."""
    return World(clicks=0, program=layout.first_program, piece=layout.first_piece, tool=None)


def press(layout: Layout, w: World, click: Click) -> World:
    """What a click does to the thing under it."""
    if layout.panel.box.holds(click):
        return replace(w, program=layout.panel.flip(w.program, click))
    if layout.circle.holds(click):
        return replace(w, piece=submit(layout.board, w.piece, w.program))
    tool = tool_at(layout, click)
    return w if tool is None else replace(w, tool=tool)


def clicked(layout: Layout, w: World, action: Move) -> World:
    """Every click is counted, even off the screen."""
    after = press(layout, w, action) if isinstance(action, Click) else w
    return replace(after, clicks=w.clicks + 1)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    """Keys do nothing. Every click is counted, even off the screen, and the last may still win."""
    if isinstance(action, Key):
        return w
    after = press(layout, w, action) if isinstance(action, Click) else w
    if after.piece == layout.board.socket:
        return WON
    if layout.counter.bar(w.clicks + 1) <= 0:
        return LOST
    return replace(after, clicks=w.clicks + 1)


def observe(layout: Layout, w: World) -> View:
    """What the reader should find on the screen of a world."""
    return View(
        bar=layout.counter.bar(w.clicks),
        program=w.program,
        piece=w.piece,
        tool=w.tool,
        pads=uncovered(layout.board.pads, w.piece),
        scenery=layout.scenery,
    )
