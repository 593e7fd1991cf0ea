"""Writing runs of the model as ITF traces, in the form of `quint run --mbt`."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, Final

from .._errors import Place, refused, trying_to
from .._recordings.actions import format_action
from .._recordings.itf import ACTION_TAKEN, OURS, PICKS
from .._runner.crashes import prints_aside
from .._runner.driver import Driver
from .._runner.project import Project
from .._runner.values import named_parts
from .._screens.pictures import Screen
from .._vocabulary.actions import RESET, Click
from .._vocabulary.chance import Chosen, bare, opened
from .itf_values import fields_of, spelling, variant
from .machine import Fault, Machine, Run, State, Step

_ABOUT: Final = {
    "format": "ITF",
    "format-description": "https://apalache-mc.org/docs/adr/015adr-trace.html",
    "source": "model",
}
_SUFFIX: Final = ".itf.json"
_UNSAFE = re.compile(r"[^\w.-]+")
_ABSENT: Final = {"#unserializable": "absent"}


@dataclass
class _Moment:
    variables: dict[str, Any]
    move: Any = None
    # What the format has no place for.
    extra: dict[str, Any] = field(default_factory=dict)


def write_traces(
    project: Project, runs: Mapping[str, Run], folder: Path, prefix: str
) -> list[Path]:
    """A file for each run. Those that an earlier call wrote with this prefix are removed."""
    writer = _Writer(project)
    with prints_aside():
        texts = {
            folder / f"{prefix}-{_UNSAFE.sub('_', name)[:100]}{_SUFFIX}": writer.text(
                f"{prefix} {name}", run
            )
            for name, run in runs.items()
        }
    with trying_to("write the traces", folder):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = set(filter(_is_ours, folder.glob(f"{prefix}-*{_SUFFIX}")))
        for path in (path for path in texts if path.exists() and path not in earlier):
            cause = "this file exists, and is no trace that extract wrote"
            raise refused(cause, Place(path), "choose another folder", "exists")
        for path, text in texts.items():
            path.write_text(text, encoding="ascii")
        for path in earlier - texts.keys():
            path.unlink()
    return list(texts)


def _is_ours(path: Path) -> bool:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return OURS in json.loads(path.read_bytes())["#meta"]
    return False


class _Writer:
    def __init__(self, project: Project) -> None:
        self._project, self._model = project, project.model
        self._machine, self._driver = Machine(project), Driver(project.model)
        self._has_screens = self._model.render is not None and self._model.action_type is None

    def text(self, name: str, run: Run) -> str:
        """One state a line, so that a line's number finds its state."""
        moments = list(self._moments(run))
        for moment in moments if self._has_screens else moments[:1]:
            moment.extra.setdefault("level", run.level)
        params = {f"layout::{key}": value for key, value in self._layout(run.level).items()}
        names = list(dict.fromkeys(key for moment in moments for key in moment.variables))
        actions = [self._action(moment) for moment in moments]
        picked = sorted({key for _, picks in actions for key in picks})
        states = [
            {"#meta": {"index": index} | ({OURS: moment.extra} if moment.extra else {})}
            | (params if index == 0 else {})
            | {key: moment.variables.get(key, _ABSENT) for key in names}
            | {ACTION_TAKEN[0]: taken, PICKS[0]: {key: _option(picks, key) for key in picked}}
            for index, (moment, (taken, picks)) in enumerate(zip(moments, actions, strict=True))
        ]
        head = {
            "#meta": _ABOUT | {"description": name, OURS: 1},
            "params": list(params),
            "vars": [*names, ACTION_TAKEN[0], PICKS[0]],
        }
        lines = ",\n".join(map(json.dumps, states))
        return f'{json.dumps(head)[:-1]}, "states": [\n{lines}\n]}}\n'

    def _layout(self, level: int) -> dict[str, Any]:
        """Left out where the model has it anyway, and it could not be read back."""
        found = {} if self._has_screens else fields_of(self._machine.layouts[level]) or {}
        is_lossy = "#unserializable" in json.dumps(found)
        return {} if is_lossy and level in self._model.layouts else found

    def _action(self, moment: _Moment) -> tuple[str, dict[str, Any]]:
        """Its name, and its arguments."""
        action = bare(moment.move)
        if isinstance(moment.move, Chosen):
            moment.extra["choices"] = list(moment.move.choices)
        if action is None:
            return "init", {}
        if self._model.action_type is None:
            moment.extra["action"] = name = format_action(action)
            return ("click", fields_of(action) or {}) if isinstance(action, Click) else (name, {})
        if isinstance(action, Enum | str):
            return spelling(action) if isinstance(action, Enum) else action, {}
        if named_parts(action) is not None:
            return type(action).__name__, fields_of(action) or {}
        picks = fields_of({"value": action}) or {}
        moment.extra["action"] = picks["value"]
        return "step", picks

    def _moments(self, run: Run) -> Iterator[_Moment]:
        last: _Moment | None = None
        moves = opened(run.actions)[1]
        taken = 0
        try:
            for played in self._machine.play(run):
                if isinstance(played, Step):
                    assert last is not None
                    taken += 1
                    yield (last := self._after(played, last))
                else:
                    for last in self._before(run, played):
                        yield last
        except Fault as fault:
            # The state is the one in which the last action was tried.
            last = last or _Moment({})
            extra = {"layers": last.extra["layers"][-1:]} if "layers" in last.extra else {}
            move = moves[taken] if last.variables and moves[taken:] else None
            yield _Moment(last.variables, move, extra | {"fault": fault.failure.cause})

    def _before(self, run: Run, first: State) -> Iterator[_Moment]:
        """The first state; or the recorded ones, up to where the run leaves the recording."""
        if run.origin is None:
            yield self._moment(first, first.action)
            return
        readings = self._project.readings
        attempt = next(a for a in self._project.record.attempts if run.origin.before in a.frames)
        moves = [readings.openings.get(attempt.first), *map(readings.move, attempt.moves)]
        for frame, move in zip(attempt.frames, moves, strict=False):
            world = readings.reading(frame)
            yield self._moment(State(run.level, world, world), move)
            if frame is run.origin.before:
                return

    def _moment(self, state: State, move: Any) -> _Moment:
        variables = None if self._model.game else fields_of(state.reading, self._model.reading_type)
        if variables is None and not self._model.game:
            variables = fields_of({"state": state.reading})
        moment = _Moment(variables or {}, move)
        if self._has_screens:
            screen = self._machine.call("render", state.level, state.world)
            moment.extra["layers"] = [_rows(screen)]
            moment.variables = moment.variables or {"screen": _rows(screen)}
        return moment

    def _after(self, step: Step, last: _Moment) -> _Moment:
        level, state = step.ctx["level_next"], step.ctx["state_next"]
        if step.after or state == "NOT_FINISHED":
            moment = self._moment(step.after or self._machine.first(level), step.move)
        else:
            moment = _Moment(last.variables, step.move)
            moment.extra["outcome"] = "won" if state == "WIN" else "lost"
        if self._has_screens:
            layers = moment.extra.get("layers", [])
            if not layers and self._model.render_end:
                layers = [_rows(self._drawn("render_end", step))]
            if layers and self._model.animate and step.action != RESET:
                layers = [*map(_rows, self._drawn("animate", step)), *layers]
            moment.extra |= {"layers": layers, "level": level}
        return moment

    def _drawn(self, name: str, step: Step) -> Any:
        return self._machine.call(name, step.before.level, step.before.world, step.move)


def _option(picks: dict[str, Any], key: str) -> dict[str, Any]:
    return variant("Some", picks[key]) if key in picks else variant("None")


def _rows(screen: Screen) -> list[str]:
    return [row.hex()[1::2] for row in screen._rows()]
