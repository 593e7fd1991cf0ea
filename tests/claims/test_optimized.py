"""No verdict rests on an `assert` or a docstring of the toolkit."""

import json
import os
import subprocess
import sys

import pytest

CLAIMS = """
    kept: always inside
    late: always early
    idle: always inside without jumps or not jumps
"""


@pytest.fixture(scope="module")
def root(corridor, tmp_path_factory):
    return corridor(tmp_path_factory.mktemp("optimized"), CLAIMS)


@pytest.mark.xdist_group("claims-optimized")
@pytest.mark.parametrize("level", ["2", "1"])
def test_the_verdicts_are_the_same(root, level):
    for remembered in root.glob(".extract/claims/*.json"):
        remembered.unlink()
    done = subprocess.run(
        [sys.executable, "-m", "extract", "pack", "--json"],
        cwd=root,
        env=os.environ | {"PYTHONOPTIMIZE": level},
        capture_output=True,
        check=False,
    )
    printed = json.loads(done.stdout)
    statuses = {name: claim["status"] for name, claim in printed["claims"].items()}
    assert statuses == {"kept": "proved", "late": "refuted", "idle": "open"}
    assert (done.returncode, printed["certificate"]) == (1, None)
