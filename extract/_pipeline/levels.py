"""Having the kernel check what a search found in each level."""

from collections.abc import Mapping
from dataclasses import replace

from .._errors import ExtractError, Problem
from .._lean.messages import Message
from .._proof.build import build
from .._proof.folders import aside
from .._proof.generator import Job
from .._proof.proofs import Proof
from .._proof.runaways import placing_stops
from .._proof.theorems import Addition


def checked(
    job: Job, additions: Mapping[int, Addition], purpose: str, jobs: int | None
) -> Proof | dict[int, Message]:
    """The proof; or else, for each level in whose modules Lean found an error, the first."""
    job, folder = replace(job, additions=list(additions.values())), aside(job.source.root, purpose)
    with placing_stops(job, folder):
        proof, run = build(folder, job.generate(), jobs=jobs)
    if proof.ok:
        return proof
    rejected = {
        number: error
        for error in reversed(run.errors)
        for number, addition in additions.items()
        if addition.holds(error.path or "")
    }
    if not rejected:
        causes = (f"Lean does not accept the model: {f.cause}" for f in proof.failures)
        raise ExtractError(*(Problem(cause, code="lean-rejects") for cause in causes))
    return rejected
