"""The conditions that claims about this model are made of."""

from extract import Click, Move

from .derive.codes import SHRINK
from .objects.counter import FULL_BAR
from .objects.layout import Layout
from .objects.world import World


def bar_in_range(layout: Layout, w: World) -> bool:
    """The bar has between 0 and 61 cells."""
    return 0 <= layout.counter.bar(w.clicks) <= FULL_BAR


def clicks_within(layout: Layout, w: World, k: int) -> bool:
    """No more clicks are counted than the `k` actions taken. `counter_pays` rests on this."""
    return 0 <= w.clicks <= k


def larger_than_socket(layout: Layout, w: World) -> bool:
    """The piece is too large to fit."""
    return w.piece.scale > layout.board.socket.scale


def submits_shrink(layout: Layout, w: World, action: Move) -> bool:
    """The action runs a program that has the shrink code in it."""
    return isinstance(action, Click) and layout.circle.holds(action) and SHRINK in w.program
