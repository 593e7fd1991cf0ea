"""How the game plays. Lean gets a translation of this."""

from dataclasses import replace

from extract import LOST, WON, Action, Click, Key, Move, Outcome

from .mechanics import ORANGE, STILL, Box, Place, clicked_cell, inside, plus, share, stands_on
from .water import pour, succeeds
from .world import GREEN_BAR_MOVES, HIGHEST_ROW, PRESSES_ALLOWED, Layout, Thing, World, pieces_of


def heading(action: Action) -> Place:
    """The step that a key asks of the player."""
    if action == Key.UP:
        return Place(0, -1)
    if action == Key.DOWN:
        return Place(0, 1)
    if action == Key.LEFT:
        return Place(-1, 0)
    if action == Key.RIGHT:
        return Place(1, 0)
    return STILL


def upright(layout: Layout, piece: Thing) -> Place:
    """Where the piece is, with the level turned so that water falls down."""
    x, y, width, height = piece.box
    if layout.down.y > 0:
        return piece.at
    return Place(layout.grid.columns - x - width, layout.grid.rows - y - height)


def touches(a: Box, b: Box) -> bool:
    return b.x - a.width <= a.x <= b.x + b.width and b.y - a.height <= a.y <= b.y + b.height


def fits(layout: Layout, piece: Thing) -> bool:
    """Pieces may overlap each other, but keep a cell away from the cups."""
    return (
        stands_on(layout.board, piece.sprite, piece.at, (ORANGE,))
        and upright(layout, piece).y >= HIGHEST_ROW
        and not any(touches(piece.box, cup.box) for cup in layout.cups)
    )


def nearest(layout: Layout, pieces: list[Thing]) -> int:
    """Which piece is nearest to the upright level's top left corner."""
    places = [upright(layout, piece) for piece in pieces]
    distances = [at.x * at.x + at.y * at.y for at in places]
    return distances.index(min(distances))


def start(layout: Layout) -> World:
    return World(
        places=tuple(piece.at for piece in layout.pieces),
        player=nearest(layout, list(layout.pieces)),
        green_bar=layout.bar.slots,
        presses=0,
        moves_spent=0,
    )


def pours(nw: World, action: Move) -> bool:
    return action == Key.INTERACT and nw.presses <= PRESSES_ALLOWED


def next_presses(w: World, action: Move) -> int:
    return w.presses + 1 if action == Key.INTERACT else w.presses


def next_player(layout: Layout, w: World, nw: World, action: Move) -> int:
    """A click in a piece's box selects it, and a pouring selects the nearest."""
    pieces, clicked = pieces_of(layout, w), clicked_cell(layout.grid, action)
    if pours(nw, action):
        return nearest(layout, pieces)
    return next((n for n, piece in enumerate(pieces) if inside(clicked, piece.box)), w.player)


def next_places(layout: Layout, w: World, action: Move) -> tuple[Place, ...]:
    """The player takes a step, if the way is free."""
    piece, at = layout.pieces[w.player], plus(w.places[w.player], heading(action))
    if not fits(layout, Thing(piece.kind, piece.sprite, at)):
        return w.places
    return (*w.places[: w.player], at, *w.places[w.player + 1 :])


def next_green_bar(layout: Layout, nw: World) -> int:
    """The green bar shows the moves spent."""
    moves = GREEN_BAR_MOVES[layout.level]
    return share(layout.bar.slots, moves - nw.moves_spent, moves)


def advance(layout: Layout, w: World, action: Move) -> World:
    """Each thing changes in turn. `nw` has the new values of those that came before it."""
    nw = replace(w, presses=next_presses(w, action))
    nw = replace(nw, player=next_player(layout, w, nw, action))
    nw = replace(nw, places=next_places(layout, w, action))
    nw = replace(nw, moves_spent=w.moves_spent + 1)
    return replace(nw, green_bar=next_green_bar(layout, nw))


def ending(layout: Layout, nw: World, action: Move) -> Outcome | None:
    if nw.green_bar == 0 or nw.presses > PRESSES_ALLOWED:
        return LOST
    if action == Key.INTERACT and succeeds(layout, pour(layout, nw)):
        return WON
    return None


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    nw = advance(layout, w, action)
    outcome = ending(layout, nw, action)
    return nw if outcome is None else outcome


def actions(layout: Layout, w: World) -> list[Move]:
    """The keys, and a click on each piece."""
    cell, left, top, _, _ = layout.grid
    clicks = [Click(left + at.x * cell, top + at.y * cell) for at in w.places]
    return [Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT, Key.INTERACT, *clicks]
