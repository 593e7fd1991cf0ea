"""The modules of one recording: its data, and the kernel's checks of it, piece by piece."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .._model.readings import Case
from .._recordings.episodes import Attempt, Frame, Recording
from .evidence import Evidence
from .interface import rule_name
from .pieces import Part, Piece, evenly, parts_of
from .rows import literal
from .storing import Store
from .theorems import Check, lean_module, nested, quoted
from .translating import ModelSource


@dataclass
class RecordingModule:
    """It defines `transitions` with `tallied`, and `attempts` with `passed`."""

    name: str
    text: str = ""
    hits: list[int] = field(default_factory=list)
    # The attempts that end in this module, by their full names.
    attempts: dict[str, Attempt] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)


@dataclass
class _Unfinished:
    """An attempt so far, as Lean terms. Its names are in full, since it may span modules."""

    module: str
    first: str
    moves: str
    proof: str
    world: str


def recording_modules(
    source: ModelSource,
    evidence: Evidence,
    recording: Recording,
    module: str,
    focus: Check | None = None,
) -> list[RecordingModule]:
    """The lines of `focus`, a check that failed, are checked one by one, and part by part."""
    modules, unfinished = [], None
    for part in parts_of(recording, evidence.cases(recording), module):
        writer = _Writer(source, evidence, recording, part, focus)
        unfinished = writer.write(unfinished)
        modules.append(writer.module)
    return modules


class _Writer:
    def __init__(
        self,
        source: ModelSource,
        evidence: Evidence,
        recording: Recording,
        part: Part,
        focus: Check | None,
    ) -> None:
        self.module = RecordingModule(part.module)
        self._source, self._part, self._name = source, part, recording.name
        self._in_scope = [evidence.recordings[self._name].hits[rule.name] for rule in source.rules]
        self._focus = focus if focus and focus.module == part.module else None
        self._store = Store(source, evidence, recording)
        self._attempt: _Unfinished | None = None

    def write(self, unfinished: _Unfinished | None) -> _Unfinished | None:
        part, self._attempt = self._part, unfinished
        imports = ["Game.Interface", *([unfinished.module] if unfinished else [])]
        checks = [*self._rule_checks()] if self._source.rules else []
        if self._source.step:
            checks += self._replay_checks()
        first, last = part.pieces[0].frames[0].line, part.pieces[-1].frames[-1].line
        about = f"Lines {first} to {last} of the recording {self._name}."
        # Names from this module need no prefix in it. Only a recording's name could look like one.
        own = re.compile(rf'by_kernel ".*|{re.escape(part.module)}\.()')
        checks = [own.sub(lambda found: found[0] * (found[1] is None), text) for text in checks]
        body = [*self._store.definitions(), *checks]
        self.module.text = lean_module(imports, about, body, namespace=part.module, opens="Extract")
        return self._attempt

    def _kernel(self, frames: Sequence[Frame], fault: str) -> str:
        lines = [frame.line for frame in frames]
        check = Check(self.module.name, self._name, min(lines), max(lines), fault)
        self.module.checks.append(check)
        return f"by_kernel {quoted(str(check))}"

    def _in_focus(self, frames: Sequence[Frame]) -> bool:
        focus = self._focus
        return focus is not None and any(
            focus.first_line <= frame.line <= focus.last_line for frame in frames
        )

    def _rule_checks(self) -> Iterator[str]:
        runs: list[Sequence[tuple[int, Case]]] = []
        for run in evenly(self._part.cases):
            singly = self._in_focus([case.transition.after for _, case in run])
            runs += [[item] for item in run] if singly else [run]
        for number, run in enumerate(runs):
            yield "\n".join(self._rule_check(number, run))
        self.module.hits = hits = self._hits(self._part.cases)
        lists = nested("List.append", [f"transitions{n}" for n in range(len(runs))], "[]")
        proofs = [f"(.of tallied{n})" for n in range(len(runs))]
        proof = nested("Replay.Tallied.append", proofs, "(.of (by decide +kernel))")
        if runs:
            proof = f"Replay.Tallied.total {proof} (by decide +kernel)"
        yield f"noncomputable def transitions : List Transition :=\n  {lists}"
        yield f"theorem tallied : Replay.Tallied rules transitions {hits} :=\n  {proof}"

    def _hits(self, cases: Sequence[tuple[int, Case]]) -> list[int]:
        return [sum(bits[position] == "1" for position, _ in cases) for bits in self._in_scope]

    def _rule_check(self, number: int, run: Sequence[tuple[int, Case]]) -> Iterator[str]:
        transitions = [case.transition for _, case in run]
        name, hits = f"transitions{number}", self._hits(run)
        frames = [transition.after for transition in transitions]
        stored = self._store.transitions(transitions)
        yield f"noncomputable def {name} : List Transition := {stored}"
        if self._in_focus(frames):
            for rule, count in zip(self._source.rules, hits, strict=True):
                fault = "does not hold, or is not in scope" if count else "fails, or is in scope"
                proof = self._kernel(frames, f"the rule {rule.name} {fault}")
                claim = f"Replay.tallies [{rule_name(rule)}] {name} [{count}]"
                yield f"example : {claim} = true := {proof}"
        counts = ", ".join(f"nat_lit {count}" for count in hits)
        proof = self._kernel(frames, "a rule does not hold, or its hits are not Python's")
        claim = f"Replay.tallies rules {name} [{counts}]"
        yield f"theorem tallied{number} : {claim} = true :=\n  {proof}"

    def _replay_checks(self) -> Iterator[str]:
        replayed = (piece for piece in self._part.pieces if piece.attempt.from_start)
        pieces = [
            one for p in replayed for one in (p.singly() if self._in_focus(p.frames) else [p])
        ]
        for number, piece in enumerate(pieces):
            yield "\n".join(self._piece(number, piece))
            if self._attempt and piece.end == len(piece.attempt.moves):
                yield self._finished(piece, self._attempt)
                self._attempt = None
        names = [name.rpartition(".")[2] for name in self.module.attempts]
        yield f"noncomputable def attempts : List Attempt :=\n  [{', '.join(names)}]"
        proof = "".join(f".cons {name}_passed <|\n  " for name in names) + ".nil"
        yield f"theorem passed : Replay.Each Attempt.Passed attempts :=\n  {proof}"

    def _piece(self, number: int, piece: Piece) -> Iterator[str]:
        here, earlier = self.module.name, self._attempt
        level = literal(piece.attempt.level)
        layout = f"(Replay.levelLayout {level})"
        self._store.begin_piece()
        if earlier:
            first, origin, frames = earlier.first, earlier.world, piece.frames[1:]
            function = f"Replay.continues (step {layout})"
        else:
            first = origin = f"({here}.{self._store.frame(piece.attempt.first)})"
            function, frames = f"Replay.opens (start {layout}) (step {layout})", piece.frames
        moves, last = self._store.moves(piece.moves)
        world = f"({here}.{last}).hint" if last else f"{first}.hint"
        ends = any(move.outcome for move in piece.moves)
        arguments = f"{origin} moves{number} {'none' if ends else f'(some {world})'}"
        yield f"noncomputable def moves{number} : Attempt.Moves := {moves}"
        if self._in_focus(frames):
            for check, fault in self._replay_parts(level, ends=ends):
                proof = self._kernel(frames, fault)
                yield f"example : {function} {check} {arguments} = true := {proof}"
        fault = "start, step or render does not reproduce the record"
        yield (
            f"theorem replayed{number} : {function} (Attempt.check {level})\n"
            f"    {arguments} = true :=\n  {self._kernel(frames, fault)}"
        )
        moves, proof = f"{here}.moves{number}", f"{here}.replayed{number}"
        if earlier:
            moves = f"(List.append {earlier.moves} {moves})"
            proof = f"(Replay.Checked.extend {earlier.proof} {proof})"
        else:
            proof = f"(Replay.Checked.of {proof})"
        self._attempt = _Unfinished(here, first, moves, proof, world)

    def _replay_parts(self, level: str, *, ends: bool) -> Iterator[tuple[str, str]]:
        """Ever stricter checks of a frame. The first that fails tells what is wrong."""
        wanted = "end the level where the record does" if ends else "give the next world"
        yield "(fun _ => true)", f"start or step fails, or does not {wanted}"
        reads = f"(Replay.reads (observe (Replay.levelLayout {level})))"
        yield reads, "the world differs from the reading"
        if self._source.render:
            yield f"(Attempt.check {level})", "render does not give the recorded screen"

    def _finished(self, last: Piece, attempt: _Unfinished) -> str:
        name = f"attempt{last.number}"
        self.module.attempts[f"{self.module.name}.{name}"] = last.attempt
        parts = f"{literal(last.attempt.level)}, {attempt.first}, {attempt.moves}"
        return (
            f"noncomputable def {name} : Attempt :=\n  ⟨{parts}⟩\n"
            f"theorem {name}_passed : Attempt.Passed {name} :=\n"
            f"  Replay.Checked.passes {attempt.proof}"
        )
