"""The transitions, frames and moves of one module, as rows of tables."""

from collections.abc import Sequence
from typing import Any

from .. import _types as t
from .._errors import refused
from .._recordings.actions import format_action
from .._recordings.episodes import UNNAMED, Frame, Recording, Transition
from .._runner.readings import Inferred
from .._screens.pictures import Screen
from .._types.base import ValueMismatch, to_data
from .._types.rows import Column, Rows, chosen, literal, picked
from .._types.tables import Tables
from .._vocabulary.outcomes import Outcome
from .evidence import Evidence
from .replays import Replays
from .screens import Screens
from .source import STATE, ModelSource

_PREPENDS = "{0} → {0}"
_ENDINGS = (Outcome.WON, Outcome.LOST)
_ORIGINS = ("action", "unnamed", "loss", "unlogged")


class Store:
    """Each method stores something, and gives the Lean term for it. `definitions` comes last."""

    def __init__(self, replays: Replays, evidence: Evidence, recording: Recording) -> None:
        self._replays, source = replays, replays.source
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
        self._layers = Rows()
        # A RESET has no action.
        self._move_type = t.Optional(source.move) if source.restart else source.move

    def transitions(self, transitions: Sequence[Transition]) -> str:
        for one in transitions:
            before, after = self._reading(one.before), self._reading(one.after)
            type_ = self._source.action
            action = type_.code(self._action(one.after, type_), self._tables)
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

    def opening(self, frame: Frame) -> str:
        """The choices of `start`."""
        return str(self._own.openings.get(self._positions[frame], []))

    def moves(
        self, moves: Sequence[Transition], ending: Transition | None
    ) -> tuple[str, str | None]:
        """Also gives the frame that the last move leads to, unless it is the `ending`."""
        last = None
        for move in moves:
            film = self._film(move) if self._replays.is_filmed else ()
            last = None if move is ending else self._frame(move.after, is_lost=bool(move.outcome))
            kind = _ENDINGS.index(move.outcome) + 1 if move is ending and move.outcome else 0
            self._moves.append(self._move(move), kind, last or 0, _origin(move, ending), *film)
        frame = None if last is None else f"frame {literal(last)}"
        return _slice("move", self._moves, len(moves)), frame

    def _move(self, move: Transition) -> int:
        source, data = self._source, None
        if not move.is_reset:
            data = self._action(move.after, source.act)
            choices = self._own.choices.get(self._positions[move.after], [])
            data = [data, choices] if source.step_draws else data
            data = [data] if source.restart else data
        return self._move_type.code(data, self._tables)

    def _film(self, move: Transition) -> tuple[int, int, int, int]:
        """The last of its layers, and one more than their number; `goesOn`; and its ending."""
        frame, source = move.after, self._source
        if move.is_reset or not isinstance(frame.shown, Screen):
            return 0, 0, 0, 0
        for layer in frame.layers:
            self._layers.append(self._screens.number(layer))
        count = len(frame.layers) + 1 if source.animate and frame.keeps_layers else 0
        is_ending = source.render_end and frame.ends_game
        ending = self._screens.number(frame.shown) + 1 if is_ending else 0
        return max(len(self._layers) - 1, 0), count, goes_on(source, frame), ending

    def definitions(self) -> list[str]:
        own = self._screens.definitions() if self._screens else []
        if self._transitions:
            ctx = self._spelling.type(self._source.context)
            contexts = picked(list(self._contexts), "i")
            own += [
                f"noncomputable def setting (i : Nat) : {ctx} :=\n  {contexts}",
                f"noncomputable def context (i k : Nat) : {ctx} :=\n"
                f"  {ctx}.rec (fun a b c d e f _ => ⟨a, b, c, d, e, f, Int.ofNat k⟩) (setting i)",
            ]
        for name, rows, type_, body in (
            (
                "transition",
                self._transitions,
                _PREPENDS.format("List Transition"),
                self._transition_body,
            ),
            (
                "layer",
                self._layers,
                _PREPENDS.format("List Screen"),
                "List.cons (screen {})".format,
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
        before, after = (self._reading_type.unpacked(n.lazy, self._tables) for n in (w, nw))
        taken = self._source.action.unpacked(action, self._tables)
        context = f"(context {ctx} {k.lazy})"
        return f"List.cons (Replay.Transition.mk {before} {taken}\n    {after} {context})"

    def _frame_body(self, reading: Column, screen: Column, hint: Column) -> str:
        read = self._reading_type.unpacked(reading.lazy, self._tables)
        read = f"(Option.map plainly {read})" if self._replays.plain_form else read
        shown = f"(Table.option screen {screen.lazy})" if self._screens else "none"
        world = f"Levels.L{min(self._evidence.layouts)}_start"
        if self._has_hints:
            world = self._source.world.unpacked(hint, self._tables)
        return f"Replay.Frame.mk {read} {shown} {world}"

    def _move_body(
        self, action: Column, kind: Column, frame: Column, origin: Column, *film: Column
    ) -> str:
        endings = [f"(Next.ended Outcome.{outcome.name})" for outcome in _ENDINGS]
        # With no frame stored here, every move ends its level.
        goes_on = f"(Next.world (frame {frame.lazy}))" if self._frames else endings[0]
        result = chosen([goes_on, *endings], kind.lazy.term)
        stored = self._move_type.unpacked(action, self._tables)
        taken = "a" if self._source.restart else stored
        taken = self._filmed(taken, *film) if film else taken
        if self._replays.is_found:
            made = [f"(@Replay.Found.{name} {self._replays.acting_type})" for name in _ORIGINS]
            taken = f"({picked(made, origin.term)} {taken})"
        if self._source.restart:
            taken = f"(Option.elim (α := Act) {stored} Replay.Found.reset fun a => {taken})"
        return f"List.cons (Replay.Move.mk {taken}\n    {result})"

    def _filmed(self, action: str, last: Column, count: Column, more: Column, end: Column) -> str:
        listed = f"(Table.slice layer {last})" if self._layers else "(fun _ => [])"
        ending = f"(Table.option screen {end})" if self._screens else "none"
        goes_on = f"(Nat.beq {more} {literal(1)})"
        return f"(Replay.Filmed.mk {action} (Table.option {listed} {count}) {goes_on} {ending})"

    def _reading(self, frame: Frame) -> int:
        number = self._own.readings[self._positions[frame]]
        if number not in self._readings:
            data = None if number is None else [self._evidence.readings[number]]
            self._readings[number] = self._reading_type.code(data, self._tables)
        return self._readings[number]

    def _frame(self, frame: Frame, *, is_lost: bool = False) -> int:
        """After a loss, the world is the one before it, which is not what the frame shows."""
        screen = 0
        if self._source.render and isinstance(frame.shown, Screen) and not is_lost:
            screen = self._screens.number(frame.shown) + 1
        number = self._own.worlds[self._positions[frame]]
        # Where Python's replay broke off, Lean's must too, whichever world stands here.
        hint = 0
        if number is not None:
            hint = self._source.world.code(self._evidence.worlds[number], self._tables)
            self._has_hints = True
        return self._frames.number(0 if is_lost else self._reading(frame), screen, hint)

    def _action(self, frame: Frame, type_: t.Type) -> Any:
        number, whole = self._own.actions[self._positions[frame]], self._source.action
        try:
            data = (
                to_data(frame.action, whole) if number is None else self._evidence.actions[number]
            )
            return _narrowed(data, whole, type_)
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
            *(f"Replay.levelLayout {literal(frame.shown_level)}" for frame in ends),
        )
        return self._contexts.setdefault(f"⟨{', '.join(fields)}, 0⟩", len(self._contexts))


def goes_on(source: ModelSource, frame: Frame) -> bool:
    """Whether the frame may have layers that a game draws once it has set up its next level."""
    return source.engine is not None and frame.won_level is not None


def _origin(move: Transition, ending: Transition | None) -> int:
    if type(move.after) is Inferred:
        return _ORIGINS.index("unlogged")
    if move.outcome and move is not ending:
        return _ORIGINS.index("loss")
    return _ORIGINS.index("unnamed" if move.after.action == UNNAMED else "action")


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
