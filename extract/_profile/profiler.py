"""The kernel's work on a sample of the record, by function and by line."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .._check.verdicts import Verdict
from .._documents import Count, Document
from .._errors import Place, refused
from .._games.engine import NAME
from .._lean.cache import locked
from .._lean.checker import build_project
from .._lean.runtime import module_path
from .._progress import showing_progress
from .._proof.build import job_of
from .._proof.folders import aside, write_project
from .._proof.generator import Job
from .._proof.source import ModelSource
from .._proof.theorems import OPTIONS
from .._runner.project import Project
from .advice import Cost, advice_for
from .marks import Marker, Site
from .sample import MODULE, Stretch, check_names, sample_module, sample_of, theorems_of
from .stopwatch import Timing, timed

_METERS = Path(__file__).with_name("Meters.lean")
# Counting takes some five times as long again.
_SECONDS_MEASURED = 3.0
_LEAST_SHARE = 0.001
_NOT_THE_USERS = (f"{NAME}/", "extract/")


class FunctionCost(Document):
    """The work of its own lines, without that of the model's functions that it calls."""

    name: str
    # Both are null for the toolkit's own work on the record.
    path: str | None
    line: int | None
    # Of all the kernel's work, from 0 to 1.
    share: float


class LineCost(Document):
    path: str
    line: int
    source: str
    function: str
    share: float
    # How often the kernel evaluates its costliest operation, for a transition.
    runs: float
    # A cheaper form, if one is known.
    suggestion: str | None


class Profile(Document):
    """The kernel's work on the record. Claims are left out."""

    transitions: Count
    sampled: Count
    # Of CPU, as measured on the sample.
    seconds_per_transition: float
    # The same for the whole record.
    estimated_seconds: float
    # Each list begins with the costliest.
    functions: list[FunctionCost]
    lines: list[LineCost]


def profile(project: Project, verdict: Verdict, *, jobs: int | None = None) -> Profile:
    source, marker = ModelSource.of(project), Marker()
    source.observer = marker
    job = job_of(project, verdict, source)
    if not (sample := sample_of(whole := theorems_of(job))):
        cause = "there is no recorded move, so there is nothing to profile"
        raise refused(cause, Place(source.root), "add a recording", "no-transition")
    with showing_progress("Profiling"):
        timing = _measured(job, sample, marker, jobs)
    work, runs, sites = Counter[Site](), Counter[Site](), list(marker.sites)
    for reading in " ".join(timing.counts).split():
        number, weight, count = map(int, reading.split(","))
        (work if weight else runs)[sites[number]] += count * (weight or 1)
    total, moves = work.total(), sum(map(len, whole))
    shares = {site: amount / total for site, amount in work.items()}
    costs = {site: Cost(work[site] / timing.moves, runs[site] / timing.moves) for site in work}
    lines = _lines(marker, shares, costs)
    return Profile(
        len(list(project.record.transitions)),
        timing.moves,
        round(timing.rate, 5),
        round(timing.rate * moves, 1),
        _functions(marker, shares),
        sorted(lines, key=lambda one: -one.share),
    )


def _measured(job: Job, sample: list[Stretch], marker: Marker, jobs: int | None) -> Timing:
    folder, generated = aside(job.source.root, "profile"), job.generate()
    files = {**generated.files, module_path(MODULE): sample_module(job, sample)}
    homes = ", ".join(
        f"(`Game.Model.{name}, {home})"
        for one in job.source.translation.declarations
        if one.definition and (home := marker.home(one.definition))
        for name in filter(None, (one.name, one.fuelled, one.fast_copy))
    )
    checks = ", ".join(f"`{name}" for name in check_names(sample))
    text = (
        f"import Lean\nimport {MODULE}\n{OPTIONS}{_METERS.read_text('utf-8')}\n"
        f"#eval Meters.profile {len(marker.sites)} [{homes}] [{checks}]\n"
    )
    with locked(folder / ".lake" / "generate.lock"):
        write_project(folder, replace(generated, files=files))
        built = build_project(folder, [f"+{MODULE}"], jobs=jobs, label="building the model")
        timing = timed(text, folder, sample, _goes_on) if built.ok else Timing(errors=built.errors)
    if not timing.counts or timing.errors:
        said = "".join(f": {error.headline}" for error in timing.errors[:1])
        hint = "`extract prove` without --profile says where Lean fails"
        raise refused(f"Lean could not profile the model{said}", hint=hint, code="lean-rejects")
    return timing


def _goes_on(timing: Timing, length: int) -> bool:
    return timing.seconds + timing.rate * length < _SECONDS_MEASURED * (1 + (len(timing.laps) < 4))


def _functions(marker: Marker, shares: dict[Site, float]) -> list[FunctionCost]:
    sums = defaultdict[tuple[str, str, int], float](float)
    for site, share in shares.items():
        name, line = marker.function(site.path, site.line) if site.path else (site.operation, 0)
        sums[name, site.path, line] += share
    return [
        FunctionCost(name, path or None, line or None, round(share, 4))
        for (name, path, line), share in sorted(sums.items(), key=lambda pair: -pair[1])
        if share >= _LEAST_SHARE
    ]


def _lines(
    marker: Marker, shares: dict[Site, float], costs: dict[Site, Cost]
) -> Iterator[LineCost]:
    by_line = defaultdict[tuple[str, int], list[Site]](list)
    for site in sorted(shares, key=shares.__getitem__, reverse=True):
        by_line[site.path, site.line].append(site)
    for (path, line), sites in by_line.items():
        if path and (share := sum(shares[site] for site in sites)) >= _LEAST_SHARE:
            often = next(filter(None, (costs[site].runs for site in sites)), 0.0)
            own = {site.operation: costs[site] for site in sites}
            advice = None if path.startswith(_NOT_THE_USERS) else advice_for(own)
            source, function = marker.source(path, line), marker.function(path, line)[0]
            yield LineCost(path, line, source, function, round(share, 4), round(often, 2), advice)
