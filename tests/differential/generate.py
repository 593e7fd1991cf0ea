"""Compare random programs in CPython and in Lean."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from .harness import compare
from .programs import aliasing, grammar, objects, writing

PROGRAMS_PER_FILE = 25
LEAST_ACCEPTED = 0.9
KINDS = {
    "typed": (grammar.PRELUDE, writing.program),
    "aliases": (aliasing.PRELUDE, aliasing.program),
    "objects": (objects.PRELUDE, objects.program),
}


def write_programs(path, numbers, seed, kind="typed"):
    """Program `n` of a seed is the same whatever else is written."""
    prelude, write = KINDS[kind]
    texts = [write(f"program_{number}", f"{seed} {number}") for number in numbers]
    path.write_text("\n\n".join([prelude, *texts]) + "\n", encoding="utf-8")
    return path


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.differential.generate", description=__doc__
    )
    parser.add_argument("--programs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=6, help="inputs for each program")
    parser.add_argument("--refusals", action="store_true", help="print why programs are refused")
    parser.add_argument("--kind", choices=KINDS, default="typed")
    options = parser.parse_args()
    if options.programs < 1:
        parser.error("--programs is at least 1")
    folder = Path(tempfile.mkdtemp(prefix="extract-programs-")).resolve()
    refused = faulty = 0
    for first in range(0, options.programs, PROGRAMS_PER_FILE):
        numbers = range(first, min(first + PROGRAMS_PER_FILE, options.programs))
        path = folder / f"programs_{first}.py"
        write_programs(path, numbers, options.seed, options.kind)
        comparison = compare(path, cases=options.cases, seed=options.seed)
        refusals = comparison.describe_refusals() if options.refusals else ""
        details = filter(None, [refusals, comparison.describe_faults()])
        print(*details, f"{path}: {comparison}", sep="\n", flush=True)
        refused += len(comparison.refused)
        faulty += len(comparison.faults)
    accepted = 1 - refused / options.programs
    print(f"{options.programs} programs, {accepted:.1%} accepted, {faulty} faulty")
    failed = faulty or accepted < LEAST_ACCEPTED
    if not failed and not options.refusals:
        shutil.rmtree(folder)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
