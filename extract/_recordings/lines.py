"""Parsing one entry's JSON. Animation layers stay undecoded bytes, and unknown keys are skipped."""

import json
import re
from typing import Any, Final, TypeVar

import msgspec

from . import limits

# The keys under which an object may have the name of its class.
TAGS: Final = ("type", "kind", "action", "op", "name", "tag")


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
    # Pairs of lines, which call a settled screen `grid`
    before: msgspec.Raw = msgspec.Raw()
    after: msgspec.Raw = msgspec.Raw()
    # Logs
    action: Any = None
    run: Any = None
    level: Any = None
    layout: Any = None
    outcome: Any = None


class NotJson(ValueError):
    def __init__(self, cause: str, column: int | None = None, *, is_cut: bool = False) -> None:
        super().__init__(cause)
        # `is_cut` says that more text could make it valid.
        self.column, self.is_cut = column, is_cut


_LINE = msgspec.json.Decoder(Line)
_OBJECT = msgspec.json.Decoder(dict[str, Any])
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_Parsed = TypeVar("_Parsed")
_WORDS = ("true", "false", "null", "NaN", "Infinity", "-Infinity")
_TOO_DEEP = f"values nest more than {limits.NESTING} deep"


def parse(text: bytes) -> Line:
    """Raises `NotJson`, or another `ValueError`."""
    return _parsed(_LINE, text)


def parse_object(text: bytes) -> dict[str, Any]:
    """Like `parse`, with every key."""
    return _parsed(_OBJECT, text)


def _parsed(decoder: "msgspec.json.Decoder[_Parsed]", text: bytes) -> _Parsed:
    try:
        try:
            return decoder.decode(text)
        except ValueError:
            return decoder.decode(_repaired(text))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except msgspec.ValidationError as error:
        raise ValueError(f"the line has the wrong shape: {error}") from None


def _repaired(text: bytes) -> bytes:
    """Strict JSON, from what agents leave in their notes: NaN, half a surrogate, a code page."""
    try:
        value = json.loads(text.decode(errors="replace"), parse_constant=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        raise NotJson(cause, error.pos + 1, is_cut=_is_cut(error)) from None
    if not isinstance(value, dict):
        raise NotJson("expected an object")
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def _is_cut(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :].rstrip()
    if not rest or error.msg.startswith("Unterminated string"):
        return True
    if error.msg.startswith("Expecting value"):
        return any(word.startswith(rest) for word in _WORDS)
    if error.msg.startswith("Invalid \\u"):
        return bool(re.fullmatch(r"\\?u[0-9a-fA-F]{0,4}", rest))
    return error.doc[error.pos - 1].isdigit() and bool(re.fullmatch(r"\.|[eE][+-]?", rest))


def as_text(value: object) -> str:
    """A parsed value as JSON again. Raises `ValueError` if it nests too deeply."""
    try:
        text = _ENCODER.encode(value)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") <= limits.NESTING:
        return text
    layer: list[Any] = [value]
    for _ in range(limits.NESTING + 1):
        held = (v for v in layer if isinstance(v, dict | list))
        parts = (v.values() if isinstance(v, dict) else v for v in held)
        if not (layer := [item for part in parts for item in part]):
            return text
    raise ValueError(_TOO_DEEP)
