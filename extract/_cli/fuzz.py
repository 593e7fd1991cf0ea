"""`extract fuzz`"""

from pathlib import Path

import click

from .._fuzz.options import Options
from .options import finish, in_directory, of_paths, or_json, say_written, with_itf


@click.command()
@of_paths
@in_directory
@or_json
@click.option("--seed", type=int, default=Options.seed, help="The same seed gives the same result.")
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    default=Options.steps,
    help="How many steps to walk, beyond the recorded.",
)
@click.option(
    "--calls",
    type=click.IntRange(min=0),
    default=Options.calls,
    help="How many calls of each function to compare with Lean.",
)
@click.option("--no-lean", is_flag=True, help="Leave out the comparison with Lean.")
@click.option(
    "--strict", is_flag=True, help="Also fail on an unpinned field, or a rule that says nothing."
)
@with_itf
def command(
    paths: list[Path] | None,
    directory: Path,
    as_json: bool,
    seed: int,
    steps: int,
    calls: int,
    no_lean: bool,
    strict: bool,
    itf: Path | None,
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
