"""`extract report`"""

from pathlib import Path

import click

from .._pipeline.prove import checked_project
from .._report.output import check_output, write_output
from .._report.page import page_of
from .._report.subject import subject_of
from .._terminal.text import (
    say,
)
from .._text import file_size
from .options import PATH, in_directory, of_paths


@click.command()
@of_paths
@click.option(
    "--output",
    "-o",
    type=PATH,
    default=Path("report.html"),
    metavar="FILE",
    help="The page to write.",
)
@in_directory
def command(paths: list[Path] | None, output: Path, directory: Path) -> None:
    """Write one HTML page: the replay, the rules, the theorems, and where a failing model fails."""
    project, verdict = checked_project(directory, paths)
    check_output(output, project)
    subject = subject_of(project, verdict, paths)
    page = page_of(subject)
    write_output(output, page)
    say(f"Wrote {output} ({file_size(len(page))}).")
    if not verdict.ok:
        say("FAILED: the page opens at the first failure.", "bold red")
    elif subject.is_false:
        say("FAILED: the page shows a run that refutes a claim.", "bold red")
    elif subject.refusals:
        say("Not proved: the page says why there is no Lean.", "yellow")
    elif not subject.is_proved:
        hint = "Not proved: run `extract prove`, and then this command again."
        say(hint, "yellow")
    raise SystemExit(1 if subject.is_false else 0)
