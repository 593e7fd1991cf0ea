"""Measures `extract check` on long logs of the two-phase commit: `python bench/logs.py`.

Times are the least CPU time of several rounds, and include the command's start-up. Each round takes
all three, so that a busy spell of the machine cannot fall on one of them alone.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from extract._lean.process import run

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples" / "commit"
LINES, ROUNDS = 10_000, 7
MOST_TIMES_PARSING, MOST_FOR_TENFOLD = 30, 12


def log_of(lines: int, path: Path) -> list[str]:
    command = [
        sys.executable,
        EXAMPLE / "service.py",
        "--seed",
        "7",
        "--transactions",
        str(lines // 6),
    ]
    written = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    kept = written.splitlines(keepends=True)[:lines]
    path.write_text("".join(kept))
    return kept


def parsing(lines: list[str]) -> float:
    began = time.process_time()
    parsed = [json.loads(line) for line in lines]
    assert len(parsed) == LINES
    return time.process_time() - began


def checking(path: Path) -> float:
    finished = run(
        [sys.executable, "-m", "extract", "check", "--no-lean", path], EXAMPLE, os.environ
    )
    if finished.status != 0:
        sys.exit(finished.output[-3000:])
    return finished.usage.cpu_seconds


def main() -> int:
    compileall.compile_dir(ROOT / "extract", quiet=1)
    with tempfile.TemporaryDirectory(prefix="extract-bench-") as folder:
        short, long = Path(folder, "short.jsonl"), Path(folder, "long.jsonl")
        lines = log_of(LINES, short)
        log_of(10 * LINES, long)
        rounds = [(parsing(lines), checking(short), checking(long)) for _ in range(ROUNDS)]
    parse, once, tenfold = map(min, zip(*rounds, strict=True))
    further = (tenfold - once) / 9 / parse
    ratio = f"{once / parse:.1f} × json.loads"
    print(f"{LINES:,} lines: {once:.2f} s = {ratio}; target {MOST_TIMES_PARSING}")
    print(f"Ten times as many: {tenfold / once:.1f} × the time; target {MOST_FOR_TENFOLD}")
    print(f"Each further line: {further:.1f} × json.loads")
    return int(once > MOST_TIMES_PARSING * parse or tenfold > MOST_FOR_TENFOLD * once)


if __name__ == "__main__":
    sys.exit(main())
