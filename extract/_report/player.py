"""The data that the page's script reads. Whatever repeats is stored once, in a table."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from .._check.differences import differences, shown
from .._check.replay import Follower
from .._check.verdicts import Mismatch, Violation
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Logged, Recording, Transition
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.driver import Driver
from .._runner.project import Project
from .._runner.values import named_parts
from .._screens.pictures import PALETTE, Screen
from .._vocabulary.actions import Click
from .subject import Subject

_MOST_CHANGES = 24
_WIDEST = 240
_HEX = bytes.maketrans(bytes(range(16)), b"0123456789abcdef")


def spelled(value: object) -> str:
    return shown(value, _WIDEST)


def fields(value: object) -> list[tuple[str, str]]:
    """A state, as the rows of a table."""
    parts = named_parts(value) or {"state": value}
    return [(name, spelled(part)) for name, part in parts.items()]


class _Table(dict[Hashable, int]):
    def number(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))


class Tables:
    """The tables that the steps point into."""

    def __init__(self) -> None:
        self._rows, self._screens, self._lists = _Table(), _Table(), _Table()
        self._screen_numbers: dict[Screen, int] = {}

    def as_data(self) -> dict[str, Any]:
        tables = {"rows": self._rows, "screens": self._screens, "lists": self._lists}
        return {"palette": PALETTE} | {name: list(table) for name, table in tables.items()}

    def _screen(self, screen: Screen) -> int:
        if screen not in self._screen_numbers:
            rows = (bytes(row).translate(_HEX).decode() for row in screen.rows())
            self._screen_numbers[screen] = self._screens.number(tuple(map(self._rows.number, rows)))
        return self._screen_numbers[screen]


def player_data(subject: Subject) -> dict[str, Any]:
    return _Player(subject).data()


def _worlds(project: Project) -> dict[Frame, Any]:
    """The model's world at each frame, where it holds more than the reading."""
    model, readings = project.model, project.readings
    worlds: dict[Frame, Any] = {}
    if not (model.step and model.observe):
        return worlds
    follower = Follower(replace(model, render=None))
    for attempt in (attempt for attempt in project.record.attempts if attempt.from_start):
        first = attempt.first
        follower.begin(readings.layouts[attempt.level], first, readings.reading(first))
        worlds[first] = follower.world
        for move in attempt.moves:
            if follower.world is not None and move.outcome is None:
                follower.advance(move, readings.action(move), readings.reading(move.after))
                worlds[move.after] = follower.world
    return worlds


class _Player(Tables):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject, self._project = subject, subject.project
        self._rules: dict[Frame, list[int]] = defaultdict(list)
        self._failures: dict[Frame, list[Violation | Mismatch]] = defaultdict(list)
        with prints_aside():
            self._worlds = _worlds(self._project)
        verdict = subject.verdict
        for number, rule in enumerate(verdict.rules.values()):
            for transition in rule.covered:
                self._rules[transition.after].append(number)
        failures: list[Violation | Mismatch] = [*verdict.violations, *verdict.mismatches]
        for failure in failures:
            self._failures[failure.frame].append(failure)

    def data(self) -> dict[str, Any]:
        model, verdict = self._project.model, self._subject.verdict
        recordings = [
            {"name": recording.name, "steps": list(self._steps(recording))}
            for recording in self._project.record.recordings
        ]
        if not recordings and (starts := list(self._starts())):
            recordings = [{"name": "the start of each level", "steps": starts}]
        return self.as_data() | {
            "undrawn": model.undrawn,
            "rules": [rule.name for rule in model.rules],
            "hits": [rule.hits for rule in verdict.rules.values()],
            "recordings": recordings,
        }

    def _steps(self, recording: Recording) -> Iterator[dict[str, Any]]:
        arriving = {transition.after: transition for transition in recording.transitions}
        for frame in recording.frames:
            step: dict[str, Any] = {"line": frame.line, "level": frame.shown_level}
            step |= self._shown(frame)
            if transition := arriving.get(frame):
                step |= self._move(transition)
            if failures := self._failures.get(frame):
                step["failures"] = list(map(self._failure, failures))
            yield step

    def _shown(self, frame: Frame) -> dict[str, Any]:
        readings = self._project.readings
        step: dict[str, Any] = {}
        if frame in readings.unreadable:
            step["unreadable"] = readings.unreadable[frame]
        if isinstance(frame.shown, Screen):
            step["screen"] = self._screen(frame.shown)
        elif (reading := readings.reading(frame)) is not None:
            step["state"] = self._lists.number(tuple(fields(reading)))
        return step

    def _move(self, transition: Transition) -> dict[str, Any]:
        readings, frame = self._project.readings, transition.after
        action = readings.action(transition)
        is_own = isinstance(frame.action, Logged) and self._project.model.action_type is not None
        move: dict[str, Any] = {
            "action": spelled(action) if is_own else format_action(action),
            "rules": self._lists.number(tuple(self._rules.get(frame, ()))),
        }
        if isinstance(action, Click):
            move["click"] = (action.x, action.y)
        if transition.outcome:
            move["outcome"] = transition.outcome.name
        for value_of in (self._worlds.get, readings.reading):
            before, after = value_of(transition.before), value_of(frame)
            if before is not None and after is not None:
                found = differences(before, after, most=_MOST_CHANGES)
                rows = ((d.field or "state", d.left, d.right) for d in found)
                move["changes"] = self._lists.number(tuple(rows))
                break
        return move

    def _failure(self, failure: Violation | Mismatch) -> dict[str, Any]:
        trace = tuple((self._subject.spelled_place(p), p.source or "") for p in failure.trace)
        found = failure.compared if isinstance(failure, Violation) else failure.differences
        entry: dict[str, Any] = {
            "cause": self._subject.without_root(failure.cause),
            "trace": self._lists.number(trace),
            "differences": self._lists.number(tuple((d.field, d.left, d.right) for d in found)),
        }
        if isinstance(failure, Violation):
            return entry | {"rule": failure.rule}
        if failure.expected is not None:
            entry["expected"] = self._screen(failure.expected)
        return entry | {"kind": failure.kind}

    def _starts(self) -> Iterator[dict[str, Any]]:
        """With no recording, there are still the levels to look at."""
        model = self._project.model
        if model.start is None:
            return
        driver = Driver(model)
        for level, layout in self._project.readings.layouts.items():
            step: dict[str, Any] = {"level": level, "unreadable": "start or render fails"}
            with suppress(*USER_ERRORS), prints_aside():
                world = driver.start(layout)
                if model.render:
                    step = {"level": level, "screen": self._screen(driver.render(layout, world))}
                else:
                    step = {"level": level, "state": self._lists.number(tuple(fields(world)))}
            yield step
