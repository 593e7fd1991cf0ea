"""Holding the stored data of a log against the log's own lines.

A screen needs the model's reader, which is never run here. A line needs only its type: it is
decoded as `check` decodes it, and must give exactly the data that is stored.
"""

import json
from collections.abc import Callable, Iterator, Set
from enum import Enum
from functools import cache
from typing import Any

from .. import _types as t
from .._proof.evidence import Evidence
from .._proof.source import ModelSource
from .._recordings.episodes import UNNAMED, Frame, Logged, Recording
from .._runner.inference.patterns import PatternReader
from .._runner.readings import Inferred
from .._runner.typed_json import Misfit, TypedReader, arc_action, is_action
from .._types.base import UNKNOWN, ValueMismatch, to_data
from .annotations import Annotations

_MISSING = object()


class _Reader(TypedReader):
    def read(self, value: Any, kind: Any, where: str) -> Any:
        try:
            return super().read(value, kind, where)
        except Misfit:
            # It may be the value of a member that the source computes.
            is_enum = isinstance(kind, type) and issubclass(kind, Enum)
            if is_enum and any(type(member.value) is object for member in kind):
                return UNKNOWN
            raise


class _PartialReader(_Reader, PatternReader):
    hole = UNKNOWN


class Logs:
    """The `unread` frames need no stored state."""

    def __init__(self, source: ModelSource, evidence: Evidence, unread: Set[Frame]) -> None:
        self._source, self._evidence, self._unread = source, evidence, unread
        self._annotations = Annotations(source.root)
        self._reader = _PartialReader() if source.is_partial else _Reader()
        self._defines = cache(lambda name: source.compiler.defines(source.path, name))
        self._kind = cache(self._annotation)
        # The values of which some part had to be taken as it is stored.
        self.partly_held = 0
        # Whether some step leads to a state that has a field.
        self.has_a_value = False

    def faults(self, recording: Recording) -> Iterator[str]:
        """Each line that `check` would refuse, or that is stored as something else."""
        own = self._evidence.recordings[recording.name]
        for frame, reading, action in zip(recording.frames, own.readings, own.actions, strict=True):
            for what, logged, type_, stored in self._parts(frame, reading, action):
                if fault := self._fault(what, logged, type_, stored):
                    yield f"recordings/{recording.name}:{frame.line}: {fault}"

    def _parts(
        self, frame: Frame, reading: int | None, action: int | None
    ) -> Iterator[tuple[str, Logged | None, t.Type, Any]]:
        source, evidence = self._source, self._evidence
        if isinstance(frame.shown, Logged) and frame.action:
            self.has_a_value |= frame.shown.text != "{}" and reading is not None
        is_excused = reading is None and frame in self._unread
        if frame.shown is None and reading is not None and type(frame) is not Inferred:
            yield "state", None, source.reading, evidence.readings[reading]
        if isinstance(frame.shown, Logged) and not (self._defines("read") or is_excused):
            stored = _MISSING if reading is None else evidence.readings[reading]
            yield "state", frame.shown, source.reading, stored
        if isinstance(frame.action, Logged) and frame.action != UNNAMED and action is not None:
            yield "action", frame.action, source.action, evidence.actions[action]
        if frame.logged_layout and self._defines("Layout") and not self._defines("read_layout"):
            yield "layout", frame.logged_layout, source.layout, evidence.layouts[frame.shown_level]

    def _fault(self, what: str, logged: Logged | None, type_: t.Type, stored: Any) -> str | None:
        if logged is None:
            return f"the line has no {what}, but one is stored"
        try:
            value, kind = logged.value, self._kind(what)
            decoded = self._reader.read(value, kind, what) if kind else arc_action(value)
            data = to_data(decoded, type_)
        except Misfit as misfit:
            return str(misfit)
        except (ValueMismatch, TypeError) as mismatch:
            return f"the {what} does not have its declared type: {mismatch}"
        # As text, since Python takes 1 and True for equal.
        text = json.dumps(_filled(data, stored), default=id)
        if stored is _MISSING or text != json.dumps(stored):
            return f"the stored {what} is not the logged one"
        if not (what == "state" and self._source.is_partial):
            self.partly_held += text != json.dumps(data, default=lambda _: float("nan"))
        return None

    def _annotation(self, what: str) -> Any:
        source = self._source
        if what == "state" and source.observe:
            return self._annotations.result_of("observe")
        if what == "action":
            return _action_kind(source, self._annotations)
        return self._annotations.named("World" if what == "state" else "Layout")


def _action_kind(source: ModelSource, annotations: Annotations) -> Any:
    """None for ARC's own actions."""
    is_arcs = source.action == source.compiler.vocabulary("Action")
    return None if is_arcs else annotations.named("Action")


def action_test(source: ModelSource) -> Callable[[Logged], bool]:
    kind = cache(lambda: _action_kind(source, Annotations(source.root)))
    return lambda logged: is_action(kind(), logged)


def _filled(data: Any, stored: Any) -> Any:
    """The data, with each unknown part as it is stored."""
    if data is UNKNOWN:
        return stored
    if isinstance(data, list) and isinstance(stored, list) and len(data) == len(stored):
        return list(map(_filled, data, stored))
    return data
