"""The page of a verified certificate. It is made from source and data, since no Python is run."""

import json
from collections.abc import Iterator
from typing import Any

from .._compiler import types as t
from .._compiler.values import PICTURES, picture
from .._drawing.pictures import Screen
from .._modelling.actions import Click
from .._proof.evidence import Evidence
from .._proof.translating import ModelSource
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Logged, Record, Recording, Transition
from .page import filled, title_of
from .player import Tables
from .sources import definitions_of, rule_pair
from .values import spelled


def verified_page(source: ModelSource, record: Record, evidence: Evidence, result: object) -> bytes:
    """`result` is the verdict of `extract verify`."""
    names = [rule.name for rule in source.rules]
    places = [f"model/rules/{name}.py" for name in names]
    player = _Player(source, evidence)
    recordings = [{"name": one.name, "steps": list(player.steps(one))} for one in record.recordings]
    own = evidence.recordings.values()
    data = {
        "undrawn": evidence.undrawn,
        "rules": names,
        "hits": [sum(one.hits[name].count("1") for one in own) for name in names],
        "recordings": recordings,
    }
    games = sorted({e.game for one in record.recordings for e in one.episodes if e.game})
    return filled(
        "verified.html",
        data | player.as_data(),
        title=title_of(source.compiler.docstring(source.path) or "", tuple(games)),
        result=result,
        rules=[
            rule_pair(source, source.root / place, place, rule.description)
            for place, rule in zip(places, source.rules, strict=True)
        ],
        sources=definitions_of(source),
        rule_names=names,
        fails=False,
    )


class _Player(Tables):
    def __init__(self, source: ModelSource, evidence: Evidence) -> None:
        super().__init__()
        self._source, self._evidence = source, evidence
        self._fields = [dict(_rows(data, source.reading)) for data in evidence.readings]

    def steps(self, recording: Recording) -> Iterator[dict[str, Any]]:
        own, rules = self._evidence.recordings[recording.name], self._source.rules
        numbers = zip(recording.frames, own.readings, strict=True)
        readings = {frame: self._fields[n] for frame, n in numbers if n is not None}
        moves: dict[Frame, dict[str, Any]] = {}
        for at, case in enumerate(self._evidence.cases(recording)):
            applying = tuple(n for n, rule in enumerate(rules) if own.hits[rule.name][at] == "1")
            for transition in case.transitions:
                moves[transition.after] = self._move(transition, applying, readings)
        for frame in recording.frames:
            step: dict[str, Any] = {"line": frame.line, "level": frame.shown_level}
            if frame not in readings:
                step["unreadable"] = "the certificate holds none"
            if isinstance(frame.shown, Screen):
                step["screen"] = self._screen(frame.shown)
            elif frame in readings:
                step["state"] = self._lists.number(tuple(readings[frame].items()))
            yield step | moves.get(frame, {})

    def _move(
        self, transition: Transition, rules: tuple[int, ...], readings: dict[Frame, dict[str, str]]
    ) -> dict[str, Any]:
        action: Any = transition.after.action
        text = spelled(json.loads(action.text)) if isinstance(action, Logged) else None
        move: dict[str, Any] = {
            "action": text or format_action(action),
            "rules": self._lists.number(rules),
        }
        if isinstance(action, Click):
            move["click"] = (action.x, action.y)
        if transition.outcome:
            move["outcome"] = transition.outcome.name
        if transition.before in readings and transition.after in readings:
            before, after = readings[transition.before], readings[transition.after]
            changed = ((name, before[name], now) for name, now in after.items())
            move["changes"] = self._lists.number(tuple(row for row in changed if row[1] != row[2]))
        return move


def _rows(data: Any, type_: t.Type) -> Iterator[tuple[str, str]]:
    if not isinstance(type_, t.Record):
        yield "state", _text(data, type_)
        return
    for (name, held), part in zip(type_.fields.items(), data, strict=True):
        yield name, _text(part, held)


def _text(data: Any, type_: t.Type) -> str:
    """Stored data, much as Python would spell the value."""
    match type_:
        case t.Record():
            return f"{type_.name}({', '.join(map('='.join, _rows(data, type_)))})"
        case t.Tuple(items):
            return f"({', '.join(map(_text, data, items))})"
        case t.Sequence(item) | t.Set(item):
            return f"[{', '.join(_text(part, item) for part in data)}]"
        case t.Dict(key, held):
            return "{" + ", ".join(f"{_text(k, key)}: {_text(v, held)}" for k, v in data) + "}"
        case t.Optional(held) if data is not None:
            return _text(data[0], held)
        case t.Union(members):
            return _text(data[1], members[data[0]])
        case t.Enum():
            return f"{type_.name}.{data}"
        case t.FLOAT | t.NUMBER if isinstance(data, str):
            return repr(float.fromhex(data))
        case t.FRACTION | t.NUMBER if isinstance(data, list):
            return "{}/{}".format(*data)
    return spelled(picture(data, type_) if type_ in PICTURES else data)
