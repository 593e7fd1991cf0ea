"""What is said of each claim in the end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import msgspec

from .._proof.evidence import Evidence
from .._proof.proofs import Proof
from .findings import Example, Finding, Findings, Method
from .induction import skeleton
from .predicates import Claims, levels_of
from .statements import Stated


class ClaimResult(msgspec.Struct, frozen=True):
    """A claim is `unchecked` when nothing was tried, or the kernel has not accepted this build."""

    name: str
    text: str
    line: int | None
    status: Literal["proved", "refuted", "open", "skipped", "unchecked"]
    levels: list[int]
    skipped_levels: list[int]
    method: Method | None
    theorem: str | None
    cause: str | None
    run: Example | None
    goal: str | None
    # The beginning of a proof by hand, which ends at the goal.
    skeleton: str | None
    # What was found for the induction, as Python expressions.
    invariant: list[str] = []
    moves: list[str] = []
    measures: list[str] = []
    # By the name of a loop or a recursion: what holds there, and what falls.
    invariants: dict[str, list[str]] = {}
    variants: dict[str, str] = {}
    # Of a proved claim: whether it is also proved that every step comes to an end.
    terminates: bool | None = None
    # The theorem that the claim is false.
    refutation: str | None = None

    @property
    def ok(self) -> bool:
        return self.status in ("proved", "skipped")


def claim_results(
    claims: Claims, evidence: Evidence, findings: Findings, proof: Proof | None
) -> Iterator[ClaimResult]:
    skipped = claims.skipped(evidence.layouts)
    absent = Finding("skipped", cause="these recordings show none of its levels")
    for claim in claims.all:
        stated = Stated(claims, claim, levels_of(claim, evidence.layouts))
        finding = findings.claims[claim.name] if stated.levels else absent
        checked = proof.theorems if proof else {}
        theorem = replace(stated, is_total=finding.is_total).theorem.name
        is_checked = theorem in checked
        invariants: dict[str, list[str]] = {}
        for part in (part for part in finding.loops or () if not part.is_variant):
            invariants.setdefault(part.site, []).append(part.text)
        yield ClaimResult(
            name=claim.name,
            text=claim.text,
            line=claim.place.line,
            status="unchecked" if finding.status == "proved" and not is_checked else finding.status,
            levels=stated.levels,
            skipped_levels=skipped.get(claim.name, []),
            method=finding.method if finding.status == "proved" else None,
            theorem=theorem if is_checked else None,
            cause=finding.cause,
            run=finding.example,
            goal=finding.goal,
            skeleton=finding.goal and _skeleton(stated, finding.goal),
            invariant=list(finding.invariant),
            moves=list(finding.moves),
            measures=list(finding.measures),
            invariants=invariants,
            variants={part.site: part.text for part in finding.loops or () if part.is_variant},
            terminates=finding.is_total or stated.termination in checked if is_checked else None,
            refutation=stated.refutation.name if stated.refutation.name in checked else None,
        )


def _skeleton(stated: Stated, goal: str) -> str:
    return f"{skeleton(stated, inductive=goal != stated.goal)}    all_goals sorry\n"
