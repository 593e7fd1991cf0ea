"""`extract prove`"""

import json
from pathlib import Path

import typer

from .._claims.planning import checked_project, is_proved, plan_of, prove_json, prove_plan
from .._terminal.claims import print_only_claims
from .._terminal.proofs import print_proof
from .._terminal.verdicts import print_verdict
from .options import Directory, Jobs, Json, Paths


def command(
    paths: Paths = None, directory: Directory = Path(), as_json: Json = False, jobs: Jobs = None
) -> None:
    """Check the model in Python, and have Lean's kernel prove that it fits, and its claims."""
    project, verdict = checked_project(directory, paths)
    plan = plan_of(project, verdict, paths, jobs=jobs) if verdict.ok else None
    if not as_json:
        (print_verdict if verdict.transitions else print_only_claims)(verdict)
    proof, claims = prove_plan(plan, jobs=jobs) if plan else (None, [])
    if as_json:
        print(json.dumps(prove_json(verdict, proof, claims)))
    elif proof is not None:
        print_proof(proof, verdict, claims)
    raise typer.Exit(0 if is_proved(proof, claims) else 1)
