"""Finding a way to win. Nothing here is trusted: the kernel replays each plan through `step`."""

import heapq
from itertools import count

from extract import OFF_GRID, Click, Key, Move

from .derive.codes import obey
from .derive.programs import can_rest, execute
from .objects.box import Box
from .objects.layout import Layout
from .objects.panel import SWITCH_HEIGHT, SWITCH_WIDTH, Panel, Program, Switch
from .objects.piece import Piece
from .objects.world import World


def actions(layout: Layout, w: World) -> list[Move]:
    """One click on everything that reacts, and one action of each kind that nothing reacts to."""
    panel = layout.panel
    return [
        *(_click_switch(panel, c, s) for c in range(panel.columns) for s in panel.switches),
        _click_middle(layout.circle),
        *(_click_middle(tool.box) for tool in layout.tools),
        Click(0, 0),
        OFF_GRID,
        Key.INTERACT,
    ]


def plan(layout: Layout) -> list[Move] | None:
    """A short win: from pad to pad, each time by the program that takes the fewest flips."""
    order = count()
    queue: list[tuple[int, int, Piece, Program, list[Move]]]
    queue = [(0, next(order), layout.first_piece, layout.first_program, [])]
    visited = set()
    while queue:
        _, _, piece, program, moves = heapq.heappop(queue)
        if piece == layout.board.socket:
            return moves
        if piece in visited:
            continue
        visited.add(piece)
        for ended, rewritten in _cheapest_programs(layout, piece, program).items():
            if can_rest(layout.board, ended):
                flips = _flips(layout.panel, program, rewritten)
                longer = [*moves, *flips, _click_middle(layout.circle)]
                heapq.heappush(queue, (len(longer), next(order), ended, rewritten, longer))
    return None


def _cheapest_programs(layout: Layout, piece: Piece, program: Program) -> dict[Piece, Program]:
    """For each way that the piece can end, the program nearest to the one on the panel."""
    best: dict[Piece, tuple[int, Program]] = {piece: (0, ())}
    for index, old in enumerate(program):
        codes = _codes_to_try(layout, old)
        earlier, best = best, {}
        for before, (flips, prefix) in earlier.items():
            for code in codes:
                after = execute(layout.board, before, index, code)
                candidate = (flips + (code ^ old).bit_count(), (*prefix, code))
                if _is_promising(layout, after):
                    best[after] = min(candidate, best.get(after, candidate))
    return {ended: rewritten for ended, (_, rewritten) in best.items()}


def _codes_to_try(layout: Layout, old: int) -> list[int]:
    """Of all the codes that mean the same, the one fewest flips away from `old`."""
    probe = Piece(x=0, y=0, scale=2, turns=0, colour=0)
    codes = sorted(range(2 ** len(layout.panel.switches)), key=lambda c: -(c ^ old).bit_count())
    return list({obey(probe, code): code for code in codes}.values())


def _is_promising(layout: Layout, piece: Piece) -> bool:
    """One instruction gives any colour or direction, so no others are needed on the way."""
    first, socket = layout.first_piece, layout.board.socket
    return (
        piece.colour in (first.colour, socket.colour)
        and piece.turns in (first.turns, socket.turns)
        and piece.scale <= max(first.scale, socket.scale)
    )


def _flips(panel: Panel, old: Program, new: Program) -> list[Move]:
    return [
        _click_switch(panel, column, switch)
        for column, (was, wanted) in enumerate(zip(old, new, strict=True))
        for switch in panel.switches
        if (was ^ wanted) & switch.worth
    ]


def _click_switch(panel: Panel, column: int, switch: Switch) -> Click:
    x, y = panel.box.x + SWITCH_WIDTH * column, panel.box.y + SWITCH_HEIGHT * switch.row
    return _click_middle(Box(x, y, SWITCH_WIDTH, SWITCH_HEIGHT))


def _click_middle(box: Box) -> Click:
    return Click(box.x + box.width // 2, box.y + box.height // 2)
