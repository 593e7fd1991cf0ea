"""Scores drafts on play that they have not seen: see docs/drafts.md.

    python bench/drafts.py FOLDER [--names 'a|b'] [--keep DIR]

Each arcengine game in FOLDER, which stays outside the checkout, gets 600 random actions to draft a
best guess from, and 200 others to score it on.
"""

import argparse
import multiprocessing
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from extract import ExtractError, Outcome
from extract._draft.library.mechanics import NOWHERE
from extract._engine.session import Script, record_run
from extract._engine.sources import find_source
from extract._recordings.episodes import Record
from extract._runner.project import Project, open_project
from extract._runner.series import attempts_of
from extract._starter.projects import files_for, write_project

RUNS = {"seen": Script(explore=600, seed=1), "unseen": Script(explore=200, seed=2)}
GOOD = 0.9


@dataclass(frozen=True)
class Score:
    # The share of changing screens that are predicted exactly, from the start of each attempt.
    blind: float
    # The same, where a miss lets the world take what `read` finds on the recorded screen.
    sighted: float
    seconds: float


def predictions(project: Project, may_look: bool) -> Iterator[bool]:
    """For each move that changes the screen. One that ends a level needs the right outcome."""
    model = project.model
    for attempt in attempts_of(*project.record.recordings, restarts=bool(model.restart)):
        layout = project.readings.layouts[attempt.level]
        world = model.start(layout)
        for move in attempt.moves:
            if move.is_reset:
                world = model.restart(layout, world)
                continue
            result = model.step(layout, world, move.after.action)
            if isinstance(result, Outcome) or move.outcome:
                is_right = result is move.outcome
            else:
                world, is_right = result, model.render(layout, result) == move.after.shown
            if move.outcome or move.after.shown != move.before.shown:
                yield is_right
            if may_look and not is_right and not move.outcome:
                seen = vars(project.readings.reading(move.after))
                world = replace(world, **{k: v for k, v in seen.items() if v != NOWHERE})


def recorded(game: Path, folder: Path) -> None:
    for name, script in RUNS.items():
        if not (path := folder / f"{name}.jsonl.gz").exists():
            part = path.with_name(f"part-{path.name}")
            part.unlink(missing_ok=True)
            record_run(find_source(game).description, script, part, None, Record())
            part.rename(path)


def scored(folder: Path) -> Score | None:
    """None if no screen changes in the run to score."""
    shutil.rmtree(root := folder / "project", ignore_errors=True)
    began = time.process_time()
    write_project(root, files_for(folder / "seen.jsonl.gz", None, is_best_guess=True)[0])
    seconds = time.process_time() - began
    project = open_project(root, [folder / "unseen.jsonl.gz"])
    blind, sighted = (list(predictions(project, may_look)) for may_look in (False, True))
    return Score(statistics.mean(blind), statistics.mean(sighted), seconds) if blind else None


def _is_recorded(game: Path, folder: Path) -> bool:
    try:
        recorded(game, folder)
    except ExtractError:
        return False
    return True


def measured(game: Path, folder: Path, seconds: float) -> Score | str:
    """Or why there is no score. The game runs in a process of its own."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            if not pool.apply_async(_is_recorded, (game, folder)).get(seconds):
                return "the game fails"
        except multiprocessing.TimeoutError:
            return "the game is too slow"
        return pool.apply(scored, (folder,)) or "no screen changes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="it has a folder for each game")
    parser.add_argument(
        "--names", default="", help="only games whose names begin with this pattern"
    )
    parser.add_argument("--seconds", type=float, default=60, help="for recording a game")
    parser.add_argument("--keep", type=Path, help="keep recordings and drafts here, and reuse them")
    options = parser.parse_args()
    games = [p for p in sorted(options.folder.iterdir()) if re.match(options.names, p.name)]
    import arc_agi  # noqa: F401 (Once, for all the processes.)

    import extract._starter.drafts  # noqa: F401

    scores = []
    with tempfile.TemporaryDirectory() as scratch:
        for game in filter(Path.is_dir, games):
            folder = (options.keep or Path(scratch)).resolve() / game.name
            if isinstance(found := measured(game, folder, options.seconds), Score):
                scores.append(found)
                found = (
                    f"{found.blind:.0%} blind, {found.sighted:.0%} sighted, {found.seconds:.1f} s"
                )
            print(game.name, found, flush=True)
    print(f"{len(scores)} of {len(games)} games are scored")
    for kind in ("blind", "sighted") if scores else ():
        shares = [getattr(score, kind) for score in scores]
        good, median = sum(share >= GOOD for share in shares), statistics.median(shares)
        print(f"{kind}: {good} at {GOOD:.0%} or more; median {median:.0%}")
    if times := [score.seconds for score in scores]:
        print(f"CPU for a draft: median {statistics.median(times):.1f} s, most {max(times):.1f} s")


if __name__ == "__main__":
    main()
