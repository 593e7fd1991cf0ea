"""Everything from which the Lean is generated."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._recordings.episodes import Record
from .evidence import Evidence
from .generating import generate
from .theorems import Addition, LeanProject
from .translating import ModelSource


@dataclass(frozen=True)
class Job:
    source: ModelSource
    evidence: Evidence
    record: Record
    additions: Sequence[Addition] = ()

    def generate(self) -> LeanProject:
        return generate(self.source, self.evidence, self.record, self.additions)
