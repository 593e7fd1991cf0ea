"""Lines that hold a whole transition: `{"before": {…}, "action": …, "after": {…}}`."""

import msgspec

from .lines import ActionInput, Line, parse


class _Gridded(msgspec.Struct):
    grid: list[msgspec.Raw] | None = None


def halves(line: Line) -> tuple[Line, Line] | None:
    """None unless both halves have a screen. Raises `ValueError`."""
    if not (line.before and line.after) or line.frame is not None or isinstance(line.state, dict):
        return None
    before, after = _half(bytes(line.before)), _half(bytes(line.after))
    if before is None or after is None:
        return None
    if after.action_input is None:
        named = line.action if isinstance(line.action, dict) else {"id": line.action}
        after.action_input = ActionInput(named.get("id", named.get("action")), named)
    return before, after


def _half(text: bytes) -> Line | None:
    try:
        half, grid = parse(text), msgspec.json.decode(text, type=_Gridded).grid
    except (ValueError, RecursionError):
        return None
    half.frame = half.frame or grid
    is_screen = isinstance(half.frame, list) and isinstance(half.state, str)
    return half if is_screen else None
