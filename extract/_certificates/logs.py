"""Holding the stored data of a log against the log's own lines.

A screen needs the model's reader, which is never run here. A logged state needs only its type. What
the type does not tell (a default, or a computed value of an enum) is taken as it is stored.
"""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from .._compiler import types as t
from .._compiler.values import ValueMismatch, to_data
from .._model.typed_json import _TAGS, Misfit, TypedReader, _plain
from .._proof.evidence import Evidence
from .._proof.translating import ModelSource
from .._recordings.actions import parse_action
from .._recordings.episodes import Logged, Recording

_SCALARS: dict[t.Type, tuple[type, ...]] = {
    t.INT: (int,),
    t.BOOL: (bool,),
    t.FLOAT: (float,),
    t.FRACTION: (Fraction,),
    t.STR: (str,),
    t.NONE: (type(None),),
    t.NUMBER: (int, float, Fraction),
}


def log_faults(source: ModelSource, evidence: Evidence, recording: Recording) -> Iterator[str]:
    """Each line whose state, action or layout is stored as something else."""
    defines = {
        name: source.compiler.defines(source.path, name)
        for name in ("read", "read_layout", "Layout", "Action")
    }
    matcher, own = _Matcher(source), evidence.recordings[recording.name]
    for frame, reading, action in zip(recording.frames, own.readings, own.actions, strict=True):
        fits = {}
        if isinstance(frame.shown, Logged) and not defines["read"]:
            fits["state"] = reading is not None and matcher.agrees(
                json.loads(frame.shown.text), evidence.readings[reading], source.reading
            )
        if isinstance(frame.action, Logged) and action is not None:
            agrees = matcher.agrees if defines["Action"] else _is_arc_action
            logged = json.loads(frame.action.text)
            fits["action"] = agrees(logged, evidence.actions[action], source.action)
        if frame.logged_layout and defines["Layout"] and not defines["read_layout"]:
            logged, layout = json.loads(frame.logged_layout.text), frame.shown_level
            fits["layout"] = matcher.agrees(logged, evidence.layouts[layout], source.layout)
        for what in (what for what, fit in fits.items() if not fit):
            place = f"recordings/{recording.name}:{frame.line}"
            yield f"{place}: the stored {what} is not the logged one"


def _is_arc_action(logged: Any, data: Any, type_: t.Type) -> bool:
    try:
        return bool(to_data(parse_action(str(logged)), type_) == data)
    except (ValueError, ValueMismatch):
        return False


class _Matcher:
    def __init__(self, source: ModelSource) -> None:
        self._source = source
        self._values = cache(self._written_values)

    def agrees(self, logged: Any, data: Any, type_: t.Type) -> bool:
        match type_:
            case t.Optional(held):
                return logged is None if data is None else self.agrees(logged, data[0], held)
            case t.Union(members):
                named = [member for member in members if _is_named(logged, member)]
                chosen = members[data[0]]
                return chosen in (named or members) and self.agrees(logged, data[1], chosen)
            case t.Record():
                return self._record(logged, data, type_)
            case t.Sequence(item):
                return self._each(logged, data, [item] * len(data))
            case t.Tuple(items):
                return self._each(logged, data, list(items))
            case t.Dict(key, held):
                pairs = list(map(list, logged.items())) if isinstance(logged, dict) else logged
                return self.agrees(pairs, data, t.Sequence(t.Tuple((key, held))))
            case t.Set(item) if isinstance(logged, list):
                table = [[self.agrees(one, other, item) for other in data] for one in logged]
                covered = (any(row[n] for row in table) for n in range(len(data)))
                return all(map(any, table)) and all(covered)
            case t.Enum():
                return self._member(logged, data, type_)
            case t.Choice():
                return bool(logged == data)
            case t.Bounded():
                return self.agrees(logged, data, t.INT)
        for kind in _SCALARS.get(type_, ()):
            with suppress(Misfit, OverflowError):
                if to_data(TypedReader().read(logged, kind, ""), type_) == data:
                    return True
        return False

    def _each(self, logged: Any, data: list[Any], types: list[t.Type]) -> bool:
        fits = isinstance(logged, list) and len(logged) == len(data)
        return fits and all(map(self.agrees, logged, data, types))

    def _record(self, logged: Any, data: list[Any], record: t.Record) -> bool:
        if isinstance(logged, str):
            return _is_named(logged, record)
        if not isinstance(logged, dict):
            return self._each(logged, data, list(record.fields.values()))
        fields = zip(record.fields.items(), data, strict=True)
        return all(self.agrees(logged[n], part, held) for (n, held), part in fields if n in logged)

    def _member(self, logged: Any, name: str, enum: t.Enum) -> bool:
        values = self._values(enum)
        by_value = [n for n, v in values.items() if type(v) is type(logged) and v == logged]
        by_name = [n for n in enum.members if _plain(n) == _plain(logged)]
        return name in (by_value or by_name or set(enum.members) - values.keys())

    def _written_values(self, enum: t.Enum) -> dict[str, object]:
        values = {}
        with suppress(OSError):
            tree = ast.parse((self._source.root / enum.origin.path).read_bytes())
            classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
            for statement in (s for node in classes if node.name == enum.name for s in node.body):
                match statement:
                    case ast.Assign([ast.Name(name)], ast.Constant(value)) if name in enum.members:
                        values[name] = value
        return dict(values)


def _is_named(logged: Any, type_: t.Type) -> bool:
    if not isinstance(type_, t.Record):
        return False
    if isinstance(logged, dict):
        logged = next((logged[k] for k in _TAGS if k in logged and k not in type_.fields), None)
    return isinstance(logged, str) and _plain(logged) == _plain(type_.name)
