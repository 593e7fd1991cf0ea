"""`extract fuzz`"""

from pathlib import Path
from typing import Annotated

import typer

from .._fuzz.options import Options
from .options import Directory, Itf, Json, Paths, finish, say_written

Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Steps = Annotated[int, typer.Option(min=1, help="How many steps to walk, beyond the recorded.")]
Calls = Annotated[
    int, typer.Option(min=0, help="How many calls of each function to compare with Lean.")
]
NoLean = Annotated[bool, typer.Option("--no-lean", help="Leave out the comparison with Lean.")]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Also fail on an unpinned field, or a rule that says nothing."),
]


def command(
    paths: Paths = None,
    directory: Directory = Path(),
    as_json: Json = False,
    seed: Seed = Options.seed,
    steps: Steps = Options.steps,
    calls: Calls = Options.calls,
    no_lean: NoLean = False,
    strict: Strict = False,
    itf: Itf = None,
) -> None:
    """Look for runs that break the rules, measure what they pin down, and test the translation."""
    # Hypothesis is slow to import, and `extract --help` loads every command.
    from .._fuzz.campaign import Campaign
    from .._pipeline.traces import of_counterexamples
    from .._runner.loader import load_model
    from .._terminal.fuzz import print_findings

    options = Options(seed, steps, 0 if no_lean else calls, paths)
    campaign = Campaign(load_model(directory), options)
    findings = campaign.findings(is_strict=strict)
    if itf:
        say_written(of_counterexamples(campaign.project, itf, findings.counterexamples), itf)
    finish(int(not findings.ok), as_json, findings.as_json, lambda: print_findings(findings))
