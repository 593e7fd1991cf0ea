"""The page of a verified certificate. It is made from source and data, since no Python is run."""

from dataclasses import field, make_dataclass, replace
from enum import Enum
from typing import Any

from .. import _types as t
from .._proof.evidence import Evidence
from .._proof.source import ModelSource
from .._recordings.episodes import Frame, Record
from .._runner.readings import Readings
from .._types.base import Data
from .._vocabulary.chance import Chosen
from .page import filled, title_of
from .player import Player
from .sources import definitions_of, rule_pair


def verified_page(source: ModelSource, record: Record, evidence: Evidence, result: object) -> bytes:
    """`result` is the verdict of `extract verify`."""
    names = [rule.name for rule in source.rules]
    places = [f"model/rules/{name}.py" for name in names]
    readings = _values(evidence.readings, source.reading), _values(evidence.actions, source.action)
    has_own_actions = source.action != source.compiler.vocabulary("Action")
    read = _with_choices(evidence.read(record.recordings, *readings), record, evidence)
    player = Player(read, has_own_actions)
    player.is_partial = bool(source.compiler.literal(source.path, "PARTIAL_LOG", False))
    player.has_reader = bool(source.engine) or source.compiler.defines(source.path, "read")
    for recording in record.recordings:
        in_scope = [evidence.recordings[recording.name].hits[name] for name in names]
        for at, case in enumerate(evidence.cases(recording)):
            for transition in case.transitions:
                player.rules[transition.after] = [n for n, b in enumerate(in_scope) if b[at] == "1"]
    games = sorted({e.game for one in record.recordings for e in one.episodes if e.game})
    recordings = player.recordings(record, games or None)
    return filled(
        "verified.html",
        player.data(recordings, {name: evidence.hits(name) for name in names}, evidence.undrawn),
        title=title_of(source.compiler.docstring(source.path) or "", tuple(games)),
        result=result,
        rules=[
            rule_pair(source, source.root / place, place, rule.description)
            for place, rule in zip(places, source.rules, strict=True)
        ],
        sources=definitions_of(source),
        rule_names=names,
        violated=[],
        fails=False,
    )


def _with_choices(readings: Readings, record: Record, evidence: Evidence) -> Readings:
    moves, openings = dict[Frame, Chosen](), dict[Frame, Chosen]()
    for recording in record.recordings:
        own, frames = evidence.recordings[recording.name], dict(enumerate(recording.frames))
        for found, stored in ((moves, own.choices), (openings, own.openings)):
            found |= {frames[n]: Chosen(None, tuple(stored[n])) for n in stored.keys() & frames}
    return replace(readings, moves=moves, openings=openings)


def _values(stored: list[Data], type_: t.Type) -> list[Any]:
    """They are only shown, so each class has a stand-in with its name and its fields."""
    classes: dict[tuple[str, str], Any] = {}
    for one in t.within(type_):
        if isinstance(one, t.Enum):
            classes[one.origin.path, one.name] = Enum(one.name, one.members)
        elif isinstance(one, t.Record):
            fields = [(name, Any, field(default=None)) for name in one.fields]
            classes[one.origin.path, one.name] = make_dataclass(one.name, fields, unsafe_hash=True)
    return [type_.rebuild(data, lambda *place: classes[place]) for data in stored]
