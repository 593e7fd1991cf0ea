"""The claims' Lean, as a pure function of source and findings."""

from collections.abc import Mapping
from typing import Any

import msgspec

from .._errors import ExtractError, Place, refused
from .._proof.evidence import Evidence
from .._proof.theorems import Addition, nested, quoted
from .._types.base import ValueMismatch
from .findings import Finding, Findings
from .induction import HEARTBEATS, script
from .own_proofs import modules_proving
from .predicates import Claims
from .search import certified
from .statements import CLAIMED, Stated, claimed_module, claims_module, stated_claims

_ACTIONS_IN_A_LIST = 50


def claims_additions(
    claims: Claims,
    evidence: Evidence,
    findings: Findings,
    proofs: Mapping[str, str],
    *,
    only_proved: bool = False,
) -> list[Addition]:
    """A claim that is not proved gives a module that fails, unless `only_proved` is set."""
    stated = stated_claims(claims, evidence.layouts)
    additions = [Addition({CLAIMED: claimed_module(stated)})] if stated else []
    for one in stated:
        finding = findings.claims.get(one.name, Finding("open"))
        if finding.status == "proved" or not (only_proved or finding.status == "skipped"):
            additions.append(claim_addition(one, finding, evidence, proofs))
    return additions


def claim_addition(
    stated: Stated, finding: Finding, evidence: Evidence, proofs: Mapping[str, str]
) -> Addition:
    modules: dict[str, str] = {}
    paragraphs = [f"set_option maxHeartbeats {HEARTBEATS}"]
    match finding.method if finding.status == "proved" else None:
        case "induction":
            proof = script(stated)
        case "induction-on-these-layouts":
            proof = script(stated, [evidence.layouts[level] for level in stated.levels])
        case "own-proof":
            modules = modules_proving(stated.name, proofs, stated.claims.source.root)
            proof = f"(_root_.Proofs.{stated.name} : _root_.{CLAIMED}.{stated.name})"
        case "runs":
            runs = [_run(stated, _data(stated, finding, level)) for level in stated.levels]
            paragraphs, proof = [], _on_each_level(runs)
        case "search":
            parts = [_certificate(stated, n, _data(stated, finding, n)) for n in stated.levels]
            modules = {name: text for texts, _ in parts for name, text in texts.items()}
            paragraphs, proof = [], _on_each_level([part for _, part in parts])
        case None:
            cause = f"the claim {stated.name} is not proved: `extract prove` says why"
            paragraphs, proof = [], f"by fail {quoted(cause)}"
    theorem = stated.theorem
    paragraphs.append(theorem.declared(proof, "Game"))
    text = claims_module([CLAIMED, *modules], "The proof of a claim.", paragraphs)
    place = Place(stated.claim.place.path, stated.claim.place.line)
    return Addition(modules | {stated.module: text}, (theorem,), f"the claim {stated.name}", place)


def _on_each_level(proofs: list[str]) -> str:
    return "".join(f"Claim.each_cons ({proof}) <|\n  " for proof in proofs) + "Claim.each_nil"


def _unusable(stated: Stated, why: object) -> ExtractError:
    cause = f"what is stored about the claim {stated.name} cannot be used: {why}"
    place = Place(stated.claim.place.path, stated.claim.place.line)
    return refused(cause, place, code="bad-evidence")


def _data(stated: Stated, finding: Finding, level: int) -> Any:
    if level not in finding.data:
        raise _unusable(stated, f"it has nothing on level {level}")
    return finding.data[level]


def _certificate(stated: Stated, level: int, data: Any) -> tuple[dict[str, str], str]:
    try:
        return certified(stated, level, data)
    except (ValueError, ValueMismatch, msgspec.ValidationError) as error:
        raise _unusable(stated, error) from None


def _run(stated: Stated, data: Any) -> str:
    source = stated.claims.source
    if not isinstance(data, list):
        raise _unusable(stated, "a run is not a list")
    try:
        actions = [source.act.validate(action) for action in data]
    except ValueMismatch as mismatch:
        raise _unusable(stated, mismatch) from None
    spelled = [source.translation.spelling.term(action, source.act) for action in actions]
    lists = [
        "[" + ",\n     ".join(spelled[at : at + _ACTIONS_IN_A_LIST]) + "]"
        for at in range(0, len(spelled), _ACTIONS_IN_A_LIST)
    ]
    word = "Winnable" if stated.claim.kind == "winnable" else "Reachable"
    return (
        f"Claim.{word}.byRun\n    {nested('List.append', lists, '[]')}\n"
        '    (by_kernel "in Lean, the run fails or leads elsewhere than in Python")'
    )
