"""The page of a verified certificate. It is made from source and data, since no Python is run."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .. import _types as t
from .._proof.evidence import Evidence
from .._proof.source import ModelSource
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Logged, Record, Recording, Transition
from .._screens.pictures import Screen
from .._vocabulary.actions import Click
from .page import filled, title_of
from .player import Tables, spelled
from .sources import definitions_of, rule_pair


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
        self._fields = [_rows(data, source.reading) for data in evidence.readings]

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


def _rows(data: Any, type_: t.Type) -> dict[str, str]:
    value = type_.rebuild(data, lambda _, name: _StandIn(name))
    held = value.held if isinstance(type_, t.Record) else {"state": value}
    return {name: spelled(part) for name, part in held.items()}


@dataclass(frozen=True, eq=False, repr=False)
class _StandIn:
    """For a class of the model, and for its values, which are only to be spelled."""

    text: str
    held: dict[str, Any] = field(default_factory=dict)

    def __call__(self, /, **held: Any) -> "_StandIn":
        inside = ", ".join(f"{name}={spelled(part)}" for name, part in held.items())
        return _StandIn(f"{self.text}({inside})", held)

    def __getitem__(self, member: str) -> "_StandIn":
        return _StandIn(f"{self.text}.{member}")

    def __repr__(self) -> str:
        return self.text
