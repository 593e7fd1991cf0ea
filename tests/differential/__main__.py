"""Compare the public functions of Python files in CPython and in Lean."""

import argparse
import sys
from pathlib import Path

from extract._compiler import passes

from .dumps import after_each_pass
from .harness import compare
from .subjects import public_names, subjects_of
from .unknowns import MAY_BE_UNKNOWN


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("-f", "--function", action="append", help="only this one; repeatable")
    parser.add_argument("--cases", type=int, default=8, help="inputs for each function")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lean", action="store_true", help="print the translation and stop")
    parser.add_argument("--after", choices=passes.NAMES, help="print this pass's result and stop")
    options = parser.parse_args()
    failed = False
    for path in map(Path.resolve, options.files):
        if options.after:
            for name in options.function or public_names(path):
                print(after_each_pass(path, name)[options.after], end="\n\n")
            continue
        if options.lean:
            subjects = subjects_of(path, options.function or public_names(path))
            print(subjects.translation.text, *subjects.refused.values(), sep="\n")
            print(*subjects.crashed.values(), sep="\n")
            continue
        comparison = compare(
            path,
            options.function,
            cases=options.cases,
            seed=options.seed,
            may_be_unknown=MAY_BE_UNKNOWN.get(path.stem, ()),
        )
        details = filter(None, [comparison.describe_refusals(), comparison.describe_faults()])
        print(*details, f"{path.name}: {comparison}", sep="\n", flush=True)
        failed |= bool(comparison.refused or comparison.faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
