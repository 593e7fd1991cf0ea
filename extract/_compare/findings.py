"""What a comparison says of each level."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from .._check.verdicts import FailureJson, Mismatch, failure_json
from .._documents import Count, Document, Result
from .._proof.proofs import CheckedTheorem
from .._recordings.actions import format_action
from .._runner.model import Region
from .arena import Run
from .branches import Taken

Verdict = Literal["same", "differs", "unknown"]


class Covered(Document):
    """What the search played on both."""

    actions: Count
    # The model's worlds, but for their clocks.
    states: Count
    # Whether a run won the level.
    won: bool
    game_branches: Taken
    model_branches: Taken


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    covered: Covered | None = None
    run: Run | None = None
    mismatch: Mismatch | None = None
    recording: Path | None = None
    # Why the verdict is unknown, or a difference has no recording.
    reason: str | None = None
    warnings: tuple[str, ...] = ()
    # The pairs of states in the certificate.
    states: int | None = None
    theorems: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return FindingJson.of(
            self,
            run=None if self.run is None else list(map(format_action, self.run)),
            difference=self.mismatch and failure_json(self.mismatch),
        ).as_json()


@dataclass(frozen=True)
class Comparison:
    game: str
    findings: Mapping[int, Finding]
    theorems: Mapping[str, CheckedTheorem]
    compared: Literal["screens", "readings"]
    undrawn: tuple[Region, ...]

    @property
    def ok(self) -> bool:
        return all(one.verdict == "same" for one in self.findings.values())

    def as_json(self) -> dict[str, Any]:
        levels = {number: one.as_json() for number, one in self.findings.items()}
        return CompareJson.of(self, levels=levels).as_json()


class FindingJson(Document):
    verdict: Verdict
    # The actions from the level's start to the difference.
    run: list[str] | None
    # As a mismatch in check.schema.json.
    difference: FailureJson | None
    # The file that holds the run, after those that win the earlier levels.
    recording: str | None
    # Why the verdict is unknown, or a difference has no recording.
    reason: str | None
    covered: Covered | None
    # The pairs of states in the certificate.
    states: Count | None
    warnings: list[str]
    theorems: list[str]


class CompareJson(Result):
    """It is `ok` if every level is the same."""

    game: str
    # Readings are compared where the model has no render.
    compared: Literal["screens", "readings"]
    # The x, y, width and height of the regions that are left out.
    undrawn: list[list[int]]
    levels: dict[str, FindingJson]
    # What the kernel accepted, by name.
    theorems: dict[str, CheckedTheorem]
