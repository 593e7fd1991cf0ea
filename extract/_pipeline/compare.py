"""Search each level for a difference between the model and a game, or prove that there is none."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from .._compare.findings import Comparison, Finding
from .._compare.levels import Effort, Tour
from .._compare.proofs import Prover
from .._engine.sources import GameSource, find_source
from .._errors import Place, refused
from .._proof.proofs import Proof
from .._runner.crashes import prints_aside
from .._runner.loader import load_model
from .._runner.model import Model
from .._runner.project import project_of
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
    say: Callable[[str, bool], None] = lambda text, is_news: None,
) -> Comparison:
    """Compare the `wanted` levels, or all. What differs is saved in the project's recordings."""
    model, source = load_model(root), find_source(game)
    _require_comparable(model, source)
    project = project_of(model, paths, need_record=bool(paths))
    tour = Tour(project, source, effort, say)
    with prints_aside():
        budget = Budget(seconds=effort.seconds, steps=steps)
        prepared = Prover(tour, budget, say).prepared(tour.findings(wanted))
    findings, additions, theorems = prepared.findings, prepared.additions, {}
    while prepared.job and additions:
        say(f"Proving {'level' if len(additions) == 1 else 'levels'} {ranges([*additions])}", True)
        if isinstance(result := checked(prepared.job, additions, "compare", jobs), Proof):
            theorems = dict(result.theorems)
            break
        for number, error in result.items():
            del additions[number]
            reason = (
                LOST_TRACK if lost_track(error) else f"Lean rejects the proof: {error.headline}"
            )
            findings[number] = Finding("unknown", findings[number].covered, reason=reason)
    return Comparison(
        source.id, findings, theorems, "screens" if model.render else "readings", model.undrawn
    )


def _require_comparable(model: Model, source: GameSource) -> None:
    place = Place(model.root / "model" / "__init__.py")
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
