"""A game as a model. Python runs this on the real engine, and the compiler translates it.

A world is the game between two actions, with the settled screen as one more attribute: drawing may
change a display, so it cannot be left to `render`. A layout is a level's first world.
"""

from typing import Any

from arcengine import ActionInput, GameAction, GameState

from .._screens.pictures import Screen
from .._vocabulary.actions import OFF_GRID, Click, Key, Move
from .._vocabulary.outcomes import LOST, WON

# The engine raises where an action takes more.
_MOST_LAYERS = 1001


def action_input(action: Move) -> Any:
    """What arc-agi sends to the engine."""
    if isinstance(action, Key):
        return ActionInput(id=GameAction.from_id(action.value))
    if isinstance(action, Click):
        return ActionInput(id=GameAction.ACTION6, data={"x": action.x, "y": action.y})
    return ActionInput(id=GameAction.ACTION6, data={"x": -1, "y": -1})


def start(layout: Any) -> Any:
    return layout


def _next_layer(game: Any) -> Any:
    game.step()
    return game.camera.render(game.current_level.get_sprites())


def _layers(game: Any, action: Move) -> list[Any]:
    """The engine's `perform_action`, up to the point at which it would set up the next level."""
    game._action = action_input(action)
    game._action_complete = False
    if hasattr(game, "_action_count"):
        game._action_count += 1
    # Outside the loop, `solve` can follow a click into the first layer.
    layers = [_next_layer(game)]
    for _ in range(_MOST_LAYERS - 1):
        if game._next_level or game._action_complete:
            break
        layers.append(_next_layer(game))
    if not (game._next_level or game._action_complete):
        raise ValueError("the action takes more layers than the engine allows")
    return layers


def animate(_layout: Any, game: Any, action: Move) -> list[Screen]:
    """After a win, the settled screen is the next level's."""
    layers = _layers(game, action)
    return [Screen.from_rows(layer) for layer in (layers if game._next_level else layers[:-1])]


def render_end(_layout: Any, game: Any, action: Move) -> Screen:
    return Screen.from_rows(_layers(game, action)[-1])


def step(_layout: Any, game: Any, action: Move) -> Any:
    completed = game._score
    layer = _layers(game, action)[-1]
    if game._score > completed and game._state == GameState.GAME_OVER:
        # A recording counts this as a win, but the player cannot go on.
        raise ValueError("the game completes the level and is lost, in one action")
    if game._score > completed or game._state == GameState.WIN:
        return WON
    # The count falls where the game begins again.
    if game._score < completed or game._state == GameState.GAME_OVER:
        return LOST
    if game._next_level:
        raise ValueError("the game leaves a level that was not completed")
    game.settled_screen = Screen.from_rows(layer)
    del game._action
    if hasattr(game, "_full_reset"):
        game._full_reset = False
    return game


def render(_layout: Any, game: Any) -> Any:
    return game.settled_screen


def actions(_layout: Any, game: Any) -> list[Move]:
    """The keys that the game offers; and if it offers clicks, one in each cell of its grid."""
    offered = game._available_actions
    moves: list[Move] = [key for key in Key if key.value in offered]
    if GameAction.ACTION6.value in offered:
        # The middle of the screen is always on the grid. Asking about every pixel would take as
        # long as fifty steps.
        cell = game.camera.display_to_grid
        columns = [x for x in range(64) if x == 63 or cell(x, 32) != cell(x + 1, 32)]
        rows = [y for y in range(64) if y == 63 or cell(32, y) != cell(32, y + 1)]
        cells = {cell(x, y): Click(x, y) for y in rows for x in columns}
        moves += [*cells.values(), OFF_GRID]
    return moves
