"""The claims' Lean, as a pure function of source and findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final

import msgspec

from .._errors import ExtractError, Place, refused
from .._proof.evidence import Evidence
from .._proof.theorems import Addition, Theorem, quoted
from .._types.base import Data, ValueMismatch
from .._types.chance import CHOICES
from .findings import Finding, Findings
from .formulas import Untranslatable
from .induction import HEARTBEATS, Induction
from .library import CLAIMED, LIBRARY, claimed_module, library_module
from .own_proofs import modules_proving
from .predicates import Claims
from .search import EVALUATION, certified
from .statements import (
    STATEMENTS,
    Stated,
    claims_module,
    move_in_a_run,
    stated_claims,
    statements_module,
)

_REFUTATION: Final = "Extract.Claims.Refutation"
_LIMIT: Final = f"set_option maxHeartbeats {HEARTBEATS}"
_DENIALS: Final = {
    "winnable": "Unwinnable.notWinnable",
    "reachable": "Never.notReachable",
    "stays_winnable": "Unwinnable.notStaysWinnable",
    "stays_reachable": "Never.notStaysReachable",
}


@dataclass(frozen=True)
class _Proof:
    term: str
    # What stands before it, in its own module and in others.
    paragraphs: list[str] = field(default_factory=list)
    modules: Mapping[str, str] = field(default_factory=dict)
    imports: tuple[str, ...] = ()
    # The theorem that the steps end, with the Lean that declares it.
    ending: tuple[Theorem, list[str]] | None = None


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
    additions = []
    if stated:
        shared = {
            STATEMENTS: statements_module(stated),
            LIBRARY: library_module(claims.source),
            CLAIMED: claimed_module(stated),
        }
        additions.append(Addition(shared, is_optional=True))
    for one in stated:
        finding = findings.claims.get(one.name, Finding("open"))
        try:
            if finding.status == "refuted" and finding.method:
                proof = _refutation(one, finding, evidence)
                additions.append(_addition(one, one.refutation.name, one.refutation, proof))
            if finding.status == "proved":
                one = replace(one, is_total=finding.is_total)
                proof = _proof(one, finding, evidence, proofs)
            elif only_proved or finding.status == "skipped":
                continue
            else:
                cause = f"the claim {one.name} is not proved: `extract prove` says why"
                proof = _Proof(f"by fail {quoted(cause)}")
        except (ValueError, ValueMismatch, msgspec.ValidationError, Untranslatable) as error:
            raise _unusable(one, error) from None
        additions.append(_addition(one, one.module, one.theorem, proof))
    return additions


def _addition(stated: Stated, module: str, theorem: Theorem, proof: _Proof) -> Addition:
    paragraphs = [*proof.paragraphs, theorem.declared(proof.term, "Game")]
    theorems = [theorem]
    if proof.ending:
        theorems.append(proof.ending[0])
        paragraphs += proof.ending[1]
    imports = [STATEMENTS, *proof.imports, *proof.modules]
    about = "The proof of a claim." if module == stated.module else "Why a claim is false."
    modules = {**proof.modules, module: claims_module(imports, about, paragraphs)}
    return Addition(modules, tuple(theorems), f"the claim {stated.name}", _place(stated))


def _proof(
    stated: Stated, finding: Finding, evidence: Evidence, proofs: Mapping[str, str]
) -> _Proof:
    match finding.method:
        case "induction" | "induction-on-these-layouts" if not stated.claim.is_about_some_run:
            levels = [] if finding.method == "induction" else stated.levels
            induction = Induction(stated, finding, [evidence.layouts[level] for level in levels])
            paragraphs = [_LIMIT, *induction.paragraphs]
            ending = induction.termination
            return _Proof(induction.proof, paragraphs, imports=induction.imports, ending=ending)
        case "own-proof":
            modules = modules_proving(stated.name, proofs, stated.claims.source.root)
            term = f"(_root_.Proofs.{stated.name} : _root_.{CLAIMED}.{stated.name})"
            return _Proof(term, [_LIMIT], modules)
        case "runs":
            runs = [_by_run(stated, _data(finding, level)) for level in stated.levels]
            return _Proof(_on_each_level(runs), imports=(EVALUATION,))
        case "search":
            parts = [certified(stated, level, _data(finding, level)) for level in stated.levels]
            modules = {name: text for texts, _ in parts for name, text in texts.items()}
            return _Proof(_on_each_level([part for _, part in parts]), [], modules, (EVALUATION,))
    raise ValueError("it names no way to prove such a claim")


def _refutation(stated: Stated, finding: Finding, evidence: Evidence) -> _Proof:
    level = next((level for level in stated.levels if level in finding.data), None)
    if level is None:
        raise ValueError("it has nothing on the claim's levels")
    claimed = f"(claimed {level} (by decide))"
    if finding.method == "runs":
        origins, moves = stated.opened(run := _actions(stated, finding.data[level]))
        if stated.restarts and 0 < stated.claim.count <= len(moves):
            # A step that fails so late counts only against the attempt after it.
            origins, moves = stated.opened([*run, None])
        tested = _tested(stated, _applied(claimed, origins), moves)
        denied = '(by_kernel "in Lean, the run breaks nothing")'
        term = f"fun claimed => absurd\n    ({tested})\n    {denied}"
        return _Proof(term, imports=(_REFUTATION,))
    if stated.claim.kind not in _DENIALS:
        raise ValueError("it names no way to refute such a claim")
    after = _actions(stated, list(finding.after)) if stated.claim.is_over_time else []
    opposite, name = stated.opposite(level, after), f"Opposite.{stated.name}"
    proof = _proof(opposite, finding, evidence, {})
    shown = replace(opposite.theorem, name=name, description="The opposite of the claim.")
    denial = f"Claim.{_DENIALS[stated.claim.kind]} ({name} {level} (by decide)"
    if opposite.origins:
        some = f"⟨{', '.join(opposite.origins.split())}, promised⟩"
        term = f"match {claimed} with | {some} => {denial}{opposite.origins}) promised"
    else:
        term = f"{denial}) {_applied(claimed, stated.opened(after)[0])}"
    paragraphs = [*proof.paragraphs, shown.declared(proof.term)]
    imports = (_REFUTATION, *proof.imports)
    return _Proof(f"fun claimed => {term}", paragraphs, proof.modules, imports)


def _applied(function: str, arguments: Sequence[str]) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def _tested(stated: Stated, claimed: str, run: Sequence[Data]) -> str:
    """What the claim says of one run."""
    on = f"Claim.{stated.word}.on {claimed}"
    if stated.claim.rule:
        if not run:
            return f"Claim.begins {claimed}"
        source = stated.claims.source
        last = source.translation.spelling.term(run[-1], source.move)
        return f"{on} {stated.run(run[:-1])} ({last})"
    if within := stated.claim.within:
        waited = f"{on} {stated.run(run[:-within])} {stated.run(run[-within:])}"
        return f"And.intro ({waited})\n    (Claim.LeadsTo.safe {claimed} {stated.run(run)})"
    return f"{on} {stated.run(run)}"


def _on_each_level(proofs: list[str]) -> str:
    return "".join(f"Claim.each_cons ({proof}) <|\n  " for proof in proofs) + "Claim.each_nil"


def _place(stated: Stated) -> Place:
    return Place(stated.claim.place.path, stated.claim.place.line)


def _unusable(stated: Stated, why: object) -> ExtractError:
    cause = f"what is stored about the claim {stated.name} cannot be used: {why}"
    return refused(cause, _place(stated), code="bad-evidence")


def _data(finding: Finding, level: int) -> Any:
    if level not in finding.data:
        raise ValueError(f"it has nothing on level {level}")
    return finding.data[level]


def _actions(stated: Stated, data: Any) -> list[Data]:
    if not isinstance(data, list):
        raise ValueError("a run is not a list")
    source = stated.claims.source
    if source.start_draws and not data:
        raise ValueError("a run does not say what `start` chooses")
    first = [CHOICES.validate(data[0])] if source.start_draws else []
    return first + list(map(move_in_a_run(source).validate, data[len(first) :]))


def _by_run(stated: Stated, data: Any) -> str:
    origins, moves = stated.opened(_actions(stated, data))
    proof = (
        f"Claim.{stated.word}.byRun\n    {stated.run(moves)}\n"
        '    (by_kernel "in Lean, the run fails or leads elsewhere than in Python")'
    )
    return "".join(f"Exists.intro {one} <| " for one in origins) + proof
