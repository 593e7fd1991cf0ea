"""Measures the toolkit on the root project against its targets: `make bench`.

Everything happens in a temporary copy. Times are CPU times, which other work disturbs least.
Name some measures to run only those: `python bench/run.py cold check`.
"""

import compileall
import gzip
import json
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from more_runs import write_copy

from extract._lean.process import Finished, run
from extract._lean.toolchain import toolchain
from extract._runner.project import Project, open_project

ROOT = Path(__file__).resolve().parents[1]
MOST_BYTES = 1.1e9


@dataclass(frozen=True)
class Figure:
    """`met` is None for a figure that has no target."""

    measure: str
    value: str
    target: str = ""
    met: bool | None = None


class Bench:
    """A copy of the root project, and the measurements that several figures share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lean = toolchain()

    def run(self, command: list[str | Path], folder: Path) -> Finished:
        finished = run(command, folder, self.lean.environment())
        if finished.status != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{finished.output[-3000:]}")
        return finished

    def extract(self, folder: Path, *arguments: str) -> Finished:
        return self.run([sys.executable, "-m", "extract", *arguments], folder)

    def lake_build(self, folder: Path) -> Finished:
        return self.run([self.lean.bin / "lake", "build"], folder)

    def copy(self, name: str) -> Path:
        for part in ("model", "recordings", "lean/Game", "lean/Proofs"):
            if (ROOT / part).exists():
                shutil.copytree(ROOT / part, self.folder / name / part)
        return self.folder / name

    @cached_property
    def project(self) -> Project:
        return open_project(ROOT)

    @cached_property
    def transitions(self) -> int:
        return sum(1 for _ in self.project.record.transitions)

    @cached_property
    def baseline(self) -> float:
        """CPU milliseconds for a transition, in the obvious encoding."""
        command = [sys.executable, ROOT / "bench" / "plain_baseline.py", self.lean.bin / "lean"]
        return float(self.run(command, self.folder).output.split()[-1])

    @cached_property
    def built(self) -> tuple[Path, Finished]:
        """A cold build: plain `lake build`, with not even the runtime built before."""
        folder = self.copy("cold")
        self.extract(folder, "lean")
        return folder, self.lake_build(folder)


def _memory(measure: str, build: Finished) -> Figure:
    peak = build.usage.peak_bytes
    return Figure(measure, f"{peak / 1e6:,.0f} MB", "1,100 MB", peak <= MOST_BYTES)


def _distinct(bench: Bench, folder: Path) -> int:
    return int(json.loads(bench.extract(folder, "check", "--json").output)["distinct"])


def cold(bench: Bench) -> Iterator[Figure]:
    (folder, build), baseline = bench.built, bench.baseline
    each = 1000 * build.usage.cpu_seconds / bench.transitions
    yield Figure("B, the baseline, for a transition", f"{baseline:.1f} ms")
    yield Figure(
        f"Cold build of {bench.transitions:,} transitions",
        f"{build.usage.cpu_seconds:.1f} s of CPU, {build.usage.seconds:.1f} s in all",
    )
    value = f"{each:.1f} ms = B/{baseline / each:.1f}"
    yield Figure("Cold build, for a transition", value, "B/2", each <= baseline / 2)
    yield _memory("Peak memory of one process", build)
    generated = [folder / "lean" / "Game.lean", *folder.glob("lean/Game/**/*.lean")]
    size = sum(path.stat().st_size for path in generated)
    yield Figure("Generated Lean", f"{size / 1e6:.2f} MB", "2 MB", size <= 2e6)


def unchanged(bench: Bench) -> Iterator[Figure]:
    folder, build = bench.built
    bench.extract(folder, "prove")
    again, limit = bench.extract(folder, "prove").usage.cpu_seconds, build.usage.cpu_seconds / 10
    yield Figure("prove, with nothing changed", f"{again:.2f} s", f"{limit:.2f} s", again <= limit)


def added(bench: Bench) -> Iterator[Figure]:
    folder = shutil.copytree(bench.built[0], bench.folder / "added")
    shortest = min(bench.project.record.recordings, key=lambda one: len(list(one.frames)))
    write_copy(bench.project, shortest, 0, folder / "recordings" / "added.jsonl.gz")
    bench.extract(folder, "lean")
    modules = re.findall(r"\] Built (\S+)", bench.lake_build(folder).output)
    met = set(modules) == {"Game.Recordings.Added", "Game.Record", "Game"}
    yield Figure("One recording added rebuilds", ", ".join(modules), "its own, the top", met)


def check(bench: Bench) -> Iterator[Figure]:
    folder, parsing = bench.copy("check"), 0.0
    for path in sorted(folder.glob("recordings/**/*.gz")):
        lines = gzip.decompress(path.read_bytes()).splitlines()
        began = time.process_time()
        for line in lines:
            json.loads(line)
        parsing += time.process_time() - began
    for measure, flags in (("check --no-lean, cold", ["--no-lean"]), ("check, cold", [])):
        shutil.rmtree(folder / ".extract", ignore_errors=True)
        usage = bench.extract(folder, "check", *flags).usage
        spent = usage.cpu_seconds
        value = f"{spent:.2f} s = {spent / parsing:.1f} × json.loads, {usage.seconds:.2f} s in all"
        yield Figure(measure, value, "3 ×", spent <= 3 * parsing)


def tenfold(bench: Bench) -> Iterator[Figure]:
    (small, build), folder = bench.built, bench.copy("tenfold")
    for number, recording in enumerate(bench.project.record.recordings):
        for copy in range(9):
            path = folder / "recordings" / f"copy-{number}-{copy}.jsonl.gz"
            write_copy(bench.project, recording, 10 * number + copy, path)
    more = _distinct(bench, folder) / _distinct(bench, small)
    generating = bench.extract(folder, "lean")
    large = bench.lake_build(folder)
    longer = large.usage.cpu_seconds / build.usage.cpu_seconds
    measure, limit = f"{more:.1f} times the distinct transitions", 1.1 * more
    yield Figure(measure, f"{longer:.1f} × the time", f"{limit:.1f} ×", longer <= limit)
    yield _memory("Peak memory there", max(large, generating, key=lambda f: f.usage.peak_bytes))


def closed_set(bench: Bench) -> Iterator[Figure]:
    example, folder = ROOT / "examples" / "sokoban", bench.folder / "sokoban"
    shutil.copytree(example / "model", folder / "model")
    shutil.copy(example / "large.xsb", folder / "levels.xsb")
    solving = bench.extract(folder, "solve", "--json")
    level = json.loads(solving.output.splitlines()[-1])["levels"]["0"]
    states, spent = level["states"], solving.usage.cpu_seconds
    value = f"{level['verdict']}, {states:,} states, {spent:.0f} s of CPU"
    met = level["verdict"] == "unwinnable" and states >= 10_000
    yield Figure("A large Sokoban level, certified", value, "10,000 states", met)
    yield _memory("Peak memory there", solving)


MEASURES: list[Callable[[Bench], Iterator[Figure]]] = [
    cold,
    unchanged,
    added,
    check,
    tenfold,
    closed_set,
]


def main(names: list[str]) -> int:
    known = {measure.__name__: measure for measure in MEASURES}
    if unknown := set(names) - set(known):
        print(f"no measure is called {min(unknown)}: try {', '.join(known)}", file=sys.stderr)
        return 2
    # As pip does on installing. With PYTHONDONTWRITEBYTECODE, each command would do it again.
    compileall.compile_dir(ROOT / "extract", quiet=1)
    missed = False
    with tempfile.TemporaryDirectory(prefix="extract-bench-") as folder:
        bench = Bench(Path(folder))
        for name in names or known:
            print(f"measuring: {name}", file=sys.stderr, flush=True)
            for figure in known[name](bench):
                word = {None: "", True: "met: ", False: "MISSED: "}[figure.met]
                line = f"{figure.measure:<38}{figure.value:<42} {word}{figure.target}"
                print(line.rstrip(), flush=True)
                missed |= figure.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
