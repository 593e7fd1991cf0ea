"""`extract contract`"""

from pathlib import Path

import click

from .._contracts.contract import open_contract
from .._contracts.judge import PROVER_SECONDS, Effort, judge
from .._contracts.kernel import lean_file
from .._contracts.verdicts import ContractVerdict
from .._errors import Place, refused, trying_to
from .._terminal.contracts import print_implementation, print_summary
from .options import PATH, finish, in_directory, or_json


@click.command()
@click.argument(
    "target",
    type=PATH,
    metavar="DIR|FILE",
    help="A folder with contract.json, one implementation in it, or a self-checking script.",
)
@in_directory
@click.option(
    "--timeout",
    type=click.FloatRange(min=0.01, max=3600),
    default=5,
    metavar="SECONDS",
    help="Processor time for one call.",
)
@click.option(
    "--examples",
    type=click.IntRange(min=1),
    default=300,
    metavar="N",
    help="Inputs to draw for each law.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed draws other inputs.")
@click.option(
    "--prover",
    type=click.FloatRange(min=0, max=3600),
    default=PROVER_SECONDS,
    metavar="SECONDS",
    help="Processor time to test each law and look for its proof.",
)
@click.option(
    "--solver",
    type=click.FloatRange(min=0, max=3600),
    metavar="SECONDS",
    help="Processor time for a solver to break each open law: 5, or 2 after a slow prover.",
)
@click.option("--require-proof", is_flag=True, help="Fail if a law is only tested, and not proved.")
@click.option("--lean", type=PATH, metavar="FILE", help="Save the translations and the theorems.")
@or_json
def command(
    target: Path,
    directory: Path,
    timeout: float,
    examples: int,
    seed: int,
    prover: float,
    solver: float | None,
    require_proof: bool,
    lean: Path | None,
    as_json: bool,
) -> None:
    """Prove or refute plain functions against fixtures and laws. This runs their Python."""
    contract = open_contract(directory / target)
    if lean is not None and lean.suffix != ".lean":
        raise refused("the name of a Lean file must end in .lean", Place(lean))
    implementations, effort = [], Effort(timeout, examples, seed, prover, solver, require_proof)
    for implementation in judge(contract, effort):
        implementations.append(implementation)
        if not as_json:
            print_implementation(implementation)
    verdict = ContractVerdict(contract.function, implementations, contract.warnings)
    if lean is not None:
        sections = [section for one in implementations for section in one.sections]
        with trying_to("write", lean):
            lean.write_text(lean_file(sections), encoding="utf-8")
    finish(verdict.status, as_json, verdict.as_json, lambda: print_summary(verdict))
