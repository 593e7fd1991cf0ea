"""What one law costs, whether or not it is proved. The target is under 30 s of processor time.

`python bench/laws.py [FOLDER…]` judges each contract with the default options and no stored
invariants. By default they are the tests' cases, and `hard_laws/`, whose true laws are not proved.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_TARGET_SECONDS = 30
_ROOT = Path(__file__).parents[1]
_SETS = ("tests/induction/cases", "bench/hard_laws")


def _judged(folder: Path) -> tuple[float, list[str]]:
    """The whole command's time is shared among its laws."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "law"), ignore=shutil.ignore_patterns(".*"))
        command = [sys.executable, "-m", "extract", "contract", str(copy), "--json"]
        before = os.times()
        done = subprocess.run(command, capture_output=True, check=False)
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
    implementations = json.loads(done.stdout)["implementations"].values()
    laws = [law for one in implementations for law in one["laws"].values()]
    statuses = [law["status"] + " (out of time)" * law["out_of_time"] for law in laws]
    return seconds / len(laws), statuses


def main() -> int:
    given = list(map(Path, sys.argv[1:]))
    longest = 0.0
    for folder in given or [one for name in _SETS for one in sorted((_ROOT / name).iterdir())]:
        seconds, statuses = _judged(folder)
        longest = max(longest, seconds)
        print(f"{folder.name:24} {seconds:5.1f} s  {', '.join(statuses)}", flush=True)
    print(f"The longest took {longest:.1f} s, against a target of {_TARGET_SECONDS} s.")
    return longest >= _TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
