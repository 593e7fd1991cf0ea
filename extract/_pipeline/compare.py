"""Search each level for a difference between the model and a game, or prove that there is none."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .._compare.findings import Comparison
from .._compare.levels import Effort, Tour
from .._compare.proofs import Prepared, Prover
from .._engine.sources import GameSource, find_source
from .._errors import ExtractError, Place, refused
from .._progress import announce, showing_progress
from .._proof.proofs import CheckedTheorem, Proof
from .._proof.source import ModelSource
from .._runner.crashes import prints_aside
from .._runner.loader import load_model
from .._runner.model import Model
from .._runner.project import Project, project_of
from .._solve.budget import Budget
from .._solve.clicks import LOST_TRACK, lost_track
from .._text import ranges
from .levels import checked


def compare(
    root: Path,
    game: Path,
    paths: Sequence[Path] | None,
    effort: Effort,
    wanted: Collection[int] = (),
    *,
    steps: int | None = None,
    jobs: int | None = None,
) -> Comparison:
    """Compare the `wanted` levels, or all. What differs is saved in the project's recordings."""
    model, source = load_model(root), find_source(game)
    _require_comparable(model, source)
    project = project_of(model, paths, need_record=bool(paths))
    _require_no_chance(project)
    tour = Tour(project, source, effort)
    with showing_progress("Comparing"), prints_aside():
        budget = Budget(seconds=effort.seconds, steps=steps)
        prepared = Prover(tour, budget).prepared(tour.findings(wanted))
    if levels := ranges([*prepared.additions]):
        announce(f"Proving level{'s' * (len(prepared.additions) > 1)} {levels}")
    theorems = _proved(prepared, jobs)
    if model.render:
        return Comparison(source.id, prepared.findings, theorems, "screens", model.undrawn)
    return Comparison(source.id, prepared.findings, theorems, "readings", ())


def _proved(prepared: Prepared, jobs: int | None) -> Mapping[str, CheckedTheorem]:
    """Withdraws each `same` that the kernel does not accept."""
    while prepared.job and prepared.additions:
        try:
            result = checked(prepared.job, prepared.additions, "compare", jobs)
        except ExtractError as error:
            # A difference is a verdict, whatever has stopped Lean.
            if not any(one.verdict == "differs" for one in prepared.findings.values()):
                raise
            for number in list(prepared.additions):
                prepared.withdraw(number, error.problems[0].cause.partition("\n")[0])
            break
        if isinstance(result, Proof):
            return result.theorems
        for number, message in result.items():
            rejected = f"Lean rejects the proof: {message.headline}"
            prepared.withdraw(number, LOST_TRACK if lost_track(message) else rejected)
    return {}


def _require_comparable(model: Model, source: GameSource) -> None:
    place = Place(model.root / "model" / "__init__.py")
    if model.game:
        cause = "the model is a game's own source, so there is nothing to compare it with"
        raise refused(cause, place, "run this in a project with a model of your own", "usage")
    if model.action_type is not None:
        cause = "the model has its own Action type, so it is not for an ARC game"
        raise refused(cause, place, code="usage")
    if model.games is not None and source.id not in model.games:
        raise refused(f"the model is not for {source.id}", place, f"add {source.id!r} to GAME")
    if model.step is None:
        hint = "define start(layout) and step(layout, w, action)"
        raise refused("the model has no start and step to compare", place, hint, "no-step")
    if not (model.render or model.read):
        hint = "define render(layout, w), or read(layout, screen, previous)"
        raise refused("the model says nothing about a screen", place, hint, "bad-model")


def _require_no_chance(project: Project) -> None:
    model = project.model
    has_chance = bool(model.unlogged)
    # Runs can be compared with a model that is not translated.
    with suppress(ExtractError):
        source = ModelSource.of(project) if model.may_draw else None
        has_chance |= bool(source and (source.step_draws or source.start_draws))
    if has_chance:
        cause = "a model with choices or unlogged steps has no one run to set beside the game's"
        hint = "`extract record --explore` tells whether it can explain what the game does"
        raise refused(cause, Place(model.root / "model" / "__init__.py"), hint, "usage")
