"""How many wrong lines the model would explain. One that explains them all has proved nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from .._check.differences import shown
from .._documents import PlaceJson
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Recording
from .._runner.inference.clues import Clue
from .._runner.inference.patterns import masked
from .._runner.inference.reader import Clues
from .._runner.inference.trail import Trail
from .._runner.project import Project
from .._runner.readings import Inferred
from .._runner.series import attempts_of
from .._runner.timer import working_on
from .._runner.values import by_fields
from .corrupter import Corrupter
from .declared import Declared
from .findings import Corruptions, Forgery, Tolerance
from .parts import parts_of

_LINES = 300
_OF_A_LINE = 3
# A wrong line may show only in those after it. So many are read.
_LATER_LINES = 100
_STEPS_FOR_A_LINE = 3000
_ACTION = "(the action)"


@dataclass(frozen=True)
class _Line:
    frame: Frame
    trail: Trail
    position: int

    @property
    def clue(self) -> Clue:
        return self.trail.clues[self.position]


def tolerance(project: Project, declared: Declared, seed: int) -> Tolerance:
    """Each trial changes one logged field, or the action, of one line."""
    forger, chance = _Forger(project, declared, seed), Random(seed)
    lines = forger.lines
    tried, undecided = defaultdict[str, int](int), 0
    accepted = defaultdict[str, list[Forgery]](list)
    for line in chance.sample(lines, min(len(lines), _LINES)):
        forgeries = list(forger.forgeries(line))
        for field, clue, right, wrong in chance.sample(forgeries, min(len(forgeries), _OF_A_LINE)):
            if (is_accepted := _accepts(line, clue)) is None:
                undecided += 1
                continue
            tried[field] += 1
            if is_accepted:
                accepted[field].append(Forgery(PlaceJson.of(line.frame.place), right, wrong))
    fields = {
        field: Corruptions(tried[field], len(accepted[field]), next(iter(accepted[field]), None))
        for field in sorted(tried)
    }
    return Tolerance(sum(tried.values()), sum(map(len, accepted.values())), undecided, fields)


def _accepts(line: _Line, wrong: Clue) -> bool | None:
    """None where the search runs out of steps."""
    fork, later = line.trail.forked(line.position, _STEPS_FOR_A_LINE), line.position + 1
    for position, clue in enumerate([wrong, *line.trail.clues[later:][:_LATER_LINES]], later - 1):
        with working_on("step", line.frame):
            if stuck := fork.extend(clue):
                return False if stuck.is_certain else None
        if fork.possible is line.trail.links[position].after:
            break
    return True


def _as_logged(recording: Recording) -> Recording:
    def logged(frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
        return tuple(frame for frame in frames if type(frame) is not Inferred)

    episodes = (replace(one, frames=logged(one.frames)) for one in recording.episodes)
    return replace(recording, episodes=tuple(episodes))


class _Forger:
    def __init__(self, project: Project, declared: Declared, seed: int) -> None:
        self._project, self._declared = project, declared
        self._clues, self._corrupter = Clues(project.model), Corrupter(declared, seed)
        self._chance = Random(seed)
        self.lines = list(self._lines())
        actions = (line.clue.action for line in self.lines if line.clue.action is not None)
        self._actions = list({by_fields(action): action for action in actions}.values())
        for reading in project.readings.values[:_LINES]:
            self._corrupter.learn(parts_of(reading, declared.reading))

    def _lines(self) -> Iterator[_Line]:
        """Of the steps in attempts that are explained to their end."""
        logged = self._project.readings.logged or self._project.readings
        for recording in map(_as_logged, self._project.record.recordings):
            for attempt in attempts_of(recording, restarts=bool(self._project.model.restart)):
                trail = Trail(self._clues.search(attempt.level, logged.layouts[attempt.level]))
                said = list(self._clues.along(attempt, logged)) if attempt.from_start else []
                if any(frame in self._project.readings.unexplained for frame, _ in said):
                    continue
                if not any(trail.extend(clue) for _, clue in said):
                    steps = (pair for pair in enumerate(said) if pair[1][1].kind == "step")
                    yield from (_Line(frame, trail, n) for n, (frame, _) in steps)

    def forgeries(self, line: _Line) -> Iterator[tuple[str, Clue, str, str]]:
        """Each with the field that it changes, and the right and the wrong value as text."""
        clue, whole = line.clue, self._project.readings.reading(line.frame)
        if clue.action is not None:
            others = [one for one in self._actions if one != clue.action]
            for other in self._chance.sample(others, min(len(others), 1)):
                wrong = self._clues.altered(clue, other, clue.reading)
                yield _ACTION, wrong, format_action(clue.action), format_action(other)
        if clue.reading is None or whole is None:
            return
        right = by_fields(clue.reading)
        for part in parts_of(whole, self._declared.reading):
            for value, changed in self._corrupter.corruptions(part):
                reading: Any = masked(clue.reading, changed) if clue.is_pattern else changed
                if by_fields(reading) == right:
                    break
                wrong = self._clues.altered(clue, clue.action, reading)
                yield part.field or "(the state)", wrong, shown(part.value), shown(value)
