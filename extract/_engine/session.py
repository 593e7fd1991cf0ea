"""One run of `extract record`: play, compare, and save whatever was played."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from .._check.verdicts import FailureJson, Violation, failure_json
from .._documents import Count, Result
from .._errors import ExtractError, Place, Problem
from .._recordings.episodes import Frame, Record
from .._runner.crashes import prints_aside
from .._runner.model import Model
from .._vocabulary.actions import Action
from .catalogue import Description
from .game import Game
from .players import PlanFailed, Planner, explore, follow_plans, model_planner
from .recorder import Response, recording_to
from .sources import source_of
from .watcher import Surprise, Watcher


@dataclass(frozen=True)
class Script:
    """What to play, in this order: the actions, the plans, and the exploration."""

    actions: Sequence[Action] = ()
    saved_plans: Planner | None = None
    use_model_plan: bool = False
    to_level: int | None = None
    explore: int = 0
    seed: int = 0


@dataclass
class Played:
    path: Path
    game: str
    frames: list[Frame]
    is_compared: bool
    surprises: list[Surprise] = field(default_factory=list)
    failed_plan: str | None = None
    warnings: list[Problem] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.surprises and self.failed_plan is None

    def as_json(self) -> dict[str, Any]:
        surprises = [
            ({"rule": one.rule} if isinstance(one, Violation) else {}) | failure_json(one).as_json()
            for one in self.surprises
        ]
        given = {"recording": self.path, "compared": self.is_compared, "surprises": surprises}
        end = {"level": self.frames[-1].level, "state": self.frames[-1].state}
        return RecordJson.of(self, **given, **end, transitions=len(self.frames) - 1).as_json()


class RecordJson(Result):
    # The file that was written.
    recording: str
    game: str
    transitions: Count
    # The levels completed at the end.
    level: Count
    state: str
    # Whether a model watched the run.
    compared: bool
    # Each is as in check.schema.json. A violation also names its rule.
    surprises: list[FailureJson]
    # Why a plan did not win.
    failed_plan: str | None
    warnings: list[str]


def fresh_path(folder: Path, game: str) -> Path:
    stem = f"{Path(game).name}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl.gz" for n in count(1))
    return next(path for path in paths if not path.exists())


def record_run(
    description: Description, script: Script, path: Path, model: Model | None, known: Record
) -> Played:
    """Play until the script ends or the model is surprised. `known` helps to read the layouts."""
    with prints_aside():
        with_layers = model is not None and model.animate is not None
        game = Game(source_of(description), path, with_layers=with_layers)
        played = Played(path, description.game_id, game.frames, is_compared=model is not None)
        try:
            with recording_to(path) as save:
                _play(game, script, model, Watcher(model, known) if model else None, played, save)
        except ExtractError as error:
            if error.problems[0].code == "cannot-save":
                raise
            raise ExtractError(
                *error.problems, Problem("the run so far is saved", Place(path))
            ) from None
    return played


def _play(
    game: Game,
    script: Script,
    model: Model | None,
    watcher: Watcher | None,
    played: Played,
    save: Callable[[Response], None],
) -> None:
    save(game.response)
    played.surprises = watcher.see(game.frames[0]) if watcher else []
    if played.surprises:
        return
    try:
        for action in _actions(game, script, model, watcher, played.warnings):
            frame = game.play(action)
            save(game.response)
            if frame and watcher and (surprises := watcher.see(frame)):
                played.surprises = surprises
                return
    except PlanFailed as failure:
        played.failed_plan = str(failure)
    played.surprises = watcher.review([]) if watcher else []
    if played.ok and len(game.frames) == 1:
        raise ExtractError(Problem("no action was played", code="no-transition"), *played.warnings)


def _actions(
    game: Game,
    script: Script,
    model: Model | None,
    watcher: Watcher | None,
    warnings: list[Problem],
) -> Iterator[Action]:
    yield from script.actions
    planner = script.saved_plans
    if script.use_model_plan and model and model.plan and watcher:
        planner = model_planner(model.plan, watcher)
    if planner:
        yield from follow_plans(game, planner, script.to_level, warnings)
    yield from explore(game, script.explore, script.seed, model, watcher)
