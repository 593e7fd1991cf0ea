"""What a line means, whichever recorder wrote it. A line with a bad value raises `ValueError`."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .._screens.pictures import Screen
from .._vocabulary.actions import RESET, Action
from .._vocabulary.context import STATES
from . import limits
from .actions import BY_ID, CLICK_ID, click_at, parse_action
from .episodes import UNNAMED, Logged
from .fields import plain_name
from .lines import ActionInput, Line, as_text
from .screens import ScreenDecoder, is_layered

_ACTION_IDS = {"RESET": 0} | {f"ACTION{n}": n for n in range(1, 8)} | {str(n): n for n in range(8)}
_LOG_STATES = {None: "NOT_FINISHED", "won": "WIN", "lost": "GAME_OVER"}


class Skip(Enum):
    """Why a line is no event. The values are shown to the user."""

    NOTE = "notes and scorecards"
    EMPTY = "lines with an empty frame"
    AFTER_END = "actions after the game had ended"
    ACTION_ONLY = "actions with no frame"


# One is made for each line, and a frozen dataclass takes several times as long to make.
@dataclass(slots=True)
class Event:
    """A line that shows something."""

    run: str | None
    action: Action | Logged | None
    # None where a log does not say.
    level: int | None
    state: str
    shown: Screen | Logged | None
    opens_run: bool = False
    layout: Logged | None = None
    timestamp: str | None = None
    layers: tuple[Screen, ...] = ()
    layer_count: int = 1
    keeps_layers: bool = True


def payload(line: Line) -> Line:
    """The line without its envelope."""
    is_bare = line.state is not None or line.frame is not None or line.board is not None
    return line.data if isinstance(line.data, Line) and not is_bare else line


def game_of(line: Line, named: dict[str | None, str | None]) -> str | None:
    """The game of a line that shows something. `named` keeps what a log's opening lines said."""
    inner = payload(line)
    if all(part is None for part in (inner.state, inner.frame, inner.action, inner.action_input)):
        return None
    if inner.game_id is not None and not isinstance(inner.game_id, str):
        raise ValueError(f"game_id must be a string, not {reprlib.repr(inner.game_id)}")
    game = inner.game_id or None
    if inner.action is None and isinstance(inner.state, dict):
        named[run_id(inner.run)] = game
    return game if game or inner.action is None else named.get(run_id(inner.run))


def as_logged(value: Any) -> Logged:
    return Logged(as_text(value))


def event_of(
    line: Line, screens: ScreenDecoder, logged: Callable[[Any], Logged] = as_logged
) -> Event | Skip:
    inner = payload(line)
    if isinstance(inner.state, dict):
        return _logged(inner, logged)
    if inner.frame is not None:
        return _recorded(inner, screens, line.timestamp)
    if inner.board is not None:
        return _flat(inner, screens)
    if inner.action_input is not None or inner.action_name is not None:
        return Skip.ACTION_ONLY
    if inner.action is not None and isinstance(inner.outcome, str):
        return _logged(inner, logged)
    return Skip.NOTE if inner.action is None else Skip.ACTION_ONLY


def _whole(value: Any, name: str) -> int:
    if isinstance(value, str) and value.strip().removeprefix("-").isdecimal():
        return int(value)
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    if value is None:
        raise ValueError(f"{name} is missing")
    raise ValueError(f"{name} must be a whole number, not {reprlib.repr(value)}")


def level_of(value: Any, name: str) -> int:
    if not 0 <= (level := _whole(value, name)) <= limits.LEVEL:
        raise ValueError(f"{name} must be between 0 and {limits.LEVEL:,}, not {level}")
    return level


def _counter(line: Line) -> int:
    if line.levels_completed is None and line.score is not None:
        return level_of(line.score, "score")
    return level_of(line.levels_completed, "levels_completed")


def _state(value: Any) -> str:
    name = str(value).strip().removeprefix("GameState.").upper()
    if name not in STATES:
        raise ValueError(f"state must be one of {', '.join(STATES)}, not {reprlib.repr(value)}")
    return name


def action_of(given: ActionInput | None) -> Action:
    if given is None or given.id is None:
        raise ValueError("the frame has no action_input.id, so nothing says what produced it")
    name = str(given.id).strip().removeprefix("GameAction.").removesuffix(".0").upper()
    if name not in _ACTION_IDS:
        found = reprlib.repr(given.id)
        raise ValueError(f"action id {found} is unknown: ids are 0 to 7, RESET, ACTION1 to ACTION7")
    if (number := _ACTION_IDS[name]) != CLICK_ID:
        return BY_ID[number]
    data = given.data if isinstance(given.data, dict) else {}
    return click_at(_whole(data.get("x"), "the click's x"), _whole(data.get("y"), "the click's y"))


def run_id(value: Any) -> str | None:
    if type(value) is int:
        return str(value)
    return None if value is None else as_text(value)


def _recorded(line: Line, screens: ScreenDecoder, timestamp: Any) -> Event | Skip:
    if not isinstance(line.frame, list):
        raise ValueError("frame must be a list of layers, each a list of rows of colours")
    if not line.frame:
        return Skip.EMPTY
    return Event(
        run_id(line.guid),
        action_of(line.action_input),
        _counter(line),
        _state(line.state),
        settled := screens.settled(line.frame),
        timestamp=timestamp if isinstance(timestamp, str) else None,
        layers=screens.earlier(line.frame, settled),
        keeps_layers=(keeps_layers := is_layered(line.frame)),
        layer_count=len(line.frame) if keeps_layers else 1,
    )


def flat_kind(line: Line) -> str:
    return "action" if line.type is None else plain_name(line.type)


def _flat(line: Line, screens: ScreenDecoder) -> Event | Skip:
    if (kind := flat_kind(line)) not in ("initial", "action"):
        return Skip.NOTE
    if not isinstance(line.board, list):
        raise ValueError("board must be a list of rows of colours")
    if not line.board:
        return Skip.EMPTY
    action: Action
    if opens_run := kind == "initial":
        action = RESET
    elif line.action_name in (None, "ACTION6"):
        if not isinstance(line.action_display, str):
            raise ValueError("the board has no action_display, so nothing says what produced it")
        action = parse_action(line.action_display)
    else:
        action = action_of(ActionInput(line.action_name))
    screen, run, state = screens.settled(line.board), run_id(line.guid), _state(line.state)
    return Event(run, action, _counter(line), state, screen, opens_run, keeps_layers=False)


def _logged(line: Line, logged: Callable[[Any], Logged]) -> Event:
    outcome = line.outcome.lower() if isinstance(line.outcome, str) else line.outcome
    if outcome not in tuple(_LOG_STATES):
        raise ValueError(f'outcome must be "won" or "lost", not {reprlib.repr(line.outcome)}')
    opens_run = line.action is None
    return Event(
        run_id(line.run),
        line.action if opens_run or line.action is UNNAMED else logged(line.action),
        # Later lines often carry a logging level under the same key.
        level_of(line.level, "level") if opens_run and _is_number(line.level) else None,
        _LOG_STATES[outcome],
        None if line.state is None else logged(line.state),
        opens_run,
        logged(line.layout) if opens_run and line.layout is not None else None,
    )


def _is_number(value: Any) -> bool:
    return value is not None and not (isinstance(value, str) and not any(map(str.isdigit, value)))
