"""`extract prove`"""

import json
from pathlib import Path

import typer

from .._check.checking import check_project
from .._model.project import open_project
from .._proof.proofs import proof_json
from .._proof.proving import build_folder, job_of, prove
from .._terminal.proofs import print_proof
from .._terminal.verdicts import print_verdict
from .options import Directory, Jobs, Json, Paths


def command(
    paths: Paths = None, directory: Directory = Path(), as_json: Json = False, jobs: Jobs = None
) -> None:
    """Check the model in Python, translate it, and have Lean's kernel prove that it fits."""
    project = open_project(directory, paths)
    verdict = check_project(project)
    job = job_of(project, verdict) if verdict.ok else None
    if not as_json:
        print_verdict(verdict)
    proof = None if job is None else prove(job, verdict, build_folder(project, paths), jobs=jobs)
    if as_json:
        print(json.dumps(proof_json(verdict, proof)))
    elif proof is not None:
        print_proof(proof, verdict)
    raise typer.Exit(0 if proof else 1)
