"""The modules of one recording: its data, and the kernel's checks of it, piece by piece."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .._recordings.episodes import Attempt, Frame, Recording
from .._runner.readings import Case
from .._runner.series import attempts_of
from .._types.rows import literal
from .evidence import Evidence
from .interface import rule_name
from .pieces import Part, Piece, batches, parts_of, piece_size
from .replays import Replays
from .store import Store
from .theorems import Check, lean_module, nested, quoted

# Distinct transitions, each with its position among those of its recording.
_Cases = list[tuple[int, Case]]


@dataclass
class RecordingModule:
    """It defines `transitions` with `tallied`, and `attempts` with `passed`."""

    name: str
    text: str = ""
    hits: list[int] = field(default_factory=list)
    # The attempts that end in this module, by their full names.
    attempts: dict[str, Attempt] = field(default_factory=dict)
    # Those of them that begin in another world than their level's first, or have a RESET.
    resumed: set[str] = field(default_factory=set)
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
    replays: Replays,
    evidence: Evidence,
    recording: Recording,
    module: str,
    focus: Check | None = None,
) -> list[RecordingModule]:
    """The lines of `focus`, a check that failed, are checked one by one, and part by part."""
    modules, unfinished, source = [], None, replays.source
    attempts = attempts_of(recording, restarts=bool(source.restart))
    most = piece_size(source, evidence, recording)
    for part in parts_of(attempts, evidence.cases(recording), module, most):
        writer = _Writer(replays, evidence, recording, part, most, focus)
        unfinished = writer.write(unfinished)
        modules.append(writer.module)
    return modules


class _Writer:
    def __init__(
        self,
        replays: Replays,
        evidence: Evidence,
        recording: Recording,
        part: Part,
        most: int,
        focus: Check | None,
    ) -> None:
        self.module = RecordingModule(part.module)
        self._replays, source = replays, replays.source
        self._source, self._part, self._name = source, part, recording.name
        self._in_scope = [evidence.recordings[self._name].hits[rule.name] for rule in source.rules]
        self._focus = focus if focus and focus.module == part.module else None
        self._store = Store(replays, evidence, recording)
        self._most = most
        self._attempt: _Unfinished | None = None
        # Each list of transitions so far, and the proof that the rules accept it.
        self._tallies: dict[str, str] = {}

    def write(self, unfinished: _Unfinished | None) -> _Unfinished | None:
        part, self._attempt = self._part, unfinished
        imports = ["Game.Interface", *([unfinished.module] if unfinished else [])]
        checks = [*self._pieces(), *self._totals()]
        first, last = part.pieces[0].frames[0].line, part.pieces[-1].frames[-1].line
        about = f"Lines {first} to {last} of the recording {self._name}."
        # Names from this module need no prefix in it. Only a recording's name could look like one.
        own = re.compile(rf'by_kernel ".*|{re.escape(part.module)}\.()')
        checks = [own.sub(lambda found: found[0] * (found[1] is None), text) for text in checks]
        body = [*self._store.definitions(), *checks]
        self.module.text = lean_module(
            imports, about, body, namespace=part.module, opens="Extract", is_spare=True
        )
        return self._attempt

    def _kernel(self, frames: Sequence[Frame], fault: str, subject: str = "the model") -> str:
        lines = [frame.line for frame in frames]
        check = Check(self.module.name, self._name, min(lines), max(lines), fault, subject)
        self.module.checks.append(check)
        return f"by_kernel {quoted(str(check))}"

    def _in_focus(self, frames: Sequence[Frame]) -> bool:
        focus = self._focus
        return focus is not None and any(
            focus.first_line <= frame.line <= focus.last_line for frame in frames
        )

    def _pieces(self) -> Iterator[str]:
        together = []
        for batch in batches(self._part.pieces, self._most):
            if any(self._in_focus(piece.frames) for piece in batch):
                together += [[one] for piece in batch for one in piece.singly()]
            else:
                together.append(batch)
        pieces = [piece for batch in together for piece in batch]
        home = {frame: piece for piece in pieces for frame in piece.frames}
        cases = defaultdict[Piece, _Cases](list)
        for position, case in self._part.cases if self._source.rules else ():
            cases[home[case.transition.before]].append((position, case))
        for number, batch in enumerate(together):
            yield from self._batch(number, batch, [one for piece in batch for one in cases[piece]])

    def _batch(self, number: int, pieces: list[Piece], cases: _Cases) -> Iterator[str]:
        frames = [case.transition.after for _, case in cases]
        proof = f"{self.module.name}.piece{number}"
        checks, lines, attempts = [], list[str](), []
        if cases:
            lines += self._rules_one_by_one(cases)
            name = f"transitions{number}"
            lines.append(f"noncomputable def {name} : List Transition := {self._stored(cases)}")
            counts = ", ".join(f"nat_lit {count}" for count in self._hits(cases))
            checks.append(f"Replay.tallies Rules.score' rules.length {name} [{counts}]")
            self._tallies[name] = f"(.of Rules.spelled' (Replay.ofFirst {proof}))"
            proof = f"(Replay.ofRest {proof})"
        for place, piece in enumerate(pieces):
            if not (self._source.step and piece.attempt.from_start):
                continue
            frames += piece.frames[1:] if self._attempt else piece.frames
            name = f"moves{number}_{place}"
            *declared, check = self._replay(name, piece, f"(Replay.ofFirst {proof})")
            lines, proof = lines + declared, f"(Replay.ofRest {proof})"
            checks.append(check)
            if self._attempt and piece.end == len(piece.attempt.moves):
                attempts.append(self._finished(piece, self._attempt))
                self._attempt = None
        if frames:
            every = "".join(f"Bool.and ({check}) <|\n     " for check in checks)
            kernel = self._kernel(frames, "the model does not fit the record")
            lines.append(f"theorem piece{number} :\n    ({every}true) = true :=\n  {kernel}")
        yield from ("\n".join(lines), *attempts)

    def _stored(self, cases: _Cases) -> str:
        return self._store.transitions([case.transition for _, case in cases])

    def _hits(self, cases: _Cases) -> list[int]:
        return [sum(bits[position] == "1" for position, _ in cases) for bits in self._in_scope]

    def _rules_one_by_one(self, cases: _Cases) -> Iterator[str]:
        for position, case in cases:
            if not self._in_focus(frames := [case.transition.after]):
                continue
            one = [(position, case)]
            stored = self._stored(one)
            for rule, count in zip(self._source.rules, self._hits(one), strict=True):
                fault = "does not hold, or is not in scope" if count else "fails, or is in scope"
                subject = f"the rule {rule.name}"
                proof = self._kernel(frames, f"{subject} {fault}", subject)
                claim = (
                    f"Replay.tallies (Replay.digits · [{rule_name(rule)}]) 1 ({stored}) [{count}]"
                )
                yield f"example : {claim} = true := {proof}"

    def _replay(self, name: str, piece: Piece, proof: str) -> Iterator[str]:
        """Some declarations, and last of all the check, of which `proof` will be the proof."""
        here, earlier = self.module.name, self._attempt
        level = literal(piece.attempt.level)
        layout = f"(Replay.levelLayout {level})"
        self._store.begin_piece()
        if earlier:
            first, origin, frames = earlier.first, earlier.world, piece.frames[1:]
            function = "Replay.continues"
        else:
            first = origin = f"({here}.{self._store.frame(piece.attempt.first)})"
            choices = self._store.opening(piece.attempt.first)
            function = f"Replay.opens {self._replays.start(layout, first, choices)}"
            frames = piece.frames
        stored, last = self._store.moves(piece.moves, piece.ending)
        world = f"({here}.{last}).hint" if last else f"{first}.hint"
        moves, goal = f"{here}.{name}", "none" if piece.ending else f"(some {world})"
        yield f"noncomputable def {name} : Attempt.Moves := {stored}"
        parts = self._replay_parts(level, ends=bool(piece.ending)) if self._in_focus(frames) else ()
        for check, fault, runs in parts:
            subject = runs or ("step" if earlier else "start")
            step = self._replays.checked_step(layout, with_frames=runs == "animate")
            claim = f"{function} {step} {check} {origin} {moves} {goal}"
            yield f"example : {claim} = true := {self._kernel(frames, fault, subject)}"
        function += f" {self._replays.checked_step(layout)}"
        yield f"{function}\n       (Attempt.check {level}) {origin} {moves} {goal}"
        if earlier:
            moves = f"(List.append {earlier.moves} {moves})"
            proof = f"(Replay.Checked.extend {earlier.proof} {proof})"
        else:
            proof = f"(Replay.Checked.of {proof})"
        self._attempt = _Unfinished(here, first, moves, proof, world)

    def _totals(self) -> Iterator[str]:
        if self._source.rules:
            self.module.hits = hits = self._hits(self._part.cases)
            lists = nested("List.append", list(self._tallies), "[]")
            proof = ".of Rules.spelled' (by decide +kernel)"
            if self._tallies:
                parts = nested("Replay.Tallied.append", list(self._tallies.values()), "")
                proof = f"Replay.Tallied.total {parts} (by decide +kernel)"
            yield f"noncomputable def transitions : List Transition :=\n  {lists}"
            yield f"theorem tallied : Replay.Tallied rules transitions {hits} :=\n  {proof}"
        if self._source.step:
            names = [name.rpartition(".")[2] for name in self.module.attempts]
            yield f"noncomputable def attempts : List Attempt :=\n  [{', '.join(names)}]"
            proof = "".join(f".cons {name}_passed <|\n  " for name in names) + ".nil"
            yield f"theorem passed : Replay.Each Attempt.Passed attempts :=\n  {proof}"

    def _replay_parts(self, level: str, *, ends: bool) -> Iterator[tuple[str, str, str | None]]:
        """Ever stricter checks of a frame, each with its fault and the function that it adds."""
        wanted = "end the level where the record does" if ends else "give the next world"
        yield "(fun _ => true)", f"start or step fails, or does not {wanted}", None
        reads = f"(Replay.reads ({self._replays.observer} (Replay.levelLayout {level})))"
        yield reads, "the world differs from the reading", "observe"
        if self._source.render:
            yield f"(Attempt.check {level})", "render does not give the recorded screen", "render"
        if self._replays.is_filmed:
            fault = "animate or render_end does not give the recorded screens"
            yield f"(Attempt.check {level})", fault, "animate"

    def _finished(self, last: Piece, attempt: _Unfinished) -> str:
        name = f"attempt{last.number}"
        self.module.attempts[f"{self.module.name}.{name}"] = last.attempt
        is_resumed = self._source.engine and not self._store.is_layout(last.attempt.first)
        if is_resumed or any(move.is_reset for move in last.attempt.moves):
            self.module.resumed.add(f"{self.module.name}.{name}")
        parts = f"{literal(last.attempt.level)}, {attempt.first}, {attempt.moves}"
        proof = f"Replay.Checked.passes {attempt.proof}"
        if self._replays.is_found:
            proof = f"⟨{self._store.opening(last.attempt.first)}, {proof}⟩"
        return (
            f"noncomputable def {name} : Attempt :=\n  ⟨{parts}⟩\n"
            f"theorem {name}_passed : Attempt.Passed {name} :=\n  {proof}"
        )
