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


@pytest.mark.slow
def test_the_verdicts_are_the_same(corridor, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "extract", "pack", "--json"],
        cwd=corridor(tmp_path, CLAIMS),
        # Level 2 strips all that level 1 does, and docstrings too.
        env=os.environ | {"PYTHONOPTIMIZE": "2"},
        capture_output=True,
        check=False,
    )
    printed = json.loads(done.stdout)
    statuses = {name: claim["status"] for name, claim in printed["claims"].items()}
    assert statuses == {"kept": "proved", "late": "refuted", "idle": "open"}
    assert (done.returncode, printed["certificate"]) == (1, None)
