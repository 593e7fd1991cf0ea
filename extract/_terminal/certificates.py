"""What `extract pack` and `extract verify` print."""

from pathlib import Path

from rich.text import Text

from .._certificates.verification import Verification
from .._pipeline.pack import Written
from .._text import counted, file_size
from .proofs import axioms_of, print_guard_hits
from .text import block, print_some, print_table, print_warnings, say


def print_packed(written: Written | None) -> None:
    text = "Nothing was written: only a proved project is sealed."
    if written:
        size = file_size(written.bytes)
        text = f"Wrote {written.path} ({size}), whose SHA-256 is {written.sha256}."
    say(text)


def print_verification(result: Verification, fresh: Path | None = None) -> None:
    if not result.ok:
        print_some([_quoting(f"- {failure}") for failure in result.failures])
        say("REFUSED: the certificate does not hold.", "bold red")
        return
    rows = ((n, one.description, axioms_of(one)) for n, one in result.theorems.items())
    print_table(("Theorem", "It says", "Axioms"), rows)
    say()
    if result.guard_hits:
        print_guard_hits(result.guard_hits)
        say()
    say("This does not establish:", "bold")
    for limit in result.not_established:
        say(_quoting(f"- {limit}"))
    say()
    print_warnings(result.warnings)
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


def _quoting(text: str) -> Text:
    """Only the toolkit's own words begin a line, so an archive's text cannot pose as a verdict."""
    return block(text.replace("\n", "\n    "))
