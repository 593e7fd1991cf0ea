"""Compare random programs in CPython and in Lean. Each seed is one batch, of all kinds."""

import argparse
import gc
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from extract import ExtractError

from .batches import Batch, Verdict
from .cases import Program
from .harness import compare
from .programs import aliasing, arrays, canvases, grammar, objects, writers, writing
from .subjects import Subjects, check_types, translate

LEAST_ACCEPTED = 0.9
KINDS = {
    "aliases": (aliasing.PRELUDE, aliasing.program),
    "objects": (objects.PRELUDE, objects.program),
    "arrays": (arrays.PRELUDE, arrays.program),
    "canvases": (canvases.PRELUDE, canvases.program),
    "writers": (writers.PRELUDE, writers.program),
    "typed": (grammar.PRELUDE, writing.program),
}
# Of every fifty programs. The later kinds cost several times as much as the first.
MIXTURE = ["aliases"] * 27 + ["objects"] * 16 + ["arrays"] * 6 + ["typed"]
NAME = "program"


@dataclass
class Trial:
    kind: str
    path: Path
    digest: int
    verdict: Verdict = Verdict.FAULTY
    cases: int = 0
    raised: int = 0
    fast_copies: int = 0
    details: str = ""


def program_text(kind, seed, number):
    prelude, write = KINDS[kind]
    return f"{prelude}\n\n{write(NAME, f'{seed} {number}')}\n"


def run_seed(folder, seed, kinds, cases, observe=check_types, *, fast_loops=False):
    """A program of each of these kinds, each compiled alone, as a user's would be."""
    trials, batch = [], Batch()
    for number, kind in enumerate(kinds):
        text = program_text(kind, seed, number)
        trials.append(trial := Trial(kind, folder / f"{kind}_{seed}_{number}.py", hash(text)))
        trial.path.write_text(text, encoding="utf-8")
        try:
            has_copies = fast_loops or kind == "writers"
            translated = translate(trial.path, [NAME], observe=observe, fast_loops=has_copies)
            subjects = Subjects(trial.path, *translated, {}, {})
            trial.fast_copies = sum(
                bool(one.fast_copy) for one in subjects.translation.declarations
            )
            drawn = Program(trial.path).cases(NAME, subjects.functions[NAME], cases, seed)
            if not drawn:
                trial.verdict = Verdict.UNKNOWN
            else:
                batch.add(number, subjects, NAME, drawn, may_be_unknown=kind == "arrays")
                trial.cases, trial.raised = len(drawn), sum(case.raised for case in drawn)
        except ExtractError as error:
            trial.verdict, trial.details = Verdict.REFUSED, str(error)
        except Exception:
            trial.details = traceback.format_exc(limit=-3)
    for number, verdict in batch.verdicts().items():
        trials[number].verdict = verdict
    for trial in trials:
        if trial.verdict is Verdict.FAULTY and not trial.details:
            trial.details = _explained(trial, cases, seed)
    return trials


def _explained(trial, cases, seed):
    may_be_unknown = [NAME] * (trial.kind == "arrays")
    alone = compare(
        trial.path,
        cases=cases,
        seed=seed,
        may_be_unknown=may_be_unknown,
        fast_loops=bool(trial.fast_copies),
    )
    return alone.describe_faults() or "it is rejected only in the batch"


def summary(trials):
    counts = Counter(trial.verdict for trial in trials)
    verdicts = ", ".join(f"{counts[one]} {one.value}" for one in Verdict)
    cases, raised = sum(one.cases for one in trials), sum(one.raised for one in trials)
    distinct = len({trial.digest for trial in trials})
    copies = sum(trial.fast_copies for trial in trials)
    return (
        f"{len(trials)} programs, {distinct} distinct: {verdicts}; {cases} calls, {raised} raising"
    ) + f"; {copies} fast copies" * bool(copies)


def accepted_share(trials):
    """A program that Lean leaves unknown on every input was not compared."""
    compared = (Verdict.AGREES, Verdict.PARTLY_UNKNOWN)
    return sum(trial.verdict in compared for trial in trials) / len(trials)


def _print_by_kind(heading, trials):
    for kind in KINDS:
        if own := [trial for trial in trials if trial.kind == kind]:
            print(f"{heading}, {kind}: {summary(own)}", flush=True)


def _options():
    parser = argparse.ArgumentParser(
        prog="python -m tests.differential.generate", description=__doc__
    )
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--seeds", type=int, default=1, help="how many")
    parser.add_argument("--programs", type=int, default=250, help="for each seed")
    parser.add_argument("--cases", type=int, default=3, help="inputs for each program")
    parser.add_argument("--refusals", action="store_true", help="print why programs are refused")
    parser.add_argument("--kind", choices=KINDS, help="this kind alone")
    parser.add_argument(
        "--fast-loops", action="store_true", help="give loops fast copies, as in a model"
    )
    options = parser.parse_args()
    if min(options.seeds, options.programs, options.cases) < 1:
        parser.error("--seeds, --programs and --cases are at least 1")
    return options


def main():
    options = _options()
    gc.set_threshold(50_000)
    folder = Path(tempfile.mkdtemp(prefix="extract-programs-")).resolve()
    kinds = [options.kind or MIXTURE[n % len(MIXTURE)] for n in range(options.programs)]
    shown = [Verdict.FAULTY, *[Verdict.REFUSED] * options.refusals]
    trials = []
    for seed in range(options.seed, options.seed + options.seeds):
        # Lean checks the types of the last pass, and a faulty program is run again with all checks.
        found = run_seed(
            folder,
            seed,
            kinds,
            options.cases,
            observe=lambda *_: None,
            fast_loops=options.fast_loops,
        )
        for trial in found:
            if trial.verdict in shown:
                print(f"{trial.path}: {trial.verdict.value}\n{trial.details}")
            else:
                trial.path.unlink()
        _print_by_kind(f"Seed {seed}", found)
        trials += found
    if options.seeds > 1:
        _print_by_kind("All seeds", trials)
    print(f"In all, {accepted_share(trials):.1%} accepted of {summary(trials)}")
    if not any(folder.iterdir()):
        shutil.rmtree(folder)
    is_faulty = any(trial.verdict is Verdict.FAULTY for trial in trials)
    return int(is_faulty or accepted_share(trials) < LEAST_ACCEPTED)


if __name__ == "__main__":
    sys.exit(main())
