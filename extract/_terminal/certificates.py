"""What `extract pack` and `extract verify` print."""

from pathlib import Path

from .._certificates.verification import Verification
from .._pipeline.pack import Written
from .._text import counted, file_size
from .text import block, new_console, new_table, plain, print_table

_MOST_SHOWN = 10


def print_packed(written: Written | None) -> None:
    text = "Nothing was written: only a proved project is sealed."
    if written:
        size = file_size(written.bytes)
        text = f"Wrote {written.path} ({size}), whose SHA-256 is {written.sha256}."
    new_console().print(plain(text))


def print_verification(result: Verification, fresh: Path | None = None) -> None:
    console = new_console()

    def say(text: str, style: str = "") -> None:
        # Only the toolkit's own words begin a line, so an archive's text cannot pose as a verdict.
        console.print(block(text.replace("\n", "\n    "), style))

    if not result.ok:
        for failure in result.failures[:_MOST_SHOWN]:
            say(f"- {failure}")
        if len(result.failures) > _MOST_SHOWN:
            say(f"and {len(result.failures) - _MOST_SHOWN:,} more")
        say("REFUSED: the certificate does not hold.", "bold red")
        return
    table = new_table("Theorem", "It says", "Axioms")
    for name, theorem in result.theorems.items():
        axioms = ", ".join(theorem.axioms) or "none"
        table.add_row(plain(name), plain(theorem.description), plain(axioms, "dim"))
    print_table(console, table)
    console.print()
    if result.guard_hits:
        say("GUARD_HITS " + ",".join(f"{name}={n}" for name, n in result.guard_hits.items()))
        console.print()
    say("This does not establish:", "bold")
    for limit in result.not_established:
        say(f"- {limit}")
    console.print()
    for warning in result.warnings:
        say(f"warning: {warning}", "yellow")
    say(f"SHA-256 of the Lean: {result.sha256}, translated as for Python {result.python}", "dim")
    others = ", with its independent kernels," if result.independent_kernels else ""
    say(
        f"Lean {result.lean_version}{others} built and replayed it in {result.seconds:.0f} s "
        f"({result.cpu_seconds:.0f} s of CPU, {result.peak_bytes / 1e6:,.0f} MB at most).",
        "dim",
    )
    if fresh is not None:
        say(f"Wrote a fresh page and the Lean that was checked in {fresh}.")
    accepted = f"Lean's kernel accepts {counted(len(result.theorems), 'theorem')}, generated afresh"
    if result.sealed_lean_checked:
        say(f"VERIFIED: {accepted}.", "bold green")
    else:
        say(
            f"VERIFIED: {accepted}, but the sealed page and Lean were NOT checked, nor the "
            f"manifest's statements: it says that the earlier release {result.toolkit} made them.",
            "bold yellow",
        )
