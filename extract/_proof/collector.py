"""Running the model to collect the evidence. Nothing is judged here."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from .._check.verdicts import Verdict
from .._errors import Place, refused
from .._recordings.episodes import Frame, Recording
from .._runner.crashes import prints_aside
from .._runner.driver import Driver, Raised, WrongResult, resumed
from .._runner.loader import LATER_FUNCTIONS
from .._runner.project import Project
from .._runner.readings import Inferred, cases_of
from .._runner.series import attempts_of
from .._runner.tracer import is_written, traced
from .._runner.values import by_fields
from .._types.base import Type, ValueMismatch, to_data, within
from .._types.shapes import Shapes
from .._vocabulary.outcomes import Outcome
from .evidence import Evidence, RecordingEvidence
from .likeness import has_many_forms
from .source import ModelSource

_MOVES_TRACED = 16
# Coarse, since the versions of Python count lines a little differently.
_ROUNDED_TO = 256


class _Table:
    """The distinct values of one type, as data."""

    def __init__(self, what: str, type_: Type, source: ModelSource) -> None:
        self.data: list[Any] = []
        self._what, self._type, self._source = what, type_, source
        self._positions: dict[Hashable, int] = {}

    def position(self, value: Any, key: Hashable, frame: Frame) -> int:
        if key not in self._positions:
            self._positions[key] = len(self.data)
            self.data.append(_data(value, self._type, self._what, frame.place, self._source))
        return self._positions[key]


def _data(value: Any, type_: Type, what: str, place: Place, source: ModelSource) -> Any:
    try:
        return to_data(value, type_)
    except ValueMismatch as mismatch:
        cause = f"{what} does not have its declared type: {mismatch}"
        hint = "Lean holds a value to its annotation, so change one or the other"
        if source.engine:
            cause = f"{what} holds a value that is not translated: {mismatch}"
            hint = "docs/subset.md lists the types; what `step` never mentions may be anything"
        raise refused(cause, place, hint, "wrong-type") from None


def gather_layouts(project: Project, source: ModelSource) -> Evidence:
    """Evidence of no recording, for theorems about the model alone."""
    _check_same_model(project, source)
    what = "first state" if source.engine else "layout"
    layouts = {
        level: _data(
            layout, source.layout, f"the {what} of level {level}", Place(source.path), source
        )
        for level, layout in sorted(project.readings.layouts.items())
    }
    shapes = source.shapes if source.shapes != Shapes() else None
    return Evidence(1, layouts, list(project.model.undrawn), [], [], [], {}, shapes)


def gather_evidence(project: Project, source: ModelSource, verdict: Verdict) -> Evidence:
    bare, found = gather_layouts(project, source), project.readings
    readings = _Table("the reading", source.reading, source)
    worlds = _Table("the world that the model reaches here", source.world, source)
    actions = _Table("the action", source.action, source)
    in_scope = {rule.name: set(verdict.rules[rule.name].covered) for rule in source.rules}
    driver = Driver(project.model, is_steady=source.compiler.is_steady)
    replayed, recordings = replayed_worlds(project, driver), {}
    for recording in project.record.recordings:
        lines = 0 if source.engine else _step_lines(project, driver, recording, replayed)
        own = RecordingEvidence([], [], [], {}, step_lines=lines)
        for position, frame in enumerate(recording.frames):
            own.inferred.extend([position] * (type(frame) is Inferred))
            for stored, chosen in ((own.choices, found.moves), (own.openings, found.openings)):
                if frame in chosen:
                    stored[position] = list(chosen[frame].choices)
            number, world = found.numbers.get(frame), replayed.get(frame)
            action = found.logged_actions.get(frame)
            own.readings.append(
                None if number is None else readings.position(found.values[number], number, frame)
            )
            # Equal worlds can still differ in Lean, for instance in the order of a dict.
            own.worlds.append(None if world is None else worlds.position(world, frame, frame))
            own.actions.append(
                actions.position(action, by_fields(action), frame)
                if frame in found.logged_actions
                else None
            )
        firsts = [case.transition for case in cases_of(recording, found)]
        for name, covered in in_scope.items():
            own.hits[name] = "".join("01"[transition in covered] for transition in firsts)
        recordings[recording.name] = own
    tables = (readings.data, worlds.data, actions.data)
    is_loose = _has_another_form(project, source, driver, replayed)
    return Evidence(1, bare.layouts, bare.undrawn, *tables, recordings, bare.shapes, is_loose)


def _has_another_form(
    project: Project, source: ModelSource, driver: Driver, worlds: dict[Frame, Any]
) -> bool:
    """Putting values in one form costs the kernel time, so it is left out where they agree."""
    if source.engine or not any(map(has_many_forms, within(source.reading))):
        return False
    readings = project.readings
    with suppress(Raised), prints_aside():
        for frame, world in worlds.items():
            if (reading := readings.reading(frame)) is not None:
                seen = driver.observe(readings.layouts[frame.shown_level], world)
                with suppress(ValueMismatch):
                    if to_data(seen, source.reading) != to_data(reading, source.reading):
                        return True
    return False


def _step_lines(
    project: Project, driver: Driver, recording: Recording, worlds: dict[Frame, Any]
) -> int:
    """The mean over some moves. Lines, unlike time, are the same in every run."""
    moves = [move for move in recording.transitions if move.before in worlds and not move.is_reset]
    sample = moves[:: len(moves) // _MOVES_TRACED + 1]
    readings, events = project.readings, Counter[str]()
    with traced(lambda _, event: events.update([event]), is_written), prints_aside():
        for move in sample:
            layout = readings.layouts[move.before.shown_level]
            with suppress(Raised, WrongResult):
                driver.step(layout, worlds[move.before], readings.move(move))
    return events["line"] // max(len(sample), 1) // _ROUNDED_TO * _ROUNDED_TO


def replayed_worlds(project: Project, driver: Driver) -> dict[Frame, Any]:
    """The world at each frame, for as long as `step` gives one."""
    model, readings = project.model, project.readings
    worlds: dict[Frame, Any] = {}
    if model.start is None or model.step is None:
        return worlds
    attempts = attempts_of(*project.record.recordings, restarts=bool(model.restart))
    for attempt in (attempt for attempt in attempts if attempt.from_start):
        layout, first = readings.layouts[attempt.level], attempt.first
        with suppress(Raised, WrongResult), prints_aside():
            world = driver.start(layout, readings.opening(first))
            worlds[first] = world = resumed(model, world, readings.reading(first))
            for move in attempt.moves:
                if move.is_reset:
                    world = driver.restart(layout, world)
                elif not move.outcome:
                    world = driver.step(layout, world, readings.move(move))
                elif move is attempt.moves[-1]:
                    break
                if isinstance(world, Outcome):
                    break
                # A loss that a RESET follows keeps the world before it.
                worlds[move.after] = world
    return worlds


def _check_same_model(project: Project, source: ModelSource) -> None:
    """Python runs the model, and the compiler reads it. Both must have found the same parts."""
    source.translation  # noqa: B018 (Refusals come first: they explain whatever else is missing.)
    model = project.model
    ran: dict[str, object] = {
        f"rule {rule.name}": rule.python_only or rule.needs for rule in model.rules
    }
    read: dict[str, object] = {f"rule {rule.name}": rule.needs for rule in source.rules}
    read |= {f"rule {name}": reason for name, reason in source.python_only.items()}
    ran["FROM_SOURCE"], read["FROM_SOURCE"] = model.game is None, source.engine is None
    ran["UNLOGGED"] = hasattr(model.module, "UNLOGGED")
    read["UNLOGGED"] = source.is_unlogged is not None
    for name in ("start", "step", "observe", "render", *LATER_FUNCTIONS):
        ran[name], read[name] = getattr(model, name) is None, getattr(source, name) is None
    if differing := sorted(name for name in ran | read if ran.get(name) != read.get(name)):
        cause = f"what Python runs differs from what the source says: {', '.join(differing)}"
        hint = "define it with a plain `def` or import, and write NEEDS and PYTHON_ONLY as literals"
        raise refused(cause, Place(source.path), hint, "not-static")
