"""What `extract lean` and `extract prove` print."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.text import Text

from .._check.verdicts import Verdict
from .._errors import Place, Problem
from .._pipeline.prove import Judgement
from .._proof.proofs import CheckedTheorem, Proof
from .._text import counted
from .claims import print_claims
from .text import block, plain, print_some, print_table, print_warnings, say
from .verdicts import print_verdict

_UP_TO_DATE = "The Lean is up to date."


def print_written(names: Sequence[str]) -> None:
    changed = f"Updated {counted(len(names), 'file')}. `extract prove` or `lake build` checks them."
    say(changed if names else _UP_TO_DATE)


def print_stale(names: Sequence[str]) -> None:
    print_some([f"out of date: {name}" for name in names])
    say("Run `extract lean` to update the Lean." if names else _UP_TO_DATE)


def print_checked(verdict: Verdict) -> None:
    if verdict.transitions:
        print_verdict(verdict)
    else:
        print_warnings(verdict.warnings)


def print_proof(judged: Judgement) -> None:
    proof, claims = judged.proof, judged.claims
    if proof is None:
        return
    say()
    if not proof.ok:
        print_claims(claims)
        places = (Place(Path(one.path), one.line) if one.path else None for one in proof.failures)
        problems = map(Problem, (one.cause for one in proof.failures), places)
        print_some(list(map(block, problems)))
        say("NOT PROVED: Lean did not accept the proof.", "bold red")
        return
    print_table(("Theorem", "Axioms"), ((n, axioms_of(one)) for n, one in proof.theorems.items()))
    say()
    if proof.guard_hits:
        print_guard_hits(proof.guard_hits)
    rules = judged.verdict.rules.values()
    if left_out := [rule.name for rule in rules if rule.python_only]:
        say(f"Checked in Python only: {', '.join(left_out)}", "yellow")
    if claims and (proof.guard_hits or left_out):
        say()
    print_claims(claims)
    say(_cost(proof), "dim")
    if unproved := sum(not claim.ok for claim in claims):
        count = f"{unproved:,} of {counted(len(claims), 'claim')}"
        say(f"NOT PROVED: {count}. The kernel accepts the rest.", "bold red")
        return
    proved = counted(len(proof.theorems), "theorem")
    say(f"PROVED: Lean's kernel accepts {proved}.", "bold green")


def _cost(proof: Proof) -> str:
    if not proof.modules_built:
        return f"Lean {proof.lean_version} had already checked these very files."
    return (
        f"Lean {proof.lean_version} checked {counted(proof.modules_built, 'new module')} "
        f"in {proof.seconds:.0f} s ({proof.cpu_seconds:.0f} s of CPU, "
        f"{proof.peak_bytes / 1e6:,.0f} MB at most)."
    )


def axioms_of(theorem: CheckedTheorem) -> Text:
    return plain(", ".join(theorem.axioms) or "none", "dim")


def print_guard_hits(hits: Mapping[str, int]) -> None:
    say("GUARD_HITS " + ",".join(f"{name}={count}" for name, count in hits.items()))
