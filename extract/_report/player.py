"""The data that the page's script reads."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .._check.differences import differences, shown
from .._check.verdicts import Difference, Mismatch, Violation
from .._proof.collector import replayed_worlds
from .._recordings.actions import format_action
from .._recordings.episodes import UNNAMED, Frame, Logged, Record, Recording, Transition
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.driver import Driver
from .._runner.project import Project
from .._runner.readings import Inferred, Readings, cases_of
from .._runner.values import named_parts
from .._screens.pictures import PALETTE, Screen
from .._text import clipped
from .._vocabulary.actions import Click
from .._vocabulary.chance import Chosen
from .layers import layers_of
from .subject import Subject
from .tables import Screens, Table

_MOST_CHANGES = 24
_WIDEST = 240
_WIDEST_LINE = 600
# Past this, only the steps that fail keep their layers.
_MOST_BYTES_OF_LAYERS = 4_000_000


def player_data(subject: Subject) -> dict[str, Any]:
    project, verdict = subject.project, subject.verdict
    player = Player(project.readings, project.model.action_type is not None)
    player.is_partial = project.model.partial_log
    player.has_reader = bool(project.model.read or project.model.game)
    if project.model.observe:
        player.worlds = replayed_worlds(project, Driver(project.model))
    for number, rule in enumerate(verdict.rules.values()):
        for transition in rule.covered:
            player.rules[transition.after].append(number)
    repeats = _repeats(project) if verdict.violations else {}
    for violation in verdict.violations:
        player.add_failure(violation, subject, repeats[violation.frame])
    for mismatch in verdict.mismatches:
        player.add_failure(mismatch, subject)
    recordings = player.recordings(project.record, project.model.games)
    if not recordings and (starts := list(player.starts(project))):
        recordings = [{"name": "the start of each level", "steps": starts}]
    hits = {name: rule.hits for name, rule in verdict.rules.items()}
    return player.data(recordings, hits, project.model.undrawn)


def _repeats(project: Project) -> dict[Frame, list[Frame]]:
    """The later steps that no rule can tell from this one."""
    return {
        case.transition.after: [transition.after for transition in case.transitions[1:]]
        for recording in project.record.recordings
        for case in cases_of(recording, project.readings)
    }


class Player:
    """It keeps the tables that the steps point into."""

    def __init__(self, readings: Readings, has_own_actions: bool) -> None:
        self._readings, self._has_own_actions = readings, has_own_actions
        # The model's world at each frame, where it holds more than the reading.
        self.worlds: dict[Frame, Any] = {}
        # Whether a line leaves fields out; and whether a screen's reading is more than a world.
        self.is_partial, self.has_reader = False, True
        # The numbers of the rules that are in scope on the way to each frame.
        self.rules: dict[Frame, list[int]] = defaultdict(list)
        self._failures: dict[Frame, list[dict[str, Any]]] = defaultdict(list)
        self._screens, self._lists = Screens(), Table()

    def data(
        self, recordings: list[dict[str, Any]], hits: dict[str, int], undrawn: object
    ) -> dict[str, Any]:
        steps = [step for recording in recordings for step in recording["steps"]]
        has = {key for step in steps for key in step}
        return {
            "palette": PALETTE,
            "rows": list(self._screens.rows),
            "screens": self._screens.stored,
            "lists": list(self._lists),
            "undrawn": undrawn,
            "rules": list(hits),
            "hits": list(hits.values()),
            "recordings": recordings,
            "hasEnds": "outcome" in has,
            "hasInferred": "inferred" in has,
            "hasChoices": bool(has & {"choices", "opening"}),
            "hasReader": self.has_reader or "screen" not in has,
            "hasLayers": bool(has & {"layers", "layersLeftOut"}),
            "hasLevels": bool(has & {"screen", "outcome"}) or any(step["level"] for step in steps),
        }

    def recordings(self, record: Record, games: Collection[str] | None) -> list[dict[str, Any]]:
        steps = {frame: self._step(frame) for frame in record.frames}
        for transition in record.transitions:
            steps[transition.after] |= self._move(transition)
        most = self._screens.size + _MOST_BYTES_OF_LAYERS
        for frame, layers in layers_of(record, games):
            if layers is None:
                steps[frame]["layersLeftOut"] = "Layers unreadable"
            elif layers and self._screens.size > most and frame not in self._failures:
                steps[frame]["layersLeftOut"] = f"{len(layers)} left out, for size"
            elif layers:
                steps[frame]["layers"] = self._lists.number((*map(self._screens.number, layers),))

        def listed(recording: Recording) -> dict[str, Any]:
            return {"name": recording.name, "steps": [steps[frame] for frame in recording.frames]}

        return list(map(listed, record.recordings))

    def _step(self, frame: Frame) -> dict[str, Any]:
        step: dict[str, Any] = {"line": frame.line, "level": frame.played_level}
        if (reading := self._readings.reading(frame)) is None:
            why = "the game ends here" if frame.ends_game else "none is known"
            step["unreadable"] = self._readings.unreadable.get(frame, why)
        if (value := frame.shown if isinstance(frame.shown, Screen) else reading) is not None:
            step |= self._shown(value)
        if isinstance(frame, Inferred):
            step["inferred"] = "step"
        elif frame.action == UNNAMED:
            step["inferred"] = "action"
        if isinstance(frame.shown, Logged) and (self.is_partial or reading is None):
            step["logged"] = clipped(frame.shown.text, _WIDEST_LINE)
        for key, made in (("choices", self._readings.moves), ("opening", self._readings.openings)):
            if frame in made and made[frame].choices:
                step[key] = _choices(made[frame])
        if failures := self._failures.get(frame):
            step["failures"] = failures
        return step

    def _shown(self, value: object) -> dict[str, int]:
        """A screen, or a state as the rows of a table."""
        if isinstance(value, Screen):
            return {"screen": self._screens.number(value)}
        keyed = value if isinstance(value, dict) and {*map(type, value)} == {str} else None
        parts = (named_parts(value) or keyed or {"state": value}).items()
        return {"state": self._lists.number(tuple((n, shown(part, _WIDEST)) for n, part in parts))}

    def _rows(self, found: Iterable[Difference]) -> int:
        return self._lists.number(tuple((d.field or "state", d.left, d.right) for d in found))

    def _move(self, transition: Transition) -> dict[str, Any]:
        action, ends = self._readings.action(transition), (transition.before, transition.after)
        is_own = self._has_own_actions and not isinstance(action, Logged)
        move: dict[str, Any] = {
            "action": shown(action, _WIDEST) if is_own else format_action(action),
            "rules": self._lists.number(tuple(self.rules[transition.after])),
        }
        if isinstance(action, Click):
            move["click"] = (action.x, action.y)
        if transition.outcome:
            move["outcome"] = transition.outcome.name
        if transition.before.shown_level != transition.after.shown_level:
            return move | {"opens": transition.after.shown_level}
        if (recorded := _changes(*map(self._readings.reading, ends))) is not None:
            move["changes"] = self._rows(recorded)
        modelled = _changes(*map(self.worlds.get, ends)) or ()
        if hidden := [change for change in modelled if change not in (recorded or ())]:
            move["hidden"] = self._rows(hidden)
        return move

    def add_failure(
        self, failure: Violation | Mismatch, subject: Subject, repeats: Iterable[Frame] = ()
    ) -> None:
        trace = tuple((subject.spelled_place(p), p.source or "") for p in failure.trace)
        entry: dict[str, Any] = {
            "cause": subject.without_root(failure.cause),
            "trace": self._lists.number(trace),
        }
        if isinstance(failure, Violation):
            entry |= {"rule": failure.rule, "differences": self._rows(failure.compared)}
            entry["inputs"] = self._lists.number(tuple(failure.inputs.items()))
        else:
            entry |= {"kind": failure.kind, "differences": self._rows(failure.differences)}
            frame, layer = failure.frame, failure.layer
            recorded = frame.shown if layer is None else frame.layers[layer]
            if failure.nearest:
                entry["nearest"] = [
                    (n.steps, n.result, self._rows(n.differences)) for n in failure.nearest
                ]
            if failure.expected is not None and isinstance(recorded, Screen):
                entry["expected"] = self._screens.number(failure.expected)
                entry["recorded"] = self._screens.number(recorded)
        self._failures[failure.frame].append(entry)
        for frame in repeats:
            self._failures[frame].append(entry | {"repeats": failure.frame.line})

    def starts(self, project: Project) -> Iterator[dict[str, Any]]:
        """With no recording, there are still the levels to look at."""
        model, driver = project.model, Driver(project.model)
        for level, layout in project.readings.layouts.items() if model.start else ():
            step: Mapping[str, object] = {"unreadable": "start or render fails"}
            with suppress(*USER_ERRORS), prints_aside():
                world = driver.start(layout)
                step = self._shown(driver.render(layout, world) if model.render else world)
            yield {"level": level, **step}


def _choices(made: Chosen) -> str:
    """A certificate keeps only the positions of the options."""
    taken = map(shown, made.taken) if made.taken else (f"option {n}" for n in made.choices)
    return clipped(", ".join(taken), _WIDEST)


def _changes(before: object, after: object) -> tuple[Difference, ...] | None:
    is_known = before is not None and after is not None
    return differences(before, after, most=_MOST_CHANGES) if is_known else None
