"""Measures the toolkit on tn36 against its targets: `make bench`.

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
# The targets are for tn36's model in the first release, which has no animations.
RELEASE = "e1cbf22"


@dataclass(frozen=True)
class Figure:
    """`met` is None for a figure that has no target."""

    measure: str
    value: str
    target: str = ""
    met: bool | None = None


class Bench:
    """Copies of tn36, and the measurements that several figures share."""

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

    def copy(self, name: str, commit: str = RELEASE) -> Path:
        archive = self.folder / f"{name}.zip"
        self.run(["git", "archive", "--output", archive, commit, "model", "recordings"], ROOT)
        shutil.unpack_archive(archive, self.folder / name)
        return self.folder / name

    def cold_build(self, folder: Path) -> Finished:
        """Plain `lake build`, with not even the runtime built before."""
        self.extract(folder, "lean")
        shutil.rmtree(folder / ".lake", ignore_errors=True)
        return self.lake_build(folder)

    @cached_property
    def project(self) -> Project:
        return open_project(self.copy("model"))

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
        return (folder := self.copy("cold")), self.cold_build(folder)


def _memory(measure: str, build: Finished, most: int = 633) -> Figure:
    peak = build.usage.peak_bytes / 1e6
    return Figure(measure, f"{peak:,.0f} MB", f"{most:,} MB", peak <= most)


def _share(bench: Bench, measure: str, seconds: float, count: int, wanted: int = 0) -> Figure:
    each = 1000 * seconds / count
    value, met = f"{each:.1f} ms = B/{bench.baseline / each:.1f}", each * wanted <= bench.baseline
    return Figure(measure, value, f"B/{wanted}", met) if wanted else Figure(measure, value)


def _distinct(bench: Bench, folder: Path) -> int:
    return int(json.loads(bench.extract(folder, "check", "--json").output)["distinct"])


def cold(bench: Bench) -> Iterator[Figure]:
    (folder, build), baseline = bench.built, bench.baseline
    yield Figure("B, the baseline, for a transition", f"{baseline:.1f} ms")
    yield Figure(
        f"Cold build of {bench.transitions:,} transitions",
        f"{build.usage.cpu_seconds:.1f} s of CPU, {build.usage.seconds:.1f} s in all",
    )
    spent = build.usage.cpu_seconds
    yield _share(bench, "Cold build, for a transition", spent, bench.transitions, 4)
    yield _memory("Peak memory of one process", build)
    generated = [folder / "lean" / "Game.lean", *folder.glob("lean/Game/**/*.lean")]
    size = sum(path.stat().st_size for path in generated)
    yield Figure("Generated Lean", f"{size / 1e6:.2f} MB", "2 MB", size <= 2e6)


def animated(bench: Bench) -> Iterator[Figure]:
    build = bench.cold_build(bench.copy("animated", "HEAD"))
    yield _share(bench, "The same with its animations", build.usage.cpu_seconds, bench.transitions)
    yield _memory("Peak memory there", build)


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
    many, few = _distinct(bench, folder), _distinct(bench, small)
    large, more = bench.cold_build(folder), many / few
    further = large.usage.cpu_seconds - build.usage.cpu_seconds
    yield _share(bench, "Each further transition", further, many - few, 8)
    longer = large.usage.cpu_seconds / build.usage.cpu_seconds
    measure, limit = f"{more:.1f} times the distinct transitions", 1.1 * more
    yield Figure(measure, f"{longer:.1f} × the time", f"{limit:.1f} ×", longer <= limit)
    generating = bench.extract(folder, "lean")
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
    yield _memory("Peak memory there", solving, 1100)


MEASURES: list[Callable[[Bench], Iterator[Figure]]] = [
    cold,
    animated,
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
