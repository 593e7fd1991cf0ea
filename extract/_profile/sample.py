"""Stretches of the record, as checks of the same form as the proof's.

The kernel remembers what it computed for neighbouring steps, so single transitions would overstate
the cost. But one may take seconds. So the stretches begin short, and grow to a whole theorem's.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Final

from .._proof.generator import Job
from .._proof.pieces import Piece, module_names, parts_of, piece_size
from .._proof.replays import Replays
from .._proof.store import Store
from .._proof.theorems import lean_module
from .._recordings.episodes import Recording
from .._runner.series import attempts_of
from .._types.rows import literal

MODULE: Final = "Game.Sample"
_LENGTHS = (1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 64, 64)
# Its multiples fall evenly over the record, however few of them are used.
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Stretch:
    recording: Recording
    piece: Piece
    # Of the proof, where it lies.
    module: str

    def __len__(self) -> int:
        return self.piece.end - self.piece.begin


def theorems_of(job: Job) -> list[Stretch]:
    """The whole record, as the proof cuts it."""
    names = module_names(job.record)
    return [
        Stretch(recording, piece, part.module)
        for recording in job.record.recordings
        for attempts in [attempts_of(recording, restarts=bool(job.source.restart))]
        for most in [piece_size(job.source, job.evidence, recording)]
        for part in parts_of(attempts, [], names[recording.name], most)
        for piece in part.pieces
        if piece.moves
    ]


def sample_of(whole: Collection[Stretch]) -> list[Stretch]:
    """No move is in two of them."""
    free, sample = list(whole), []
    for turn, wanted in enumerate(_LENGTHS, 1):
        moves = [(n, at) for n, one in enumerate(free) for at in range(len(one))]
        if not moves:
            break
        number, at = moves[int(turn * _GOLDEN % 1 * len(moves))]
        around = free[number]
        begin = max(0, min(at, len(around) - wanted))
        end = min(begin + wanted, len(around))
        sample.append(_part(around, begin, end))
        free[number : number + 1] = [_part(around, 0, begin), _part(around, end, len(around))]
    return sample


def _part(whole: Stretch, begin: int, end: int) -> Stretch:
    piece = whole.piece
    cut = Piece(piece.number, piece.attempt, piece.begin + begin, piece.begin + end)
    return Stretch(whole.recording, cut, whole.module)


def check_names(sample: Collection[Stretch]) -> list[str]:
    return [f"{MODULE}.check{number}" for number in range(len(sample))]


def sample_module(job: Job, sample: list[Stretch]) -> str:
    """It defines the `check_names`, each a `Bool` that is true."""
    recordings = dict.fromkeys(one.recording for one in sample)
    paragraphs = [
        paragraph
        for number, recording in enumerate(recordings)
        for paragraph in _of_recording(job, sample, recording, f"Recording{number}")
    ]
    about = "A sample of the record, to measure the kernel's work on."
    return lean_module(["Game.Interface"], about, paragraphs, namespace=MODULE, opens="Extract")


def _of_recording(
    job: Job, sample: list[Stretch], recording: Recording, name: str
) -> Iterator[str]:
    replays = Replays.of(job.source, job.evidence, job.record)
    store, cases = Store(replays, job.evidence, recording), job.evidence.cases(recording)
    hits = [job.evidence.recordings[recording.name].hits[rule.name] for rule in job.source.rules]
    checks = []
    for check, stretch in zip(check_names(sample), sample, strict=True):
        if stretch.recording is not recording:
            continue
        piece, rules, replay = stretch.piece, "true", "true"
        frames = {move.before for move in piece.moves}
        own = [n for n, case in enumerate(cases) if case.transition.before in frames]
        if own and hits:
            stored = store.transitions([cases[n].transition for n in own])
            counts = ", ".join(literal(sum(bits[n] == "1" for n in own)) for bits in hits)
            rules = f"Replay.tallies Rules.score' rules.length ({stored}) [{counts}]"
        if job.source.step and piece.attempt.from_start:
            replay = _replay(replays, store, piece)
        checks.append(f"noncomputable def _root_.{check} : Bool :=\n  {rules} &&\n  {replay}")
    yield from (f"namespace {name}", *store.definitions(), *checks, f"end {name}")


def _replay(replays: Replays, store: Store, piece: Piece) -> str:
    level = literal(piece.attempt.level)
    step = replays.checked_step(f"(Replay.levelLayout {level})")
    store.begin_piece()
    first = store.frame(piece.frames[0])
    moves, last = store.moves(piece.moves, piece.ending)
    goal = f"(some ({last}).hint)" if last else "none"
    return f"Replay.continues {step} (Attempt.check {level}) ({first}).hint ({moves}) {goal}"
