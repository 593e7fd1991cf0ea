"""`extract pack`"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .._certificates.archives import zipped
from .._certificates.sealing import seal
from .._claims.planning import checked_project, is_proved, plan_of, prove_json, prove_plan
from .._report.output import check_output, write_output
from .._report.subject import subject_of
from .._terminal.claims import print_only_claims
from .._terminal.proofs import print_proof
from .._terminal.text import file_size, new_console, plain
from .._terminal.verdicts import print_verdict
from .options import Directory, Jobs, Json, Paths

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The zip to write.")]


def command(
    paths: Paths = None,
    output: Output = Path("certificate.zip"),
    directory: Directory = Path(),
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Prove the project, and seal it in a certificate that `extract verify` checks."""
    project, verdict = checked_project(directory, paths)
    check_output(output, project)
    plan = plan_of(project, verdict, paths, jobs=jobs) if verdict.ok else None
    if not as_json:
        (print_verdict if verdict.transitions else print_only_claims)(verdict)
    proof, claims = prove_plan(plan, jobs=jobs) if plan else (None, [])
    if proof is not None and not as_json:
        print_proof(proof, verdict, claims)
    written, summary = None, "Nothing was written: only a proved project is sealed."
    if is_proved(proof, claims):
        subject = replace(subject_of(project, verdict, paths), proof=proof, sealed=True)
        archive = zipped(seal(subject))
        write_output(output, archive)
        sha256 = hashlib.sha256(archive).hexdigest()
        written = {"path": str(output), "bytes": len(archive), "sha256": sha256}
        summary = f"Wrote {output} ({file_size(archive)}), whose SHA-256 is {sha256}."
    if as_json:
        print(json.dumps(prove_json(verdict, proof, claims) | {"certificate": written}))
    else:
        new_console().print(plain(summary))
    raise typer.Exit(0 if written else 1)
