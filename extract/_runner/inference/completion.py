"""A record with the run that explains it: its steps among the lines, its worlds as readings."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..._errors import Place
from ..._progress import note_progress, showing_progress
from ..._recordings.episodes import UNNAMED, Attempt, Episode, Frame, Record
from ..._screens.pictures import Screen
from ..._vocabulary.chance import Chosen, bare
from ..crashes import prints_aside
from ..driver import Raised, WrongResult
from ..every_value import TooMany, every_value
from ..mistakes import mistake
from ..model import Model
from ..readings import Inferred, Near, Readings, ReadingTable, Unexplained, Unrecorded
from ..series import attempts_of
from ..timer import working_on
from .clues import Clue
from .graph import Node
from .patterns import count_fields, filled
from .reader import Clues
from .trail import Stuck, Trail, Way

_LINES_BETWEEN_NOTES = 20


def completed(model: Model, record: Record, readings: Readings) -> tuple[Record, Readings]:
    """Both as they are, where the record leaves nothing out."""
    unnamed = next((frame for frame in readings.logged_actions if frame.action == UNNAMED), None)
    if unnamed and not model.step:
        return record, _with_the_only_action(model, readings, unnamed)
    has_gaps = bool(unnamed or model.unlogged or model.partial_log)
    if not (model.step and (has_gaps or model.may_draw or _lacks_readings(model, record.frames))):
        return record, readings
    completion = _Completion(model, readings, has_gaps=has_gaps)
    try:
        with showing_progress("Inferring what the record leaves out"), prints_aside():
            for attempt in attempts_of(*record.recordings, restarts=bool(model.restart)):
                completion.follow(attempt)
    except WrongResult as error:
        raise error.refusal() from None
    return completion.result(record)


def _with_the_only_action(model: Model, readings: Readings, unnamed: Frame) -> Readings:
    """Without `step` none can be found, but an `Action` with one value leaves none to find."""
    with suppress(TooMany):
        if len(only := every_value(model.action_type, "Action")) == 1:
            found = {frame: only[0] for frame in readings.logged_actions if frame.action == UNNAMED}
            return replace(readings, logged_actions={**readings.logged_actions, **found})
    cause = f"{unnamed.place} names no action, and the model has no step with which to find it"
    raise mistake(cause, Place(model.root / "model" / "__init__.py"), "define start and step")


def _lacks_readings(model: Model, frames: Iterable[Frame]) -> bool:
    """With no reader, the worlds that are drawn as the screens stand for their readings."""
    is_unread = not (model.read or model.game) and bool(model.render)
    return is_unread and any(isinstance(frame.shown, Screen) for frame in frames)


def with_steps(record: Record, steps: Mapping[Frame, Sequence[Frame]]) -> Record:
    """The record, with these before the frames."""

    def whole(episode: Episode) -> Episode:
        frames = tuple(one for frame in episode.frames for one in (*steps.get(frame, ()), frame))
        return episode if len(frames) == len(episode.frames) else replace(episode, frames=frames)

    each = (replace(one, episodes=tuple(map(whole, one.episodes))) for one in record.recordings)
    return replace(record, recordings=tuple(each)) if steps else record


def unexplained(stuck: Stuck, clue: Clue) -> Unexplained:
    def near(way: Way) -> Near:
        target = way.target
        result = target.seen if isinstance(target, Node) else target
        steps = tuple(move for move, _ in way.unlogged)
        return Near(steps, way.move, result, _filled(clue, target))

    nearest = tuple(map(near, stuck.nearest))
    return Unexplained(
        nearest, stuck.tried, stuck.results, stuck.is_certain, clue.is_world, stuck.raising
    )


def _filled(clue: Clue | None, target: object) -> Any:
    """What is logged comes from the line, so the search has no say in it."""
    seen = target.seen if isinstance(target, Node) else None
    if seen is None or isinstance(seen, Raised):
        return None
    if clue is None or clue.reading is None:
        return seen
    try:
        return filled(clue.reading, seen) if clue.is_pattern else clue.reading
    except ValueError:
        return clue.reading


class _Completion:
    def __init__(self, model: Model, given: Readings, *, has_gaps: bool) -> None:
        self._model, self._given, self._has_gaps = model, given, has_gaps
        self._clues, self._table = Clues(model), ReadingTable()
        # By the reading, which may have holes, and the world: the new number, and `count_fields`.
        self._filled: dict[Hashable, tuple[int, tuple[int, int]]] = {}
        self._numbers: dict[Frame, int] = {}
        self._actions = {f: a for f, a in given.logged_actions.items() if f.action != UNNAMED}
        self._moves: dict[Frame, Chosen] = {}
        self._openings: dict[Frame, Chosen] = {}
        self._steps: dict[Frame, list[Inferred]] = {}
        self._unexplained: dict[Frame, Unexplained] = {}
        self._logged_fields = self._fields = self._unnamed = 0
        self._has_given_up = False

    def follow(self, attempt: Attempt) -> None:
        if not attempt.from_start or self._has_given_up:
            return
        trail = Trail(self._clues.search(attempt.level, self._given.layouts[attempt.level]))
        frames = []
        for frame, clue in self._clues.along(attempt, self._given):
            frames.append(frame)
            if len(frames) % _LINES_BETWEEN_NOTES == 1:
                note_progress(f"{frame.path.name}, line {frame.line:,}")
            with working_on("start" if clue.kind == "start" else "step", frame):
                stuck = trail.extend(clue)
            if stuck:
                self._unexplained[frame] = unexplained(stuck, clue)
                # Each further line might use up the budget again.
                self._has_given_up = not stuck.is_certain
            if self._has_given_up or not trail.possible.nodes:
                break
        for frame, clue, way in zip(frames, trail.clues, trail.ways(), strict=False):
            if way:
                self._note(frame, clue, way, attempt.level)

    def _note(self, frame: Frame, clue: Clue, way: Way, level: int) -> None:
        if way.unlogged:
            steps = self._steps[frame] = [Inferred.before(frame, level) for _ in way.unlogged]
            for step, (move, node) in zip(steps, way.unlogged, strict=True):
                self._take(step, move)
                self._read(step, None, node)
        if clue.kind == "start":
            self._openings |= {frame: way.move} if way.move else {}
        elif clue.kind != "reset":
            self._take(frame, way.move)
            self._unnamed += clue.action is None
        is_unreadable = clue.reading is None and frame in self._given.unreadable
        if isinstance(way.target, Node) and not (clue.outcome or is_unreadable):
            logged, fields = self._read(frame, clue, way.target)
            if clue.kind != "start":
                self._logged_fields += logged
                self._fields += fields

    def _take(self, frame: Frame, move: Any) -> None:
        if frame.action is UNNAMED or frame.action == UNNAMED:
            self._actions[frame] = bare(move)
        if type(move) is Chosen:
            self._moves[frame] = move

    def _read(self, frame: Frame, clue: Clue | None, node: Node) -> tuple[int, int]:
        if (known := self._filled.get((clue, node))) is None:
            pattern = clue.reading if clue else None
            if (reading := _filled(clue, node)) is None:
                return 0, 0
            is_counted = self._model.partial_log and pattern is not None
            counts = count_fields(pattern, reading) if is_counted else (0, 0)
            known = self._filled[clue, node] = self._table.number(reading), counts
        self._numbers[frame] = known[0]
        return known[1]

    def result(self, record: Record) -> tuple[Record, Readings]:
        given, renumbered = self._given, dict[int, int]()
        # With gaps, a rule could not tell what came just before a line that is not explained.
        for frame, number in given.numbers.items():
            is_usable = not self._has_gaps or (frame.ends_game and not self._model.partial_log)
            if is_usable and frame not in self._numbers:
                if number not in renumbered:
                    renumbered[number] = self._table.number(given.values[number])
                self._numbers[frame] = renumbered[number]
        choices = sum(len(one.choices) for one in (*self._moves.values(), *self._openings.values()))
        inference = Unrecorded(
            unlogged_steps=sum(map(len, self._steps.values())),
            unnamed_actions=self._unnamed,
            choices=choices,
            fields=self._fields,
            logged_fields=self._logged_fields,
        )
        readings = replace(
            given,
            values=tuple(self._table.values),
            numbers=self._numbers,
            logged_actions=self._actions,
            moves=self._moves,
            openings=self._openings,
            unexplained=self._unexplained,
            logged=given,
            inference=inference if self._has_gaps or choices else None,
        )
        return with_steps(record, self._steps), readings
