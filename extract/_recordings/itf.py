"""Reading the Informal Trace Format of Apalache and Quint: ADR-015 in Apalache's manual."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final

import msgspec

from .._screens.pictures import Screen
from . import limits
from .actions import parse_action
from .dialects import Event, level_of
from .episodes import Logged
from .lines import TAGS, as_text, parse_object
from .streams import Entry

# The variables of `quint run --mbt`, and what its first releases called them.
ACTION_TAKEN: Final = ("mbt::actionTaken", "action_taken")
PICKS: Final = ("mbt::nondetPicks", "nondet_picks")
# In a `#meta`: what a run of a model has, and the format has no place for.
OURS: Final = "extract"
_INTEGER = re.compile(r"-?[0-9]{1,4000}")


class _Outline(msgspec.Struct):
    vars: list[str]
    states: list[msgspec.Raw]
    params: list[str] | None = None


def is_trace(text: bytes) -> bool:
    if b'"states"' not in text or b'"vars"' not in text:
        return False
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw]).keys()
    except (ValueError, RecursionError):
        return False
    return keys >= {"states", "vars"} and keys.isdisjoint({"state", "frame", "board"})


class Trace:
    """One trace. Its methods raise `ValueError` where it breaks the format."""

    def __init__(self, entry: Entry) -> None:
        try:
            outline = msgspec.json.decode(entry.text, type=_Outline)
        except (msgspec.ValidationError, RecursionError) as error:
            raise ValueError(f"this is not a valid ITF trace: {error}") from None
        self._entry, self._states = entry, outline.states
        self._params = _short_names(outline.params or ())
        others = {*self._params, *ACTION_TAKEN, *PICKS}
        self._vars = _short_names(name for name in outline.vars if name not in others)
        first = parse_object(bytes(self._states[0])) if self._states else {}
        self.names_actions = any(name in first for name in ACTION_TAKEN)

    def entries(self) -> Iterator[Entry]:
        """The states. Where several share a line, they are numbered on from it."""
        text, line, number = self._entry.text, self._entry.line, 0
        counted, end = 0, text.find(b'"states"')
        for state in map(bytes, self._states):
            start = text.find(state, end)
            line += text.count(b"\n", counted, start)
            counted, end, number = start, start + len(state), max(line, number + 1)
            yield Entry(number, state, is_closed=True)

    def variables(self, state: dict[str, Any]) -> dict[str, Any]:
        if missing := [name for name in self._vars if name not in state]:
            raise ValueError(f'the state lacks {missing[0]!r}, which "vars" lists')
        return {short: state[name] for name, short in self._vars.items()}

    def other_keys(self, state: dict[str, Any]) -> dict[str, Any]:
        """Those of a log's line."""
        ours = _ours(state)
        layout = {short: state[name] for name, short in self._params.items() if name in state}
        found = {"layout": layout or None, "action": ours.get("action", self._action(state))}
        return found | {key: ours.get(key) for key in ("level", "outcome")}

    def _action(self, state: dict[str, Any]) -> Any:
        name = next((state[key] for key in ACTION_TAKEN if key in state), None)
        picks: Any = next((state[key] for key in PICKS if key in state), {})
        if self.names_actions and not (isinstance(name, str) and isinstance(picks, dict)):
            raise ValueError(f"{ACTION_TAKEN[0]} must be a string, and {PICKS[0]} a record")
        if not self.names_actions:
            return None
        made = {key: _picked(pick) for key, pick in picks.items() if _tag(pick) != "None"}
        tag = next((tag for tag in TAGS if tag not in made), TAGS[0])
        return {tag: name, **made} if made else name


def _ours(state: dict[str, Any]) -> dict[str, Any]:
    meta = state.get("#meta")
    return ours if isinstance(meta, dict) and isinstance(ours := meta.get(OURS), dict) else {}


def drawn_event(state: dict[str, Any]) -> Event | None:
    """A run of a model that draws is read as a recording of its screens. The last may be absent."""
    if "layers" not in (ours := _ours(state)):
        return None
    try:
        layers = [Screen.parse(" ".join(rows)) for rows in ours["layers"]]
    except TypeError:
        raise ValueError("the layers must be lists of rows of hex digits") from None
    ending = {"won": "WIN", "lost": "GAME_OVER"}.get(str(ours.get("outcome")))
    sizes = {(layer.width, layer.height) for layer in layers}
    if not (layers or ending) or (sizes and not _are_screens(sizes)):
        raise ValueError(f"the layers must have one size, from 1 to {limits.SCREEN_SIDE} a side")
    return Event(
        None,
        parse_action(str(ours.get("action", "reset"))),
        level_of(ours.get("level"), "level"),
        ending or "NOT_FINISHED",
        layers[-1] if layers else None,
        opens_run="action" not in ours,
        layers=tuple(layers[:-1]),
        layer_count=max(len(layers), 1),
    )


def _are_screens(sizes: set[tuple[int, int]]) -> bool:
    return len(sizes) == 1 and all(0 < side <= limits.SCREEN_SIDE for side in min(sizes))


def _tag(value: Any) -> Any:
    return value["tag"] if isinstance(value, dict) and value.keys() == {"tag", "value"} else None


def _picked(pick: Any) -> Any:
    return pick["value"] if _tag(pick) == "Some" else pick


def _short_names(names: Iterable[str]) -> dict[str, str]:
    """Quint puts the module before a name, as in `bank::total`. That goes, where it can."""
    short = {name: name.rpartition("::")[2] for name in names}
    uses = Counter(short.values())
    return {name: s if uses[s] == 1 else name.replace("::", "_") for name, s in short.items()}


def logged(value: Any) -> Logged:
    # First, since it refuses what nests too deeply to be followed.
    written = as_text(value)
    text = as_text(plain(value))
    return Logged(text, itf=None if written == text else written)


def plain(value: Any) -> Any:
    """As a log would write it. A variant stays an object with `tag` and `value`."""
    if isinstance(value, list):
        return list(map(plain, value))
    if not isinstance(value, dict):
        return value
    match next(iter(value.items())) if len(value) == 1 else None:
        case "#bigint", str(digits) if _INTEGER.fullmatch(digits):
            return int(digits)
        case "#tup" | "#set", list(items):
            return plain(items)
        case "#map", list(pairs) if all(type(pair) is list and len(pair) == 2 for pair in pairs):
            pairs = plain(pairs)
            if len({as_text(key) for key, _ in pairs}) < len(pairs):
                raise ValueError("a #map has one key twice")
            return dict(pairs) if all(type(key) is str for key, _ in pairs) else pairs
        case ("#bigint" | "#tup" | "#set" | "#map") as mark, content:
            raise ValueError(f"ITF has no {mark} of {as_text(content)[:60]}")
    return {key: plain(part) for key, part in value.items()}
