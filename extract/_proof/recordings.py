"""The modules of one recording: its data, and the kernel's checks of it, piece by piece."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._compiler import types as t
from .._compiler.values import ValueMismatch, to_data
from .._drawing.pictures import Screen
from .._errors import ExtractError, Problem
from .._model.readings import Case
from .._recordings.actions import format_action
from .._recordings.episodes import Attempt, Frame, Recording, Transition
from .evidence import Evidence
from .interface import rule_name
from .pieces import Part, Piece, evenly, parts_of
from .terms import Screens, Terms
from .theorems import Check, lean_module, nested, quoted
from .translating import STATE, ModelSource


@dataclass
class RecordingModule:
    """It defines `transitions`, `tallied`, `attempts`, `faithful` and `pixel_faithful`."""

    name: str
    text: str = ""
    hits: list[int] = field(default_factory=list)
    # The attempts that end in this module, by their full names.
    attempts: dict[str, Attempt] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)


def drawing_check(evidence: Evidence) -> tuple[str, str]:
    """The runtime's check of one screen, and the lemma that says what passing it means."""
    if evidence.undrawn:
        return "Replay.drawsOutside undrawn", "Replay.drawsOutside_true"
    return "Replay.draws", "Replay.draws_true"


def recording_modules(
    source: ModelSource,
    evidence: Evidence,
    recording: Recording,
    module: str,
    focus: Check | None = None,
) -> list[RecordingModule]:
    """The lines of `focus`, a check that failed, are checked one by one."""
    writer = _Writer(source, evidence, recording, focus)
    return [writer.module(part) for part in parts_of(recording, evidence.cases(recording), module)]


class _Writer:
    def __init__(
        self, source: ModelSource, evidence: Evidence, recording: Recording, focus: Check | None
    ) -> None:
        self._source, self._evidence, self._focus = source, evidence, focus
        self._recording, self._own = recording, evidence.recordings[recording.name]
        self._positions = {frame: n for n, frame in enumerate(recording.frames)}
        # The pieces so far of the attempt that is being written: module, and number there.
        self._pieces: list[tuple[str, int]] = []
        self._begin_module("")

    def _begin_module(self, name: str) -> None:
        self._module = RecordingModule(name)
        self._terms, self._screens = Terms(self._source.translation), Screens()
        self._contexts: dict[tuple[str, ...], str] = {}
        self._readings: dict[int, str] = {}

    def module(self, part: Part) -> RecordingModule:
        self._begin_module(part.module)
        imports = ["Game.Interface", *(module for module, _ in self._pieces[-1:])]
        paragraphs = [*self._rule_checks(part.cases)] if self._source.rules else []
        if self._source.step:
            paragraphs += self._replay_checks([p for p in part.pieces if p.attempt.from_start])
        contexts = (
            f"noncomputable def {name} (k : Nat) : Ctx :=\n  ⟨{', '.join(fields)}, .ofNat k⟩"
            for fields, name in self._contexts.items()
        )
        data = ["\n".join(contexts), "\n".join(self._screens.definitions)]
        first, last = part.pieces[0].frames[0].line, part.pieces[-1].frames[-1].line
        about = f"Lines {first} to {last} of the recording {self._recording.name}."
        body = self._terms.resolved([*data, *paragraphs])
        self._module.text = lean_module(imports, about, body, namespace=part.module)
        return self._module

    def _kernel(self, frames: Sequence[Frame], fault: str) -> str:
        lines = [frame.line for frame in frames]
        check = Check(self._module.name, self._recording.name, min(lines), max(lines), fault)
        self._module.checks.append(check)
        return f"by_kernel {quoted(str(check))}"

    def _in_focus(self, frames: Sequence[Frame]) -> bool:
        focus = self._focus
        if focus is None or focus.module != self._module.name:
            return False
        return any(focus.first_line <= frame.line <= focus.last_line for frame in frames)

    # Values

    def _reading(self, frame: Frame) -> str:
        number = self._own.readings[self._positions[frame]]
        if number is None:
            return "none"
        if number not in self._readings:
            data = self._evidence.readings[number]
            self._readings[number] = self._terms.term(data, self._source.reading)
        return f"(some {self._readings[number]})"

    def _hint(self, frame: Frame) -> str:
        number = self._own.worlds[self._positions[frame]]
        if number is None:
            # Python's replay broke off, so Lean's must too, whatever stands here.
            return f"Levels.L{frame.shown_level}_start"
        return self._terms.term(self._evidence.worlds[number], self._source.world)

    def _frame(self, frame: Frame) -> str:
        screen = "none"
        if self._source.render and isinstance(frame.shown, Screen):
            screen = f"(some {self._screens.name(frame.shown)})"
        return f"(Replay.Frame.mk {self._reading(frame)} {screen} {self._hint(frame)})"

    def _action(self, frame: Frame, type_: t.Type) -> str:
        number, whole = self._own.actions[self._positions[frame]], self._source.action
        try:
            logged = number is not None
            data = self._evidence.actions[number or 0] if logged else to_data(frame.action, whole)
            return self._terms.term(_narrowed(data, whole, type_), type_)
        except ValueMismatch:
            action = "this action" if logged else format_action(frame.action)
            cause = f"the model is declared to take {type_}, but the record has {action}"
            hint = "widen the annotation: every recorded action but RESET reaches step"
            raise ExtractError(Problem(cause, frame.place, hint, "wrong-type")) from None

    def _context(self, transition: Transition) -> str:
        ends, spelling = (transition.before, transition.after), self._source.translation.spelling
        fields = (
            *(spelling.term(frame.level, t.INT) for frame in ends),
            *(spelling.term(frame.state, STATE) for frame in ends),
            *(f"Replay.layout{frame.shown_level}" for frame in ends),
        )
        name = self._contexts.setdefault(fields, f"ctx{len(self._contexts)}")
        return f"({name} (nat_lit {transition.k}))"

    # Rules

    def _rule_checks(self, cases: list[tuple[int, Case]]) -> Iterator[str]:
        runs: list[Sequence[tuple[int, Case]]] = []
        for run in evenly(cases):
            singly = self._in_focus([case.transition.after for _, case in run])
            runs += [[item] for item in run] if singly else [run]
        for number, run in enumerate(runs):
            yield from self._rule_check(number, run)
        self._module.hits = self._hits(cases)
        numbers = range(len(runs))
        lists = nested("List.append", [f"transitions{n}" for n in numbers], "[]")
        proofs = [f"(.of tallied{n})" for n in numbers]
        proof = nested("Replay.Tallied.append", proofs, "(.of (by decide +kernel))")
        if runs:
            proof = f"Replay.Tallied.total {proof} (by decide +kernel)"
        yield f"noncomputable def transitions : List Transition := {lists}"
        yield f"theorem tallied : Replay.Tallied rules transitions {self._module.hits} :=\n  {proof}"

    def _hits(self, cases: Sequence[tuple[int, Case]]) -> list[int]:
        in_scope = (self._own.hits[rule.name] for rule in self._source.rules)
        return [sum(bits[position] == "1" for position, _ in cases) for bits in in_scope]

    def _rule_check(self, number: int, run: Sequence[tuple[int, Case]]) -> Iterator[str]:
        transitions = [case.transition for _, case in run]
        rows = ",\n".join(
            f"  Replay.Transition.mk {self._reading(one.before)} "
            f"{self._action(one.after, self._source.action)} {self._reading(one.after)} "
            f"{self._context(one)}"
            for one in transitions
        )
        name, hits = f"transitions{number}", self._hits(run)
        frames = [one.after for one in transitions]
        yield f"noncomputable def {name} : List Transition := [\n{rows}]"
        if self._in_focus(frames):
            for rule, count in zip(self._source.rules, hits, strict=True):
                fault = "does not hold, or is not in scope" if count else "fails, or is in scope"
                proof = self._kernel(frames, f"the rule {rule.name} {fault}")
                claim = f"Replay.tallies [{rule_name(rule)}] {name} [{count}]"
                yield f"example : {claim} = true := {proof}"
        proof = self._kernel(frames, "a rule does not hold, or its hits are not Python's")
        yield f"theorem tallied{number} : Replay.tallies rules {name} {hits} = true :=\n  {proof}"

    # Replay

    def _replay_checks(self, pieces: list[Piece]) -> Iterator[str]:
        split = [one for p in pieces for one in (p.singly() if self._in_focus(p.frames) else [p])]
        for number, piece in enumerate(split):
            yield from self._piece(number, piece, opens=not self._pieces)
            self._pieces.append((self._module.name, number))
            if piece.end == len(piece.attempt.moves):
                yield from self._attempt(piece)
                self._pieces = []
        names = [name.rpartition(".")[2] for name in self._module.attempts]
        yield f"noncomputable def attempts : List Attempt :=\n  [{', '.join(names)}]"
        for theorem, statement in self._statements():
            proof = "".join(f".cons {name}_{theorem} <|\n  " for name in names) + ".nil"
            yield f"theorem {theorem} : Replay.Each {statement} attempts :=\n  {proof}"

    def _statements(self) -> list[tuple[str, str]]:
        pixels = [("pixel_faithful", "PixelFaithful")] if self._source.render else []
        return [("faithful", "Faithful"), *pixels]

    def _piece(self, number: int, piece: Piece, *, opens: bool) -> Iterator[str]:
        self._screens.begin_piece()
        layout, frames = f"(Replay.levelLayout {piece.attempt.level})", piece.frames
        moves = f"moves{number}"
        ends = any(move.outcome for move in piece.moves)
        goal = "none" if ends else f"(some {self._hint(frames[-1])})"
        if opens:
            first = f"first{number}"
            yield f"noncomputable def {first} : Attempt.Frame := {self._frame(frames[0])}"
            stepped = f"Replay.opens (start {layout}) (step {layout}) {goal} {first} {moves}"
            every, subject = "Replay.allFrames", f"{first} {moves}"
        else:
            stepped = f"Replay.leads (step {layout}) {goal} {moves} {self._hint(frames[0])}"
            every, subject, frames = "Replay.everyFrame", moves, frames[1:]
        rows = ",".join(f"\n  {self._move(move)}" for move in piece.moves)
        yield f"noncomputable def {moves} : Attempt.Moves := [{rows}]"
        claims = {
            "stepped": (stepped, "start or step fails, or does not give what it gives in Python"),
            "read": (
                f"{every} (Replay.reads (observe {layout})) {subject}",
                "the world differs from the reading",
            ),
        }
        if self._source.render:
            claims["drawn"] = (
                f"{every} ({drawing_check(self._evidence)[0]} (render {layout})) {subject}",
                "render does not give the recorded screen",
            )
        for name, (claim, fault) in claims.items():
            if name == "stepped" and self._diverges(piece):
                fault = "start or step fails, or does not end the level where the record does"
            yield f"theorem {name}{number} : {claim} = true :=\n  {self._kernel(frames, fault)}"

    def _diverges(self, piece: Piece) -> bool:
        return any(move.outcome for move in piece.moves) or any(
            self._own.worlds[self._positions[frame]] is None for frame in piece.frames
        )

    def _move(self, move: Transition) -> str:
        if move.outcome:
            result = f"(Next.ended Outcome.{move.outcome.name})"
        else:
            result = f"(Next.world {self._frame(move.after)})"
        return f"Replay.Move.mk {self._action(move.after, self._source.act)} {result}"

    def _attempt(self, last: Piece) -> Iterator[str]:
        def names(stem: str) -> list[str]:
            here = self._module.name
            return [f"{'' if m == here else m + '.'}{stem}{n}" for m, n in self._pieces]

        def chain(function: str, first: str, others: list[str]) -> str:
            return f"({function} " * len(others) + first + "".join(f" {o})" for o in others)

        name = f"attempt{last.number}"
        self._module.attempts[f"{self._module.name}.{name}"] = last.attempt
        first_moves, *moves = names("moves")
        first_steps, *steps = names("stepped")
        parts = f"{last.attempt.level}, {names('first')[0]}, "
        parts += chain("List.append", first_moves, moves)
        yield f"noncomputable def {name} : Attempt := ⟨{parts}⟩"
        hinted = chain("Replay.Hinted.extend", f"(Replay.Hinted.of {first_steps})", steps)
        means = [("read", "Replay.reads_true"), ("drawn", drawing_check(self._evidence)[1])]
        for (theorem, statement), (stem, sound) in zip(self._statements(), means, strict=False):
            first_check, *checks = names(stem)
            checked = chain("Replay.allFrames_extend", first_check, checks)
            proof = f"Replay.Hinted.replays {hinted}\n    {checked} {sound}"
            yield f"theorem {name}_{theorem} : {statement} {name} :=\n  {proof}"


def _narrowed(data: Any, whole: t.Type, part: t.Type) -> Any:
    """An action's data, as that of a type with fewer members."""
    if whole == part:
        return data
    member, value = (
        (whole.members[data[0]], data[1]) if isinstance(whole, t.Union) else (whole, data)
    )
    if member == part:
        return value
    if isinstance(part, t.Union) and member in part.members:
        return [part.members.index(member), value]
    raise ValueMismatch("", "not a member")
