"""`extract report`"""

from pathlib import Path
from typing import Annotated

import typer

from .._pipeline.prove import checked_project
from .._report.output import check_output, write_output
from .._report.page import page_of
from .._report.subject import subject_of
from .._terminal.text import (
    say,
)
from .._text import file_size
from .options import Directory, Paths

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")]


def command(
    paths: Paths = None, output: Output = Path("report.html"), directory: Directory = Path()
) -> None:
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
    raise typer.Exit(1 if subject.is_false else 0)
