"""How each claim is proved, or why it is not: plain data, which is kept between runs.

A finding only chooses a proof, and which of a claim's theorems it is of. It has no say in their
statements, so a wrong one gives Lean that fails.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal, Self

import msgspec

from .._errors import ExtractError, Place, refused
from .._induction.sites import Part
from .._lean.files import write_files

Method = Literal["runs", "induction", "induction-on-these-layouts", "search", "own-proof"]
# It is committed with the generated Lean, so that a clone need not search again.
FINDINGS_FILE: Final = "lean/Game/claims.json"
_CACHE: Final = ".extract/claims"


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Actions on a level, as text. `origin` is the world before them, if it is not the first."""

    level: int
    actions: tuple[str, ...]
    world: str | None
    trace: tuple[str, ...]
    origin: str | None = None


class Finding(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`key` is a digest of all that the finding depends on.

    A refuted claim has a `method` too, if Lean proves it false. Its `data` is then of one level.
    """

    status: Literal["proved", "refuted", "open", "skipped", "unchecked"]
    key: str = ""
    method: Method | None = None
    # By level: a run's actions, or a search's certificate, as data.
    data: dict[int, Any] = {}
    cause: str | None = None
    example: Example | None = None
    # What is left to prove, where a proof by hand could settle the claim.
    goal: str | None = None
    # What was found for an induction, as Python expressions: what always holds; and for a claim
    # about dead ends, the actions of which one always makes the measures fall.
    invariant: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    # Whether the induction does without the lemmas on collections, which are slow to build.
    is_bare: bool = False
    # Whether the induction takes loops round by round, where it would else unfold all at once.
    crosses_loops: bool = False
    # If it steps through the loops and recursions: their invariants, and their variants.
    loops: tuple[Part, ...] | None = None
    # False if the proof leaves out the steps that use up their fuel.
    is_total: bool = True
    # For a claim that is refuted by its opposite: the run after which that holds, as data.
    after: tuple[Any, ...] = ()


class Findings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1, 2]
    claims: dict[str, Finding]

    @classmethod
    def of(cls, claims: dict[str, Finding]) -> Self:
        return cls(2, claims)

    def as_json(self) -> bytes:
        """One claim a line, which keeps the differences between two commits small."""
        encode = msgspec.json.encode
        lines = (b"\n  " + encode(name) + b": " + encode(one) for name, one in self.claims.items())
        return b'{"version": %d, "claims": {%b\n}}\n' % (self.version, b",".join(lines))


def load_findings(text: bytes, place: Place) -> Findings:
    try:
        return msgspec.json.decode(text, type=Findings)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"the stored findings on the claims cannot be used: {error}"
        raise refused(cause, place, code="bad-evidence") from None


class Memory:
    """The findings of earlier runs. A damaged file counts as none."""

    def __init__(self, root: Path) -> None:
        self._root = root
        committed = self._read(FINDINGS_FILE).items()
        self._committed = {key: one for key, one in committed if one.status == "proved"}

    def _read(self, name: str) -> dict[str, Finding]:
        path = self._root / name
        with suppress(OSError, ExtractError):
            found = load_findings(path.read_bytes(), Place(path)).claims.values()
            return {finding.key: finding for finding in found}
        return {}

    def recall(self, keys: Iterable[str]) -> Finding | None:
        for key in keys:
            if finding := self._committed.get(key) or self._read(f"{_CACHE}/{key}.json").get(key):
                return finding
        return None

    def review(self, key: str) -> Finding | None:
        """Never from the committed file: each machine asks its own Python."""
        return self._read(f"{_CACHE}/{key}.json").get(key)

    def keep(self, name: str, finding: Finding) -> None:
        text = Findings.of({name: finding}).as_json().decode()
        write_files(self._root, {f"{_CACHE}/{finding.key}.json": text})

    def forget(self, findings: Findings) -> None:
        self._committed = {}
        for finding in findings.claims.values():
            (self._root / _CACHE / f"{finding.key}.json").unlink(missing_ok=True)
