"""The data that the page's script reads. Whatever repeats is stored once, in a table."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .._check.differences import differences, shown
from .._check.verdicts import Mismatch, Violation
from .._proof.collector import replayed_worlds
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Recording, Transition
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.driver import Driver
from .._runner.project import Project
from .._runner.readings import Readings
from .._runner.values import named_parts
from .._screens.pictures import PALETTE, Screen
from .._vocabulary.actions import Click
from .subject import Subject

_MOST_CHANGES = 24
_WIDEST = 240
_HEX = bytes.maketrans(bytes(range(16)), b"0123456789abcdef")


class _Table(dict[Hashable, int]):
    def number(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))


def player_data(subject: Subject) -> dict[str, Any]:
    project, verdict = subject.project, subject.verdict
    player = Player(project.readings, project.model.action_type is not None)
    if project.model.observe:
        player.worlds = replayed_worlds(project, Driver(project.model))
    for number, rule in enumerate(verdict.rules.values()):
        for transition in rule.covered:
            player.rules[transition.after].append(number)
    failures: list[Violation | Mismatch] = [*verdict.violations, *verdict.mismatches]
    for failure in failures:
        player.add_failure(failure, subject)
    recordings = list(map(player.recording, project.record.recordings))
    if not recordings and (starts := list(player.starts(project))):
        recordings = [{"name": "the start of each level", "steps": starts}]
    hits = {name: rule.hits for name, rule in verdict.rules.items()}
    return player.data(recordings, hits, project.model.undrawn)


class Player:
    """It keeps the tables that the steps point into."""

    def __init__(self, readings: Readings, has_own_actions: bool) -> None:
        self._readings, self._has_own_actions = readings, has_own_actions
        # The model's world at each frame, where it holds more than the reading.
        self.worlds: dict[Frame, Any] = {}
        # The numbers of the rules that are in scope on the way to each frame.
        self.rules: dict[Frame, list[int]] = defaultdict(list)
        self._failures: dict[Frame, list[dict[str, Any]]] = defaultdict(list)
        self._rows, self._screens, self._lists = _Table(), _Table(), _Table()
        self._screen_numbers: dict[Screen, int] = {}

    def data(self, recordings: object, hits: dict[str, int], undrawn: object) -> dict[str, Any]:
        tables = {"rows": self._rows, "screens": self._screens, "lists": self._lists}
        data: dict[str, Any] = {"palette": PALETTE, **{n: list(one) for n, one in tables.items()}}
        rules = {"rules": list(hits), "hits": list(hits.values())}
        return data | {"undrawn": undrawn, **rules, "recordings": recordings}

    def recording(self, recording: Recording) -> dict[str, Any]:
        steps = {frame: self._step(frame) for frame in recording.frames}
        for transition in recording.transitions:
            steps[transition.after] |= self._move(transition)
        return {"name": recording.name, "steps": list(steps.values())}

    def _step(self, frame: Frame) -> dict[str, Any]:
        step: dict[str, Any] = {"line": frame.line, "level": frame.shown_level}
        if (reading := self._readings.reading(frame)) is None:
            step["unreadable"] = self._readings.unreadable.get(frame, "the certificate holds none")
        if (value := frame.shown if isinstance(frame.shown, Screen) else reading) is not None:
            step |= self._shown(value)
        if failures := self._failures.get(frame):
            step["failures"] = failures
        return step

    def _shown(self, value: object) -> dict[str, int]:
        """A screen, or a state as the rows of a table."""
        if isinstance(value, Screen):
            return {"screen": self._screen(value)}
        parts = (named_parts(value) or {"state": value}).items()
        return {"state": self._lists.number(tuple((n, shown(part, _WIDEST)) for n, part in parts))}

    def _screen(self, screen: Screen) -> int:
        if screen not in self._screen_numbers:
            rows = (bytes(row).translate(_HEX).decode() for row in screen.rows())
            self._screen_numbers[screen] = self._screens.number(tuple(map(self._rows.number, rows)))
        return self._screen_numbers[screen]

    def _move(self, transition: Transition) -> dict[str, Any]:
        action = self._readings.action(transition)
        move: dict[str, Any] = {
            "action": shown(action, _WIDEST) if self._has_own_actions else format_action(action),
            "rules": self._lists.number(tuple(self.rules[transition.after])),
        }
        if isinstance(action, Click):
            move["click"] = (action.x, action.y)
        if transition.outcome:
            move["outcome"] = transition.outcome.name
        for value_of in (self.worlds.get, self._readings.reading):
            before, after = value_of(transition.before), value_of(transition.after)
            if before is not None and after is not None:
                found = differences(before, after, most=_MOST_CHANGES)
                rows = ((d.field or "state", d.left, d.right) for d in found)
                return move | {"changes": self._lists.number(tuple(rows))}
        return move

    def add_failure(self, failure: Violation | Mismatch, subject: Subject) -> None:
        trace = tuple((subject.spelled_place(p), p.source or "") for p in failure.trace)
        found = failure.compared if isinstance(failure, Violation) else failure.differences
        entry: dict[str, Any] = {
            "cause": subject.without_root(failure.cause),
            "trace": self._lists.number(trace),
            "differences": self._lists.number(tuple((d.field, d.left, d.right) for d in found)),
        }
        entry |= (
            {"rule": failure.rule} if isinstance(failure, Violation) else {"kind": failure.kind}
        )
        if isinstance(failure, Mismatch) and failure.expected is not None:
            entry["expected"] = self._screen(failure.expected)
        self._failures[failure.frame].append(entry)

    def starts(self, project: Project) -> Iterator[dict[str, Any]]:
        """With no recording, there are still the levels to look at."""
        model, driver = project.model, Driver(project.model)
        for level, layout in project.readings.layouts.items() if model.start else ():
            step: Mapping[str, object] = {"unreadable": "start or render fails"}
            with suppress(*USER_ERRORS), prints_aside():
                world = driver.start(layout)
                step = self._shown(driver.render(layout, world) if model.render else world)
            yield {"level": level, **step}
