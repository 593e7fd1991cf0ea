"""`extract init`"""

import shlex
from pathlib import Path

import click

from .._engine.sources import find_source
from .._errors import refused
from .._starter.projects import example_files, files_for, files_of_game, write_project
from .._text import printable
from .options import PATH


@click.command()
@click.argument(
    "folder", type=PATH, default=Path(), metavar="[DIR]", help="The new project's folder."
)
@click.option(
    "--from", "recorded", type=PATH, metavar="RECORDING", help="A recording, or a folder of them."
)
@click.option(
    "--source",
    type=PATH,
    metavar="GAME",
    help="The folder of an arcengine game, to be the model itself.",
)
@click.option("--game", metavar="ID", help="The game, where --from holds several.")
@click.option(
    "--best-guess",
    is_flag=True,
    help="Keep the draft's step and render, even where they are wrong.",
)
@click.option(
    "-C", "parent", type=PATH, default=Path(), metavar="DIR", help="The folder to put it in."
)
def command(
    folder: Path,
    recorded: Path | None,
    source: Path | None,
    game: str | None,
    best_guess: bool,
    parent: Path,
) -> None:
    """Start a project: a small example, a draft of a recorded game, or a game's source."""
    if game and not recorded:
        raise refused("--game chooses among the recordings of --from", code="usage")
    if best_guess and not recorded:
        raise refused("--best-guess is for the draft that --from makes", code="usage")
    if source and recorded:
        hint = "give --source, and then copy the recordings into the project's recordings/"
        raise refused("give --from or --source, but not both", hint=hint, code="usage")
    folder, commands, summary = parent / folder, ["check", "prove"], ""
    if source:
        found = find_source(source)
        found.game_class  # noqa: B018 (A file that is no game is refused before anything is written.)
        files = files_of_game(found.id, found.class_name, found.path)
        commands = ["record --explore 100", *commands, "solve"]
    elif recorded:
        files, summary = files_for(recorded, game, best_guess)
        commands = ["check"] if best_guess else commands
    else:
        files = example_files()
    names = write_project(folder, files)
    there = "" if folder == Path() else f"    cd {shlex.quote(str(folder))}\n"
    listed = "".join(f"    {name}\n" for name in sorted(names))
    steps = there + "\n".join(f"    extract {one}" for one in commands)
    said = f"{summary}\n\n" if summary else ""
    print(printable(f"Wrote in {folder}:\n{listed}\n{said}Next:\n{steps}"))
