"""Cutting a recording into modules, and those into pieces that the kernel checks one at a time.

The kernel keeps all that it computes until a theorem ends, so the size of a piece bounds memory.
Lake runs modules in parallel and caches each, but starting one costs as much as fifty steps.
"""

import hashlib
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from .. import _types as t
from .._recordings.episodes import Attempt, Frame, Record, Recording, Transition
from .._runner.readings import Case
from .evidence import Evidence
from .source import ModelSource

PIECE = 64
_GAME_PIECE, _GAME_OBJECTS = 8, 640
# The kernel goes through a list that a step has changed, and knows again those that it has not.
_ITEMS = 16384
# The kernel keeps up to 40 KB for each line that `step` runs.
_LINES = 8192
# A module ends at the next attempt after this many frames, and within one at twice as many.
MODULE = 800


@dataclass(frozen=True)
class Piece:
    """Some moves of the attempt that has this number in its recording."""

    number: int
    attempt: Attempt
    begin: int
    end: int

    @property
    def moves(self) -> tuple[Transition, ...]:
        return self.attempt.moves[self.begin : self.end]

    @property
    def frames(self) -> list[Frame]:
        """The frame from which it starts, and one for each move."""
        moves = self.moves
        return [moves[0].before if moves else self.attempt.first, *(move.after for move in moves)]

    def singly(self) -> list["Piece"]:
        """The same moves one by one. The attempt's first frame gets a piece of its own."""
        bounds = [(0, 0)] * self.opens + [(n, n + 1) for n in range(self.begin, self.end)]
        return [Piece(self.number, self.attempt, begin, end) for begin, end in bounds]

    @property
    def opens(self) -> bool:
        return self.begin == 0

    @property
    def weight(self) -> int:
        return sum(map(_weight, self.moves)) + self.opens

    @property
    def ending(self) -> Transition | None:
        """Its last move, if that ends the attempt's level. An earlier loss has a RESET after it."""
        is_last = self.moves and self.end == len(self.attempt.moves)
        return self.moves[-1] if is_last and self.moves[-1].outcome else None


@dataclass
class Part:
    """What goes into one module. A case comes with its position among the recording's."""

    module: str
    pieces: list[Piece] = field(default_factory=list)
    cases: list[tuple[int, Case]] = field(default_factory=list)


def piece_size(source: ModelSource, evidence: Evidence, recording: Recording) -> int:
    """A game's source draws every object of its level at each step, and often several times."""
    if not source.engine:
        longest = max(map(_longest_list, [*evidence.worlds, *evidence.readings]), default=0)
        lines = evidence.recordings[recording.name].step_lines
        return max(1, min(PIECE, _ITEMS // max(longest, 1), _LINES // max(lines, 1)))
    graphs = evidence.layouts.values() if isinstance(source.layout, t.Graph) else ()
    objects = max((sum(map(len, graph[1:])) for graph in graphs), default=0)
    return max(1, min(_GAME_PIECE, _GAME_OBJECTS // (objects + 1)))


def _longest_list(data: object) -> int:
    if not isinstance(data, list):
        return 0
    return max([len(data), *(_longest_list(one) for one in data if isinstance(one, list))])


def _weight(move: Transition) -> int:
    return 1 + len(move.after.layers)


def _pieces(number: int, attempt: Attempt, most: int) -> Iterator[Piece]:
    """Of about equal weight. An attempt with no move still has one."""
    totals = [0, *accumulate(map(_weight, attempt.moves))]
    count = max(-(-totals[-1] // most), 1)
    bounds = dict.fromkeys(bisect_left(totals, totals[-1] * n // count) for n in range(count + 1))
    # Where one move fills a piece, so does `start`.
    opening = [(0, 0)] * (most == 1 or len(bounds) == 1)
    for begin, end in [*opening, *pairwise(bounds)]:
        yield Piece(number, attempt, begin, end)


def batches(pieces: Iterable[Piece], most: int) -> list[list[Piece]]:
    """Short attempts at one level share a theorem, and so the work on its layout."""
    found: list[list[Piece]] = []
    level, room = None, 0
    for piece in pieces:
        if piece.attempt.level != level or piece.weight > room:
            found.append([])
            level, room = piece.attempt.level, most
        found[-1].append(piece)
        room -= piece.weight
    return found


def parts_of(
    attempts: Iterable[Attempt], cases: list[Case], module: str, most: int = PIECE
) -> list[Part]:
    parts, size = [Part(module)], 0
    home: dict[Frame, Part] = {}
    for number, attempt in enumerate(attempts):
        for piece in _pieces(number, attempt, most):
            if size >= MODULE * (1 if piece.opens else 2):
                parts.append(Part(f"{module}_{len(parts) + 1}"))
                size = 0
            size += piece.weight
            parts[-1].pieces.append(piece)
            home.update(dict.fromkeys(piece.frames, parts[-1]))
    for position, case in enumerate(cases):
        home[case.transition.before].cases.append((position, case))
    return parts


def module_names(record: Record) -> dict[str, str]:
    """A Lean module for each recording. Its name depends on no other, unless two would clash."""
    stems = {recording.name: _stem(recording.name) for recording in record.recordings}
    uses = Counter(stem.lower() for stem in stems.values())
    return {
        name: f"Game.Recordings.{stem}{_tag(name) if uses[stem.lower()] > 1 else ''}"
        for name, stem in stems.items()
    }


def _stem(name: str) -> str:
    words = re.findall(r"[A-Za-z0-9]+", re.sub(r"(\.jsonl?)?(\.gz)?$", "", name))
    stem = "".join(word[0].upper() + word[1:] for word in words)[-80:]
    return stem if stem[:1].isalpha() else f"Run{stem}"


def _tag(name: str) -> str:
    return "_h" + hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:10]
