"""Sets `extract prove --profile` against the kernel's real time: see docs/profile.md.

    python bench/attribution.py

Lines of different kinds are planted in the `step` of a counter. A line's real cost is what a proof
with that line alone takes, beyond one with none. The profile is of the model with all of them.
"""

import json
import tempfile
from pathlib import Path

from extract._pipeline.prove import checked_project, prove
from extract._profile.profiler import profile

STEPS = 64
PLANTED = {
    "arithmetic": "total += sum((w.n + i) * (i - w.n) % 7 for i in range(200))",
    "sorting": "total += sorted([(w.n * i * 37 + i) % 1009 for i in range(45)])[-1]",
    "indexing": "total += sum(ROW[200 + w.n * 3 + i] for i in range(3))",
    "a dict": "total += len({(w.n + i, i): i for i in range(30)})",
    "big numbers": "total += sum(((w.n * 9 + i) << 2_000_000) // 7 % 1009 for i in range(9))",
}
MODEL = """\
from dataclasses import dataclass
from enum import Enum

ROW = {row}


class Action(Enum):
    TICK = "TICK"


@dataclass(frozen=True)
class World:
    n: int


def start(layout):
    return World(0)


def step(layout, w, action):
    total = w.n + 1
{lines}
    return World(w.n + 1 if total != 0 else 0)
"""


def project(root: Path, lines: list[str]) -> Path:
    body = "\n".join(f"    {line}" for line in lines)
    log = [{"state": {"n": n}} | ({"action": "TICK"} if n else {}) for n in range(STEPS + 1)]
    for name, text in {
        "model/__init__.py": MODEL.format(row=tuple(range(400)), lines=body),
        "recordings/ticks.jsonl": "".join(json.dumps(line) + "\n" for line in log),
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def real_seconds(root: Path) -> float:
    proof = prove(*checked_project(root, None), jobs=1).proof
    assert proof is not None and proof.ok
    return proof.cpu_seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        found = profile(*checked_project(project(folder / "all", [*PLANTED.values()]), None))
        shares = {line.source: line.share for line in found.lines}
        bare = real_seconds(project(folder / "none", []))
        real = {
            kind: real_seconds(project(folder / f"only{number}", [line])) - bare
            for number, (kind, line) in enumerate(PLANTED.items())
        }
    total = sum(real.values())
    print(f"{'Planted line':<14}{'Real':>8}{'Share':>8}{'Profile':>9}")
    for kind, seconds in real.items():
        share = shares.get(PLANTED[kind], 0)
        print(f"{kind:<14}{seconds:>6.1f} s{seconds / total:>8.0%}{share:>9.0%}")
    print(f"In all {total:.1f} s; the profile's estimate is {found.estimated_seconds:.1f} s.")


if __name__ == "__main__":
    main()
