"""Sweeps a folder of arcengine games, which stays outside the checkout: see docs/games.md.

    python bench/games.py FOLDER [--names 'a|b'] [--prove 30 --seed 0] [--keep DIR]

Each game becomes a project, as by `extract init --source`, and gets 40 random actions on the real
engine. It counts as translated if `extract lean` passes, and as proved if `extract prove` does.
"""

import argparse
import contextlib
import multiprocessing
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from extract._claims.plan import plan_of, write_plan
from extract._engine.session import Script, record_run
from extract._engine.sources import find_source
from extract._errors import ExtractError
from extract._lean.checker import build_project
from extract._lean.process import run
from extract._lean.toolchain import toolchain
from extract._pipeline.prove import checked_project, prove
from extract._recordings.episodes import Record
from extract._starter.projects import files_of_game, write_project

ACTIONS = 40


@dataclass(frozen=True)
class Outcome:
    # The kind of what stopped it, and its place and cause. Both are empty where nothing did.
    fault: str = ""
    detail: str = ""
    kernel_seconds: float = 0.0
    peak_bytes: int = 0


def translated(game: Path, project: Path) -> Outcome:
    source = find_source(game)
    shutil.rmtree(project, ignore_errors=True)
    write_project(project, files_of_game(source.id, source.class_name, source.path))
    path = project / "recordings" / "random.jsonl.gz"
    record_run(source.description, Script(explore=ACTIONS), path, None, Record())
    opened, verdict = checked_project(project, None)
    if not verdict.ok:
        return Outcome("check fails", verdict.mismatches[0].cause)
    write_plan(plan_of(opened, verdict, None))
    return Outcome()


def proved(_game: Path, project: Path) -> Outcome:
    """The kernel's time is all that is built after the model and its layouts."""
    model = build_project(project, ["Game.Interface"], jobs=1, label=None)
    if not model.ok:
        return Outcome("Lean rejects the model", model.errors[0].headline)
    opened, verdict = checked_project(project, None)
    proof = prove(opened, verdict, jobs=1).proof
    assert proof is not None and verdict.replay and verdict.pixels
    if not proof.ok:
        return Outcome("proof fails", proof.failures[0].cause.partition("\n")[0])
    assert "pixel_faithful" in proof.theorems
    peak = max(proof.peak_bytes, model.usage.peak_bytes)
    return Outcome(kernel_seconds=proof.cpu_seconds / verdict.replay.steps, peak_bytes=peak)


def _attempt(stage: Callable[[Path, Path], Outcome], game: Path, project: Path) -> Outcome:
    try:
        with Path(f"{project}.log").open("w") as log, contextlib.redirect_stderr(log):
            return stage(game, project)
    except ExtractError as error:
        Path(f"{project}.log").write_text(str(error))
        first = error.problems[0]
        place = f"{first.place.path.name}:{first.place.line or ''}: " if first.place else ""
        return Outcome(first.code or "refused", place + first.cause.partition("\n")[0])
    except Exception as error:
        Path(f"{project}.log").write_text(traceback.format_exc())
        return Outcome("crash", repr(error))


def sweep(
    stage: Callable[[Path, Path], Outcome], games: list[Path], folder: Path, seconds: float
) -> dict[Path, Outcome]:
    """Each game runs in a process of its own."""
    outcomes = {}
    for number, game in enumerate(games, 1):
        began = time.monotonic()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                found = pool.apply_async(_attempt, (stage, game, folder / game.name)).get(seconds)
            except multiprocessing.TimeoutError:
                found = Outcome("timeout", f"more than {seconds:.0f} s")
        cost = (
            f" {found.kernel_seconds * 1000:.0f} ms a transition, {found.peak_bytes / 1e6:.0f} MB"
        )
        said = f"{found.fault}: {found.detail}" if found.fault else stage.__name__
        said += cost * bool(found.peak_bytes)
        print(
            f"{number}/{len(games)} {game.name} ({time.monotonic() - began:.0f} s) {said}",
            flush=True,
        )
        outcomes[game] = found
    faults = Counter(one.fault for one in outcomes.values() if one.fault)
    others = "".join(f"; {fault} {count}" for fault, count in faults.most_common())
    print(f"{stage.__name__}: {len(games) - faults.total()} of {len(games)}{others}", flush=True)
    return outcomes


def baseline(folder: Path) -> float:
    """B, in seconds."""
    lean = toolchain()
    command = [sys.executable, Path(__file__).with_name("plain_baseline.py"), lean.bin / "lean"]
    return float(run(command, folder, lean.environment()).output.split()[-1]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="it has a folder for each game")
    parser.add_argument(
        "--names", default="", help="only games whose names begin with this pattern"
    )
    parser.add_argument("--prove", type=int, default=0, help="prove this many of those translated")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--seconds", type=float, default=900, help="for each game and stage")
    parser.add_argument("--keep", type=Path, help="keep the projects in this folder")
    options = parser.parse_args()
    games = [
        p
        for p in sorted(options.folder.iterdir())
        if p.is_dir() and re.match(options.names, p.name)
    ]
    import arc_agi  # noqa: F401 (Once, for all the processes.)

    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        found = sweep(translated, games, folder, options.seconds)
        passed = [game for game, outcome in found.items() if not outcome.fault]
        sample = random.Random(options.seed).sample(passed, min(options.prove, len(passed)))
        proofs = sweep(proved, sorted(sample), folder, options.seconds) if sample else {}
        if done := [one for one in proofs.values() if not one.fault]:
            median, b = statistics.median(one.kernel_seconds for one in done), baseline(folder)
            print(
                f"median: {median * 1000:.0f} ms = {median / b:.1f} B, where B is {b * 1000:.0f} ms"
            )
            print(f"most memory: {max(one.peak_bytes for one in done) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
