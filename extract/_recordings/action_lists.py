"""The actions in a file, to be played again: a recording, with or without frames, or a list."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._errors import Place, refused
from .._vocabulary.actions import RESET, Action
from .actions import parse_action
from .dialects import action_of
from .lines import ActionInput
from .streams import text_lines

_HINT = 'give a recording, or a list such as ["up", "ACTION2", 3, [6, 26, 42], "click:26,42"]'


@dataclass(frozen=True)
class ActionList:
    # Without the RESET that opens every run.
    actions: tuple[Action, ...]
    game: str | None


def read_actions(path: Path) -> ActionList:
    actions: list[Action] = []
    games, runs = set[str](), set[str]()
    for line, item in _items(path):
        inner = item.get("data") if isinstance(item, dict) else None
        item = (
            inner if isinstance(inner, dict) and "id" not in item and _has_action(inner) else item
        )
        try:
            action = _action(item)
        except ValueError as error:
            raise refused(str(error), Place(path, line), _HINT, "bad-action") from None
        if action is not None:
            actions.append(action)
            games.update(_texts(item, "game_id"))
            runs.update(_texts(item, "guid"))
    if len(games) > 1 or len(runs) > 1:
        cause = f"the file holds several {'games' if len(games) > 1 else 'runs'}"
        raise refused(cause, Place(path), "give each a file of its own", "bad-action")
    if not actions:
        raise refused("the file holds no action", Place(path), _HINT, "bad-action")
    return ActionList(tuple(actions[actions[0] == RESET :]), min(games, default=None))


def _items(path: Path) -> list[tuple[int | None, Any]]:
    """Those of one JSON array, or one a line."""
    lines = enumerate(text_lines(path, []), 1)
    numbered: list[tuple[int | None, Any]] = []
    for number, text in ((number, text.strip()) for number, text in lines if text.strip()):
        value = _parsed(text)
        if not numbered and isinstance(value, str) and text.startswith(("[", "{")):
            value, number = _parsed(text + "".join(rest for _, rest in lines)), 0
        numbered.append((number or None, value))
    if len(numbered) == 1:
        whole = numbered[0][1]
        whole = whole.get("actions", whole) if isinstance(whole, dict) else whole
        if isinstance(whole, list) and not (_is_click(whole) and numbered[0][0]):
            return [(numbered[0][0], item) for item in whole]
    return numbered


def _parsed(text: str) -> Any:
    """The text itself, if it is no JSON. A frame is dropped at once: it may be large."""
    try:
        return json.loads(text, object_hook=lambda one: one | {"frame": None, "board": None})
    except (ValueError, RecursionError):
        return text


def _is_click(item: list[Any]) -> bool:
    return len(item) == 3 and item[0] in (6, "6", "ACTION6")


def _has_action(item: dict[str, Any]) -> bool:
    return not item.keys().isdisjoint(("action_input", "action_name", "action", "id"))


def action_in(item: Any) -> Action:
    """A name, an id, or `[6, x, y]`. Raises `ValueError`."""
    if (action := _action(item)) is None:
        raise ValueError(f"{item!r:.60} is no action")
    return action


def _action(item: Any) -> Action | None:
    """None for a note."""
    match item:
        case {"action_input": dict(inner)} | {"action": dict(inner)}:
            return _action(inner)
        case {"type": "initial"}:
            return RESET
        case {"type": "analysis"}:
            return None
        case {"action_name": "ACTION6", "action_display": str(text)}:
            return parse_action(text)
        case {"id": name} | {"action_name": name} | {"action": name} if name is not None:
            at = item["data"] if isinstance(item.get("data"), dict) else item
            return action_of(ActionInput(name, at)) if "x" in at else _action(name)
        case dict():
            return None
        case [name, x, y] if _is_click(item):
            return action_of(ActionInput(name, {"x": x, "y": y}))
        case [name]:
            return _action(name)
        case str(text) if not text.isdecimal():
            return parse_action(text)
    return action_of(ActionInput(item))


def _texts(item: Any, key: str) -> list[str]:
    """What the key holds in an item, or in the data of its action."""
    if not isinstance(item, dict):
        return []
    own = [item[key]] if isinstance(item.get(key), str) and item[key] else []
    return own or _texts(item.get("action_input"), key) or _texts(item.get("data"), key)
