"""Running the model's readers over a record."""

import dis
from collections import defaultdict
from collections.abc import Collection, Hashable
from types import FunctionType
from typing import Any, is_typeddict

from .._errors import ExtractError, Place, Problem, refused
from .._recordings.episodes import UNNAMED, Frame, Logged, Record
from .._screens.pictures import Screen
from .._text import one_line
from .._vocabulary.outcomes import Unreadable
from .crashes import USER_ERRORS, Crash, place_of, prints_aside
from .inference.patterns import PatternReader
from .mistakes import mistake, mutation, wrong_result
from .model import Function, Model
from .readings import Readings, ReadingTable
from .shadow import Shadow
from .source_game import SourceGame
from .timer import working_on
from .typed_json import Misfit, TypedReader, arc_action
from .values import is_settled, snapshot

_MOST_REASONS = 10


def read_record(model: Model, record: Record) -> Readings:
    """The layouts and readings. Refuses an unreadable screen that the model does not allow."""
    _require_one_game(model, record)
    if model.action_type is not None and any(isinstance(f.shown, Screen) for f in record.frames):
        cause = "the model exports an Action of its own, but these recordings hold ARC's actions"
        raise mistake(cause, _package(model), "use Action and Move from extract, or rename yours")
    if model.game and (
        line := next((f for f in record.frames if not isinstance(f.shown, Screen)), None)
    ):
        raise refused(
            "this is a log, but the model is a game's source", line.place, code="bad-line"
        )
    reader = Reader(model)
    numbers: dict[Frame, int] = {}
    unreadable: dict[Frame, str] = {}
    with prints_aside():
        layouts = reader.layouts(record)
        before = snapshot(tuple(layouts.values()))
        for attempt in record.attempts:
            previous = None
            for frame in attempt.frames:
                result = reader.read(frame, layouts[attempt.level], previous)
                if isinstance(result, Unreadable):
                    unreadable[frame] = str(result.reason)
                elif result is not None:
                    numbers[frame] = previous = result
        actions = {f: reader.action(f) for f in record.frames if isinstance(f.action, Logged)}
    if model.read and snapshot(tuple(layouts.values())) != before:
        raise mutation(model.read, "read", "the layout")
    if not model.allow_unreadable:
        _refuse_unreadable(unreadable)
    values = tuple(reader.table.values)
    return Readings(layouts, values, numbers, actions, unreadable, reader.warnings())


def _require_one_game(model: Model, record: Record) -> None:
    games = {e.game for r in record.recordings for e in r.episodes if e.game is not None}
    if model.games is None and len(games) > 1:
        cause = f"the recordings are of several games: {', '.join(sorted(games))}"
        raise mistake(cause, _package(model), f"say which is meant, as in GAME = {min(games)!r}")


def _package(model: Model) -> Place:
    return Place(model.root / "model" / "__init__.py")


def _refuse_unreadable(unreadable: dict[Frame, str]) -> None:
    by_reason = defaultdict[str, list[Frame]](list)
    for frame, reason in unreadable.items():
        if not frame.ends_game:
            by_reason[reason].append(frame)
    problems = []
    for reason, (first, *others) in list(by_reason.items())[:_MOST_REASONS]:
        more = f" (and {len(others):,} more)" if others else ""
        cause = f"the reader finds this screen unreadable{more}: {reason}"
        problems.append(Problem(cause, first.place, code="unreadable"))
    if problems:
        count = sum(map(len, by_reason.values()))
        hint = (
            "look at one with `extract show FILE --line N` and mend `read`, or set "
            "ALLOW_UNREADABLE = True in model/__init__.py to check the rest"
        )
        summary = f"{count:,} screen{'s are' if count > 1 else ' is'} unreadable"
        raise ExtractError(*problems, Problem(summary, hint=hint, code="unreadable"))


def _uses_previous(read: Function) -> bool:
    """False only where the bytecode shows that the third parameter is never looked at."""
    if not isinstance(read, FunctionType) or read.__code__.co_argcount < 3:
        return True
    name = read.__code__.co_varnames[2]
    uses = [i.argval for i in dis.get_instructions(read) if i.opname != "DELETE_FAST"]
    names = {part for use in uses for part in (use if isinstance(use, tuple) else [use])}
    return bool(names & {name, "locals", "vars", "eval"})


class Reader:
    """Reads frames, and calls the model once for the same arguments."""

    def __init__(self, model: Model) -> None:
        self.table = ReadingTable()
        self._model = model
        self._typed = PatternReader() if model.partial_log else TypedReader()
        self._actions: dict[Logged, Any] = {}
        self._known: dict[Hashable, int | Unreadable] = {}
        self._uses_previous = model.read is not None and _uses_previous(model.read)
        # With FROM_SOURCE: the game's own states, and the run to which a new frame is added.
        self._played: dict[Frame, Any] = {}
        self._shadow = Shadow(model.game) if model.game else None

    def warnings(self) -> tuple[Problem, ...]:
        return (*self._model.warnings, *self._own_warnings())

    def _own_warnings(self) -> tuple[Problem, ...]:
        if self._model.game and (warning := self._model.game.engine.warning):
            return (Problem(warning),)
        if not (ignored := sorted(map(one_line, self._typed.ignored))):
            return ()
        return (Problem(f"the log has keys that the model's types lack: {', '.join(ignored)}"),)

    def layouts(self, record: Record, only: Collection[int] | None = None) -> dict[int, Any]:
        """`LAYOUTS`, and over them the layouts of the recorded levels, or of `only` these."""
        if self._model.game:
            return self._first_worlds(self._model.game, record)
        frames = defaultdict[int, list[Frame]](list)
        firsts: dict[int, Frame] = {}
        for attempt in (a for a in record.attempts if only is None or a.level in only):
            frames[attempt.level] += [frame for frame in attempt.frames if not frame.ends_game]
            if attempt.from_start:
                firsts.setdefault(attempt.level, attempt.first)
        layouts = dict(self._model.layouts)
        for level, found in sorted(frames.items()):
            first = firsts.get(level, found[0])
            layouts[level] = self.layout([first, *(frame for frame in found if frame is not first)])
        return dict(sorted(layouts.items()))

    def _first_worlds(self, game: SourceGame, record: Record) -> dict[int, Any]:
        for episode in (episode for one in record.recordings for episode in one.episodes):
            shadow = Shadow(game)
            for frame in episode.frames:
                shadow.world_at(frame)
            self._played |= shadow.worlds()
        recorded: dict[int, Any] = {}
        for attempt in record.attempts:
            if attempt.level not in self._model.layouts:
                cause = f"the game has no level {attempt.level}, which is recorded here"
                raise refused(cause, attempt.first.place, code="bad-line")
            if not isinstance(first := self._played[attempt.first], Unreadable):
                recorded.setdefault(attempt.level, first)
        return {**self._model.layouts, **recorded}

    def layout(self, frames: list[Frame]) -> Any:
        """The layout of the level that these frames show."""
        model, level = self._model, frames[0].shown_level
        if model.layout_type is None:
            return None
        if model.read_layout:
            return self._read_layout(model.read_layout, frames)
        if logged := {f.logged_layout: f for f in reversed(frames) if f.logged_layout}:
            return self._logged_layout(dict(sorted(logged.items(), key=lambda p: p[1].line)))
        if level in model.layouts:
            return model.layouts[level]
        if not (default := model.default_layouts()):
            hint = 'define read_layout(level, screens), add it to LAYOUTS, or log it as "layout"'
            raise mistake(f"level {level} has no layout", frames[0].place, hint)
        return default[0]

    def _read_layout(self, read_layout: Function, frames: list[Frame]) -> Any:
        level = frames[0].shown_level
        try:
            with working_on("read_layout", frames[0], weight=1 + len(frames) // 1000):
                layout = read_layout(level, list(map(_shown, frames)))
        except USER_ERRORS as error:
            doing = f"read_layout raised on level {level}, which begins at {frames[0].place}"
            raise Crash.of(error).refusal(doing, place_of(read_layout)) from None
        if isinstance(layout, Unreadable):
            cause = f"read_layout finds level {level} unreadable: {layout.reason}"
            raise refused(cause, frames[0].place, code="unreadable")
        if type(layout) is not self._model.layout_type:
            raise wrong_result(read_layout, "read_layout", layout, "a Layout")
        return layout

    def _logged_layout(self, logged: dict[Logged, Frame]) -> Any:
        kind = getattr(self._model.module, "Layout", None)
        found = [(self._typed_value(f, text, kind, "layout"), f) for text, f in logged.items()]
        layout, first = found[0]
        for other, frame in found:
            if other != layout:
                cause = f"level {frame.shown_level} has another layout at {first.place}"
                hint = 'give runs with different layouts different "level" numbers'
                raise refused(cause, frame.place, hint, "bad-line")
        return layout

    def read(self, frame: Frame, layout: Any, previous: int | None) -> int | Unreadable | None:
        """The position of the frame's reading in `table`. So is `previous` given.

        None where the model has no reader, and leaves it to the pixels.
        """
        if self._shadow:
            world = self._played[frame] if frame in self._played else self._shadow.world_at(frame)
            return world if isinstance(world, Unreadable) else self.table.number(world)
        if self._model.render and not self._model.read and isinstance(frame.shown, Screen):
            return None
        key = (frame.shown_level, frame.shown, previous if self._uses_previous else None)
        if (known := self._known.get(key)) is None:
            with working_on("read", frame):
                value = self._reading(frame, layout, previous)
            known = value if isinstance(value, Unreadable) else self.table.number(value)
            self._known[key] = known
        return known

    def _reading(self, frame: Frame, layout: Any, number: int | None) -> Any:
        model = self._model
        if frame.shown is None:
            return Unreadable("the line has no state")
        if model.read is None:
            if isinstance(frame.shown, Screen):
                hint = (
                    "define read(layout, screen, previous), which returns a World; or start, "
                    "step and render, so that the pixels are the check"
                )
                raise mistake("the model has no read for these screens", _package(model), hint)
            if model.reading_type is None:
                cause = "observe needs a return annotation, so that the log can be read"
                raise mistake(cause, place_of(model.observe))
            return self._typed_value(frame, frame.shown, model.reading_type, "state")
        previous = None if number is None or not self._uses_previous else self.table.values[number]
        before = None if is_settled(previous) else snapshot(previous)
        try:
            value = model.read(layout, _shown(frame), previous)
        except USER_ERRORS as error:
            doing = f"read raised on {frame.place}"
            raise Crash.of(error).refusal(doing, place_of(model.read)) from None
        if before is not None and snapshot(previous) != before:
            raise mutation(model.read, "read", "the previous reading")
        kind = model.reading_type if model.observe else model.world_type
        kind = dict if is_typeddict(kind) else kind if isinstance(kind, type) else object
        if value is None or not isinstance(value, kind | Unreadable):
            name = "reading" if kind is object else kind.__name__
            raise wrong_result(model.read, "read", value, f"a {name} or Unreadable(reason)")
        return value

    def action(self, frame: Frame) -> Any:
        """The action that produced a frame, in the model's type."""
        if not isinstance(logged := frame.action, Logged):
            return logged
        if (known := self._actions.get(logged)) is None:
            known = self._actions[logged] = self._action(frame, logged)
        return known

    def _action(self, frame: Frame, logged: Logged) -> Any:
        if logged == UNNAMED:
            return logged
        if self._model.action_type is not None:
            return self._typed_value(frame, logged, self._model.action_type, "action")
        try:
            return arc_action(logged.value)
        except Misfit as error:
            raise refused(str(error), frame.place, error.hint, "bad-line") from None

    def _typed_value(self, frame: Frame, logged: Logged, kind: Any, name: str) -> Any:
        try:
            return self._typed.read(logged.value, kind, name)
        except Misfit as error:
            hint = error.hint if name == "state" else None
            raise refused(str(error), frame.place, hint, "bad-line") from None
        except USER_ERRORS as error:
            doing = f"cannot build the {name} of {frame.place}"
            raise Crash.of(error).refusal(doing, frame.place) from None


def _shown(frame: Frame) -> Any:
    return frame.shown.value if isinstance(frame.shown, Logged) else frame.shown
