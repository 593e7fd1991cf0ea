"""`extract contract`"""

from pathlib import Path
from typing import Annotated

import typer

from .._contracts.contract import open_contract
from .._contracts.judge import Effort, judge
from .._contracts.kernel import lean_file
from .._contracts.verdicts import ContractVerdict
from .._errors import Place, refused, trying_to
from .._terminal.contracts import print_implementation, print_summary
from .options import Directory, Json, finish

Target = Annotated[
    Path,
    typer.Argument(
        metavar="DIR|FILE",
        help="A folder with contract.json, one implementation in it, or a self-checking script.",
    ),
]
Timeout = Annotated[
    float, typer.Option(min=0.01, max=3600, metavar="SECONDS", help="Processor time for one call.")
]
Examples = Annotated[int, typer.Option(min=1, metavar="N", help="Inputs to draw for each law.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Another seed draws other inputs.")]
Solver = Annotated[
    float,
    typer.Option(
        min=0,
        max=3600,
        metavar="SECONDS",
        help="Processor time for a solver to break each open law.",
    ),
]
RequireProof = Annotated[
    bool, typer.Option("--require-proof", help="Fail if a law is only tested, and not proved.")
]
Lean = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save the translations and the theorems.")
]


def command(
    target: Target,
    directory: Directory = Path(),
    timeout: Timeout = 5,
    examples: Examples = 300,
    seed: Seed = 0,
    solver: Solver = 5,
    require_proof: RequireProof = False,
    lean: Lean = None,
    as_json: Json = False,
) -> None:
    """Prove or refute plain functions against fixtures and laws. This runs their Python."""
    contract = open_contract(directory / target)
    if lean is not None and lean.suffix != ".lean":
        raise refused("the name of a Lean file must end in .lean", Place(lean))
    implementations = []
    for implementation in judge(contract, Effort(timeout, examples, seed, solver, require_proof)):
        implementations.append(implementation)
        if not as_json:
            print_implementation(implementation)
    verdict = ContractVerdict(contract.function, implementations, contract.warnings)
    if lean is not None:
        sections = [section for one in implementations for section in one.sections]
        with trying_to("write", lean):
            lean.write_text(lean_file(sections), encoding="utf-8")
    finish(verdict.status, as_json, verdict.as_json, lambda: print_summary(verdict))
