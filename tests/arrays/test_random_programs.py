"""Random programs with views, against NumPy. `ARRAYS=400 SEED=1 pytest -s ...` is a long run."""

import os

from tests.differential.harness import compare
from tests.differential.programs import arrays

COUNT, SEED = int(os.environ.get("ARRAYS", "8")), os.environ.get("SEED", "0")
PER_FILE = 40


def test_each_is_refused_or_agrees(tmp_path):
    refused = cases = unknown = 0
    for first in range(0, COUNT, PER_FILE):
        names = [f"program_{number}" for number in range(first, min(first + PER_FILE, COUNT))]
        texts = [arrays.program(name, f"{SEED} {name}") for name in names]
        path = tmp_path / f"programs_{first}.py"
        path.write_text("\n\n".join([arrays.PRELUDE, *texts]) + "\n", encoding="utf-8")
        found = compare(path, cases=4, seed=first, may_be_unknown=names)
        print(path, found)
        # One that is unknown on all its inputs has no case to blame, and is counted below.
        wrong = [name for name, faults in found.faults.items() if "knownAgree" not in faults[0]]
        assert not wrong, found.describe_faults()
        refused += len(found.refused)
        cases, unknown = cases + found.cases, unknown + found.unknown
    assert refused <= COUNT / 4
    assert unknown <= cases / 4
