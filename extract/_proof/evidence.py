"""What Python computed, as data: all that the generator needs besides source and recordings.

The theorems are about the layouts, readings and actions. The worlds, hits, choices and inferred
steps are only claims, which the kernel checks.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec

from .._errors import Place, refused
from .._recordings.episodes import UNNAMED, Frame, Logged, Record, Recording
from .._runner.inference.completion import with_steps
from .._runner.readings import Case, Inferred, Readings, cases_of
from .._types.base import Type, ValueMismatch
from .._types.shapes import Shapes
from .source import ModelSource

Index = Annotated[int, msgspec.Meta(ge=0)]
Bits = Annotated[str, msgspec.Meta(pattern=r"^[01]*$")]


class RecordingEvidence(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True
):
    """Three lists have an entry for each frame: a position in the table of that name, or null."""

    readings: list[Index | None]
    worlds: list[Index | None]
    # Only a log's actions are here. Those of a game are read from the recording.
    actions: list[Index | None]
    # For each rule in Lean, a digit for each distinct transition: 1 where it is in scope.
    hits: dict[str, Bits]
    # The positions of the frames that are not recorded, but inferred.
    inferred: list[Index] = []
    # By a frame's position: the choices of the `step` that leads to it, and of the `start`.
    choices: dict[Index, list[Index]] = {}
    openings: dict[Index, list[Index]] = {}
    # Roughly the lines of Python that a step runs. It decides only how the checks are cut.
    step_lines: Index = 0


class Evidence(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Layouts, readings and replayed worlds, in the data form of the model's types."""

    version: Literal[1]
    layouts: dict[Index, Any]
    undrawn: list[tuple[int, int, int, int]]
    readings: list[Any]
    worlds: list[Any]
    actions: list[Any]
    recordings: dict[str, RecordingEvidence]
    # The model's types depend on these.
    shapes: Shapes | None = None
    # Whether some reading equals what the model gives only by `==`, as a dict in another order.
    is_loose: bool = False

    def as_json(self) -> bytes:
        return msgspec.json.encode(self)

    def cases(self, recording: Recording) -> list[Case]:
        """The distinct transitions. Readings and logged actions are positions in the tables."""
        positions = range(len(self.readings)), range(len(self.actions))
        return cases_of(recording, self.read([recording], *positions))

    def read(
        self, recordings: Iterable[Recording], values: Sequence[Any], actions: Sequence[Any]
    ) -> Readings:
        """With these in the place of the stored readings and actions."""
        numbers, logged = dict[Frame, int](), dict[Frame, Any]()
        for recording in recordings:
            own, frames = self.recordings[recording.name], list(recording.frames)
            numbers |= {f: n for f, n in zip(frames, own.readings, strict=True) if n is not None}
            taken = zip(frames, own.actions, strict=True)
            logged |= {frame: actions[n] for frame, n in taken if n is not None}
        return Readings(self.layouts, tuple(values), numbers, logged)

    def completed(self, record: Record) -> Record:
        """The record as it is read from its files, with the inferred steps put in."""
        steps: dict[Frame, list[Frame]] = {}
        for recording in record.recordings:
            inferred, position = set(self.recordings[recording.name].inferred), 0
            for episode in recording.episodes:
                for before, frame in zip((None, *episode.frames), episode.frames, strict=False):
                    while before and position in inferred and not before.ends_game:
                        steps.setdefault(frame, []).append(
                            Inferred.before(frame, before.shown_level)
                        )
                        position += 1
                    position += 1
        return with_steps(record, steps)

    def hits(self, rule: str) -> int:
        return sum(own.hits[rule].count("1") for own in self.recordings.values())


def stored_shapes(text: bytes) -> Shapes | None:
    """What is wrong with the text is told by `load_evidence`, once the types are known."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=Evidence).shapes
    return None


def load_evidence(text: bytes, source: ModelSource, record: Record, place: Place) -> Evidence:
    """Evidence from a file that is not trusted. It must fit the model's types and the record."""

    def each(values: Iterable[Any], type_: Type) -> list[Any]:
        return [type_.validate(value) for value in values]

    try:
        raw = msgspec.json.decode(text, type=Evidence)
        layouts = each(raw.layouts.values(), source.layout)
        evidence = msgspec.structs.replace(
            raw,
            layouts=dict(zip(raw.layouts, layouts, strict=True)),
            readings=each(raw.readings, source.reading),
            worlds=each(raw.worlds, source.world),
            actions=each(raw.actions, source.action),
        )
        if set(evidence.recordings) != {recording.name for recording in record.recordings}:
            raise ValueError("it is about other recordings")
        for recording in evidence.completed(record).recordings:
            _check_fit(evidence, recording, {rule.name for rule in source.rules})
    except (msgspec.DecodeError, ValueMismatch, ValueError, RecursionError) as error:
        cause = f"the stored layouts and readings cannot be used: {error}"
        raise refused(cause, place, code="bad-evidence") from None
    return evidence


def _check_fit(evidence: Evidence, recording: Recording, rules: set[str]) -> None:
    own, frames = evidence.recordings[recording.name], list(recording.frames)
    for name in ("readings", "worlds", "actions"):
        column, size = getattr(own, name), len(getattr(evidence, name))
        if len(column) != len(frames) or any(n is not None and n >= size for n in column):
            raise ValueError(f"the {name} do not fit {recording.name}")
    for frame, action in zip(frames, own.actions, strict=True):
        if frame.shown_level not in evidence.layouts:
            raise ValueError(f"level {frame.shown_level} has no layout")
        # An attempt that is not replayed leaves its unnamed actions unknown.
        if isinstance(frame.action, Logged) != (action is not None) and frame.action != UNNAMED:
            raise ValueError(f"the actions do not fit {recording.name}")
    count = len(evidence.cases(recording))
    if set(own.hits) != rules or any(len(bits) != count for bits in own.hits.values()):
        raise ValueError(f"the hits do not fit {recording.name}")
