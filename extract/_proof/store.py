"""The transitions, frames and moves of one module, as rows of tables."""

from collections.abc import Sequence
from typing import Any

from .. import _types as t
from .._errors import refused
from .._recordings.actions import format_action
from .._recordings.episodes import Frame, Recording, Transition
from .._screens.pictures import Screen
from .._types.base import ValueMismatch, to_data
from .._types.rows import Column, Rows, literal, picked
from .._types.tables import Tables
from .._vocabulary.outcomes import Outcome
from .dtypes import as_compared
from .evidence import Evidence
from .screens import Screens
from .source import STATE, ModelSource

_PREPENDS = "{0} → {0}"
_ENDINGS = (Outcome.WON, Outcome.LOST)


class Store:
    """Each method stores something, and gives the Lean term for it. `definitions` comes last."""

    def __init__(self, source: ModelSource, evidence: Evidence, recording: Recording) -> None:
        self._source, self._evidence = source, evidence
        self._own = evidence.recordings[recording.name]
        self._positions = {frame: n for n, frame in enumerate(recording.frames)}
        self._spelling = source.translation.spelling
        self._tables, self._screens = Tables(self._spelling), Screens()
        self._reading_type = t.Optional(source.reading)
        self._has_hints = False
        self._readings: dict[int | None, int] = {}
        self._contexts: dict[str, int] = {}
        self._transitions, self._frames, self._moves = Rows(), Rows(), Rows()

    def transitions(self, transitions: Sequence[Transition]) -> str:
        for one in transitions:
            before, after = self._reading(one.before), self._reading(one.after)
            action = self._action(one.after, self._source.action)
            self._transitions.append(before, action, after, self._context(one), one.k)
        return _slice("transition", self._transitions, len(transitions))

    def begin_piece(self) -> None:
        self._screens.begin_piece()

    def frame(self, frame: Frame) -> str:
        return f"frame {literal(self._frame(frame))}"

    def is_layout(self, frame: Frame) -> bool:
        number, layout = (
            self._own.readings[self._positions[frame]],
            self._evidence.layouts[frame.shown_level],
        )
        return number is None or self._evidence.readings[number] == layout

    def moves(self, moves: Sequence[Transition]) -> tuple[str, str | None]:
        """Also gives the frame that the last move leads to, unless it ends the level."""
        last = None
        for move in moves:
            last = None if move.outcome else self._frame(move.after)
            kind = _ENDINGS.index(move.outcome) + 1 if move.outcome else 0
            self._moves.append(self._action(move.after, self._source.act), kind, last or 0)
        frame = None if last is None else f"frame {literal(last)}"
        return _slice("move", self._moves, len(moves)), frame

    def definitions(self) -> list[str]:
        own = self._screens.definitions() if self._screens else []
        if self._transitions:
            ctx = self._spelling.type(self._source.context)
            contexts = picked(list(self._contexts), "i")
            own.append(f"noncomputable def context (i k : Nat) : {ctx} :=\n  {contexts}")
        for name, rows, type_, body in (
            (
                "transition",
                self._transitions,
                _PREPENDS.format("List Transition"),
                self._transition_body,
            ),
            ("frame", self._frames, "Attempt.Frame", self._frame_body),
            ("move", self._moves, _PREPENDS.format("Attempt.Moves"), self._move_body),
        ):
            if rows:
                own.append(rows.definitions(name, type_, body))
        return [*self._tables.definitions, *own]

    def _transition_body(
        self, w: Column, action: Column, nw: Column, ctx: Column, k: Column
    ) -> str:
        before, after = (self._reading_type.unpacked(code, self._tables) for code in (w, nw))
        taken = self._source.action.unpacked(action, self._tables)
        return f"List.cons (Replay.Transition.mk {before} {taken}\n    {after} (context {ctx} {k}))"

    def _frame_body(self, reading: Column, screen: Column, hint: Column) -> str:
        read = as_compared(self._source, self._reading_type.unpacked(reading, self._tables))
        shown = f"(Table.option screen {screen})" if self._screens else "none"
        world = f"Levels.L{min(self._evidence.layouts)}_start"
        if self._has_hints:
            world = self._source.world.unpacked(hint, self._tables)
        return f"Replay.Frame.mk {read} {shown} {world}"

    def _move_body(self, action: Column, kind: Column, frame: Column) -> str:
        endings = [f"(Next.ended Outcome.{outcome.name})" for outcome in _ENDINGS]
        # With no frame stored here, every move ends its level.
        goes_on = f"(Next.world (frame {frame}))" if self._frames else endings[0]
        result = picked([goes_on, *endings], kind.term)
        taken = self._source.act.unpacked(action, self._tables)
        return f"List.cons (Replay.Move.mk {taken}\n    {result})"

    def _reading(self, frame: Frame) -> int:
        number = self._own.readings[self._positions[frame]]
        if number not in self._readings:
            data = None if number is None else [self._evidence.readings[number]]
            self._readings[number] = self._reading_type.code(data, self._tables)
        return self._readings[number]

    def _frame(self, frame: Frame) -> int:
        screen = 0
        if self._source.render and isinstance(frame.shown, Screen):
            screen = self._screens.number(frame.shown) + 1
        number = self._own.worlds[self._positions[frame]]
        # Where Python's replay broke off, Lean's must too, whichever world stands here.
        hint = 0
        if number is not None:
            hint = self._source.world.code(self._evidence.worlds[number], self._tables)
            self._has_hints = True
        return self._frames.number(self._reading(frame), screen, hint)

    def _action(self, frame: Frame, type_: t.Type) -> int:
        number, whole = self._own.actions[self._positions[frame]], self._source.action
        try:
            data = (
                to_data(frame.action, whole) if number is None else self._evidence.actions[number]
            )
            return type_.code(_narrowed(data, whole, type_), self._tables)
        except ValueMismatch:
            action = format_action(frame.action) if number is None else "another action here"
            cause = f"the model is declared to take {type_}, but the record has {action}"
            hint = "widen the annotation: every recorded action but RESET reaches step"
            raise refused(cause, frame.place, hint, "wrong-type") from None

    def _context(self, transition: Transition) -> int:
        ends = (transition.before, transition.after)
        fields = (
            *(f"Int.ofNat {literal(frame.level)}" for frame in ends),
            *(self._spelling.constructor(STATE, frame.state) for frame in ends),
            *(f"Replay.layout{frame.shown_level}" for frame in ends),
        )
        return self._contexts.setdefault(f"⟨{', '.join(fields)}, Int.ofNat k⟩", len(self._contexts))


def _slice(name: str, rows: Rows, length: int) -> str:
    """The rows that were added last."""
    return f"Table.slice {name} {literal(len(rows) - 1)} {literal(length)}" if length else "[]"


def _narrowed(data: Any, whole: t.Type, part: t.Type) -> Any:
    """An action's data, as that of a type with fewer members."""
    if whole == part:
        return data
    is_union = isinstance(whole, t.Union)
    member, value = (t.parts(whole)[data[0]], data[1]) if is_union else (whole, data)
    if member == part:
        return value
    if isinstance(part, t.Union) and member in part.members:
        return [part.members.index(member), value]
    raise ValueMismatch("", "not a member")
