"""`extract infer`"""

from pathlib import Path

import click

from .options import PATH, finish, in_directory, listed, of_paths, or_json


@click.command()
@of_paths
@in_directory
@or_json
@click.option(
    "--hold-out",
    type=PATH,
    multiple=True,
    callback=listed,
    metavar="PATH",
    help="Keep these recordings out of the search. The default is about 30% of the record.",
)
@click.option("--write", is_flag=True, help="Write the confirmed proposals into model/rules/.")
@click.option(
    "--only",
    multiple=True,
    callback=listed,
    metavar="NAME",
    help="Write this proposal, and no unnamed one.",
)
@click.option("--verbose", "-v", is_flag=True, help="Show each proposal's Python.")
def command(
    paths: list[Path] | None,
    directory: Path,
    as_json: bool,
    hold_out: list[Path] | None,
    write: bool,
    only: list[str] | None,
    verbose: bool,
) -> None:
    """Propose rules from the recordings, and try them on others. No file is ever overwritten."""
    # Hypothesis is slow to import, and `extract --help` loads every command.
    from .._infer.inference import Inferrer, written
    from .._runner.project import open_project
    from .._terminal.infer import print_inference

    if hold_out:
        paths = [*(paths or [directory / "recordings"]), *hold_out]
    project = open_project(directory, paths)
    found = Inferrer(project, hold_out or ()).inference()
    if write or only:
        found = written(project.model, found, only or ())
    finish(0, as_json, found.as_json, lambda: print_inference(found, verbose=verbose))
