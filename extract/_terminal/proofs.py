"""What `extract lean` and `extract prove` print."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from .._check.verdicts import Verdict
from .._errors import Place, Problem
from .._pipeline.prove import Judgement
from .._proof.proofs import Proof
from .._text import counted
from .claims import print_claims
from .text import block, new_console, new_table, plain, print_table
from .verdicts import print_verdict, print_warnings

_MOST_SHOWN = 10
_UP_TO_DATE = "The Lean is up to date."


def print_written(names: Sequence[str]) -> None:
    changed = f"Updated {counted(len(names), 'file')}. `extract prove` or `lake build` checks them."
    new_console().print(plain(changed if names else _UP_TO_DATE))


def print_stale(names: Sequence[str]) -> None:
    console = new_console()
    _print_some(console, [plain(f"out of date: {name}") for name in names])
    console.print(plain("Run `extract lean` to update the Lean." if names else _UP_TO_DATE))


def print_checked(verdict: Verdict) -> None:
    if verdict.transitions:
        print_verdict(verdict)
    else:
        print_warnings(new_console(), verdict.warnings)


def print_proof(judged: Judgement) -> None:
    proof, claims = judged.proof, judged.claims
    if proof is None:
        return
    console = new_console()
    console.print()
    if not proof.ok:
        print_claims(console, claims)
        problems = (
            Problem(
                failure.cause, Place(Path(failure.path), failure.line) if failure.path else None
            )
            for failure in proof.failures
        )
        _print_some(console, list(map(block, problems)))
        console.print(plain("NOT PROVED: Lean did not accept the proof.", "bold red"))
        return
    table = new_table("Theorem", "Axioms")
    for name, theorem in proof.theorems.items():
        table.add_row(plain(name), plain(", ".join(theorem.axioms) or "none", "dim"))
    print_table(console, table)
    console.print()
    if proof.guard_hits:
        hits = ",".join(f"{name}={count}" for name, count in proof.guard_hits.items())
        console.print(plain(f"GUARD_HITS {hits}"), soft_wrap=True)
    rules = judged.verdict.rules.values()
    if left_out := [rule.name for rule in rules if rule.python_only]:
        console.print(plain(f"Checked in Python only: {', '.join(left_out)}", "yellow"))
    if claims and (proof.guard_hits or left_out):
        console.print()
    print_claims(console, claims)
    console.print(plain(_cost(proof), "dim"))
    if unproved := sum(not claim.ok for claim in claims):
        count = f"{unproved:,} of {counted(len(claims), 'claim')}"
        console.print(plain(f"NOT PROVED: {count}. The kernel accepts the rest.", "bold red"))
        return
    proved = counted(len(proof.theorems), "theorem")
    console.print(plain(f"PROVED: Lean's kernel accepts {proved}.", "bold green"))


def _cost(proof: Proof) -> str:
    if not proof.modules_built:
        return f"Lean {proof.lean_version} had already checked these very files."
    return (
        f"Lean {proof.lean_version} checked {counted(proof.modules_built, 'new module')} "
        f"in {proof.seconds:.0f} s ({proof.cpu_seconds:.0f} s of CPU, "
        f"{proof.peak_bytes / 1e6:,.0f} MB at most)."
    )


def _print_some(console: Console, lines: Sequence[Text]) -> None:
    for line in lines[:_MOST_SHOWN]:
        console.print(line, soft_wrap=True)
    if len(lines) > _MOST_SHOWN:
        console.print(plain(f"and {len(lines) - _MOST_SHOWN:,} more"))
