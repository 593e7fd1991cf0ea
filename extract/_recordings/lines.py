"""Parsing one entry's JSON. Animation layers stay undecoded bytes, and unknown keys are skipped."""

import json
from typing import Any

import msgspec

from . import limits


class ActionInput(msgspec.Struct):
    id: Any = None
    data: Any = None


class Line(msgspec.Struct):
    """The keys that any dialect gives a meaning. `dialects` checks their values."""

    data: "Line | list[Any] | str | float | bool | None" = None
    timestamp: Any = None
    game_id: Any = None
    state: Any = None
    # ARC's recorders
    frame: list[msgspec.Raw] | dict[str, Any] | str | float | bool | None = None
    action_input: ActionInput | None = None
    guid: Any = None
    levels_completed: Any = None
    score: Any = None
    # Flat events
    board: list[msgspec.Raw] | dict[str, Any] | str | float | bool | None = None
    type: Any = None
    action_name: Any = None
    action_display: Any = None
    # Logs
    action: Any = None
    run: Any = None
    level: Any = None
    layout: Any = None
    outcome: Any = None


class NotJson(ValueError):
    def __init__(self, cause: str, column: int | None = None) -> None:
        super().__init__(cause)
        self.column = column


_LINE = msgspec.json.Decoder(Line)
_TOO_DEEP = f"values nest more than {limits.NESTING} deep"


def parse(text: bytes) -> Line:
    """Raises `NotJson`, or another `ValueError`."""
    try:
        try:
            return _LINE.decode(text)
        except ValueError:
            return _LINE.decode(_repaired(text))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise ValueError(f"the line has the wrong shape: {error}") from None


def _repaired(text: bytes) -> bytes:
    """Strict JSON, from what agents leave in their notes: NaN, half a surrogate, a code page."""
    try:
        value = json.loads(text.decode(errors="replace"), parse_constant=str)
    except json.JSONDecodeError as error:
        raise NotJson(error.msg.removesuffix(" at").lower(), error.pos + 1) from None
    if not isinstance(value, dict):
        raise NotJson("expected an object")
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def as_text(value: object) -> str:
    """A parsed value as JSON again. Raises `ValueError` if it nests too deeply."""
    layer: list[Any] = [value]
    for _ in range(limits.NESTING + 1):
        parts = (v.values() if isinstance(v, dict) else v for v in layer if type(v) in (dict, list))
        if not (layer := [item for part in parts for item in part]):
            return json.dumps(value, ensure_ascii=False)
    raise ValueError(_TOO_DEEP)
