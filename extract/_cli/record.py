"""`extract record`"""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import click

from .._engine.catalogue import find_game
from .._engine.players import parsed_actions, saved_planner
from .._engine.session import Played, Script, fresh_path, record_run
from .._errors import ExtractError, Place, refused
from .._recordings.action_lists import ActionList, read_actions
from .._recordings.episodes import Record
from .._recordings.folders import is_recording_name, load_record
from .._runner.loader import load_model
from .._runner.model import Model
from .._runner.settings import written_setting
from .._terminal.failures import print_failures
from .._terminal.text import (
    print_warnings,
    say,
)
from .._text import counted
from .options import PATH, finish, in_directory, listed, or_json


@click.command()
@click.argument(
    "actions",
    nargs=-1,
    callback=listed,
    metavar="[ACTION]...",
    help=(
        "up, down, left, right, interact, undo, click:X,Y, off-grid or reset; "
        "or a file of actions, such as a recording."
    ),
)
@in_directory
@click.option("--plan", type=PATH, metavar="FILE", help="Play the plans of `extract solve --json`.")
@click.option("--model-plan", is_flag=True, help="Play the model's own `plan`.")
@click.option(
    "--to-level",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play plans only until this level begins.",
)
@click.option(
    "--explore",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Then play N random actions.",
)
@click.option("--seed", type=int, default=0, help="The seed of --explore.")
@click.option(
    "--environments",
    type=PATH,
    metavar="DIR",
    envvar="ENVIRONMENTS_DIR",
    help="The folder of games. The default is environment_files/, or the model's own game.",
)
@click.option("--game", metavar="ID", help="The game. The default is the model's GAME.")
@click.option(
    "--output", "-o", type=PATH, metavar="FILE", help="The default is a new one in recordings/."
)
@click.option("--no-model", is_flag=True, help="Only record; compare with no model.")
@or_json
def command(
    actions: list[str] | None,
    directory: Path,
    plan: Path | None,
    model_plan: bool,
    to_level: int | None,
    explore: int,
    seed: int,
    environments: Path | None,
    game: str | None,
    output: Path | None,
    no_model: bool,
    as_json: bool,
) -> None:
    """Play a game on the real engine, offline, and stop where it surprises the model."""
    listed = _listed(actions or [])
    if plan and (in_plan := _list_in(plan)):
        listed, plan = [*listed, in_plan], None
    script = Script(
        actions=[action for one in listed for action in one.actions],
        saved_plans=saved_planner(plan) if plan else None,
        use_model_plan=model_plan,
        to_level=to_level,
        explore=explore,
        seed=seed,
    )
    has_model = (directory / "model").exists()
    model = load_model(directory) if has_model and not no_model else None
    _check_usage(script, model)
    games = model.games if model else None
    game = game or next((one.game for one in listed if one.game), None)
    is_own = (directory / "model" / "metadata.json").is_file()
    home = environments or directory / ("model" if is_own else "environment_files")
    found = None
    if has_model and no_model and not game:
        # With no model to fit, a folder that holds only another game may be meant too.
        with suppress(ExtractError):
            found = find_game(home, _declared(directory))
    found = found or find_game(home, [game] if game else games)
    if games is not None and found.game_id not in games:
        hint = f"add {found.game_id!r} to GAME in model/__init__.py, or pass --no-model"
        raise refused(f"the model is not for {found.game_id}", hint=hint)
    folder = directory.resolve() / "recordings"
    known = load_record([folder], [found.game_id]) if model and folder.is_dir() else Record()
    path = output.absolute() if output else fresh_path(folder, found.game_id)
    played = record_run(found, script, path, model, known)
    finish(int(not played.ok), as_json, played.as_json, lambda: _print(played, model))


def _listed(arguments: list[str]) -> list[ActionList]:
    """An argument that is no action may be a file of them."""
    found = []
    for text in arguments:
        try:
            found.append(ActionList(tuple(parsed_actions([text])), None))
        except ExtractError:
            if not (os.path.lexists(text) or is_recording_name(text)):
                raise
            found.append(read_actions(Path(text)))
    return found


def _list_in(plan: Path) -> ActionList | None:
    try:
        return read_actions(plan)
    except ExtractError:
        return None


def _declared(directory: Path) -> Collection[str] | None:
    """`GAME`, if need be from a model that does not load."""
    if isinstance(named := written_setting(directory, "GAME"), str | tuple | list):
        return [named] if isinstance(named, str) else list(map(str, named))
    with suppress(ExtractError):
        return load_model(directory).games
    return None


def _check_usage(script: Script, model: Model | None) -> None:
    has_plans = script.saved_plans is not None or script.use_model_plan
    if not (script.actions or has_plans or script.explore):
        cause = "nothing to play: give actions, --plan FILE, --model-plan or --explore N"
    elif script.saved_plans and script.use_model_plan:
        cause = "give --plan or --model-plan, but not both"
    elif script.to_level is not None and not has_plans:
        cause = "--to-level needs --plan or --model-plan, to get to that level"
    elif script.use_model_plan and not (model and model.plan):
        cause = "--model-plan needs a model that defines plan(layout)"
    elif model and model.action_type is not None:
        cause = "the model has its own Action type, so it is not for an ARC game"
    else:
        return
    raise refused(cause, code="usage")


def _print(played: Played, model: Model | None) -> None:
    last = played.frames[-1]
    print_failures(played.surprises, model.undrawn if model else ())
    print_warnings(played.warnings)
    end = "the game is won" if last.state == "WIN" else f"it ends in level {last.shown_level}"
    transitions = counted(len(played.frames) - 1, "transition")
    say(f"Saved {Place(played.path)}: {transitions} of {played.game}; {end}.")
    if played.surprises:
        say("SURPRISE: the model does not fit this recording.", "bold red")
    elif played.failed_plan:
        say(f"FAILED: {played.failed_plan}.", "bold red")
    elif played.is_compared:
        say("OK: nothing surprised the model.", "bold green")
    else:
        say("It was compared with no model.")
