"""What `extract infer` found."""

from typing import Literal

from .._documents import Count, Document, PlaceJson, Result
from .clauses import Kind

Status = Literal["confirmed", "untested", "refuted", "refused"]


class Proposal(Document):
    name: str
    description: str
    kind: Kind
    # Untested: no held-out transition in its scope differs from all the searched ones. Refuted: it
    # is false on one. Refused: it holds, but the compiler does not translate it.
    status: Status
    fields: list[str]
    # The fields that `fuzz` calls unpinned, and that it speaks of.
    unpinned: list[str]
    # As `check` would count them, among the transitions that were searched.
    hits: Count
    held_out_hits: Count
    # The first held-out transition on which it is false.
    counterexample: PlaceJson | None
    refusal: str | None
    # The text of its rule file.
    source: str
    # Taken: it was to be written, but another file has its name. Present: its file is there.
    file: Literal["written", "present", "taken"] | None


class Inference(Result):
    # Distinct transitions.
    searched: Count
    held_out: Count
    held_out_from: list[str]
    # Those about unpinned fields come first, and those that fail last.
    proposals: list[Proposal]
    # With the model's own rules, as `fuzz` measures it.
    unpinned: list[str]
    # With the confirmed proposals too.
    still_unpinned: list[str]
    warnings: list[str]
