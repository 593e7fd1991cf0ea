"""Actions as text: `up`, `click:26,42`, `off-grid`, `reset`. No shell needs these quoted."""

import re
from typing import Final

from .._vocabulary.actions import OFF_GRID, RESET, Action, Click, Key, OffGridClick, Reset
from .._vocabulary.chance import Chosen
from .episodes import UNNAMED, Logged

CLICK_ID: Final = 6
GRID: Final = range(64)
BY_ID: Final[dict[int, Action]] = {0: RESET} | {key.value: key for key in Key}

_NAMED: Final[dict[str, Action]] = {
    "reset": RESET,
    "off-grid": OFF_GRID,
    "off_grid": OFF_GRID,
    "space": Key.INTERACT,
    **{key.name.lower(): key for key in Key},
    **{f"action{key.value}": key for key in Key},
}
_NUMBER = r"\s*(-?[0-9]{1,9})\s*"
_CLICK = re.compile(rf"(?:click|action6)?\s*[:(]?\s*(?:x=)?{_NUMBER},\s*(?:y=)?{_NUMBER}\)?")
_ENUM_MEMBER = re.compile(r"<(\w+\.\w+): [^<>]*>")
_MOUSE = re.compile(rf"mouse\(\s*row={_NUMBER},\s*col={_NUMBER}\)")


def click_at(x: int, y: int) -> Click | OffGridClick:
    return Click(x, y) if x in GRID and y in GRID else OFF_GRID


def parse_action(text: str) -> Action:
    """The action that `format_action`, ARC or Python spells so. Raises `ValueError`."""
    word = text.strip().lower().removeprefix("key.")
    if word in _NAMED:
        return _NAMED[word]
    if found := _CLICK.fullmatch(word):
        return click_at(int(found[1]), int(found[2]))
    if found := _MOUSE.fullmatch(word):
        return click_at(int(found[2]), int(found[1]))
    keys = ", ".join(key.name.lower() for key in Key)
    raise ValueError(f"{text[:60]!r} is no action: write {keys}, click:X,Y, off-grid or reset")


def format_action(action: object) -> str:
    """An ARC action in the form that `parse_action` reads; a system's own as Python shows it."""
    match action:
        case Key():
            return action.name.lower()
        case Click(x, y):
            return f"click:{x},{y}"
        case OffGridClick():
            return "off-grid"
        case Reset():
            return "reset"
        case Chosen(move, choices, taken):
            shown = map(as_python, taken) if taken else (f"option {n}" for n in choices)
            name = "start" if move is None else format_action(move)
            return f"{name} choosing {', '.join(shown)}" if choices else name
        case Logged(text):
            return "an unnamed action" if action == UNNAMED else text
    return as_python(action)


def as_python(value: object) -> str:
    """`repr`, but with `Key.UP` for `<Key.UP: 1>`, so that it can be pasted."""
    # NumPy gives each row of an array a line.
    return _ENUM_MEMBER.sub(r"\1", re.sub(r",\n\s+", ", ", repr(value)))
