"""A drafted project. The draft is checked as any model is, and claims only what passes."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .._check.replay import replay
from .._check.rules import judge_rule
from .._draft.misses import Replay
from .._draft.package import Claim, candidate_rules, model_files, unexplained
from .._draft.search import Draft, best_draft, without_doubtful_gauges
from .._draft.seeing.areas import boxes_over
from .._recordings.episodes import Record
from .._runner.loader import load_model
from .._runner.project import Project
from .._runner.reader import read_record
from .._runner.readings import cases_of

# Each rule costs the kernel time on every transition.
_MOST_RULES = 10
_MOST_UNDRAWN_SHARE = 0.1
_MOST_UNDRAWN_REGIONS = 6


class Drafted(NamedTuple):
    files: dict[str, str]
    # For the terminal: how far the draft goes.
    summary: str


@dataclass(frozen=True)
class _Trial:
    draft: Draft
    rules: list[str]
    # Whether `step` gives every reading and outcome.
    has_step: bool
    replay: Replay


def _rules_that_hold(draft: Draft, project: Project) -> list[str]:
    cases = [c for one in project.record.recordings for c in cases_of(one, project.readings)]
    loaded = {rule.name: rule for rule in project.model.rules}
    kept: list[str] = []
    subjects: set[str] = set()
    for name, rule in candidate_rules(draft).items():
        is_needless = rule.is_weak and (rule.subject in subjects if rule.subject else bool(kept))
        if len(kept) < _MOST_RULES and not is_needless:
            verdict = judge_rule(loaded[name], cases)
            if verdict.hits and not verdict.violations:
                kept.append(name)
                subjects.add(rule.subject)
    return kept


def _trial(draft: Draft, record: Record, game: str | None) -> _Trial:
    with TemporaryDirectory() as folder:
        for name, text in model_files(draft, Claim(candidate_rules(draft)), game).items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        model = load_model(Path(folder))
        project = Project(model, record, read_record(model, record))
        steps = replay(project)[0]
        rules = _rules_that_hold(draft, project)
    has_step = bool(steps.steps) and not steps.mismatches
    return _Trial(draft, rules, has_step, Replay(draft, record))


def _claim(trial: _Trial) -> Claim:
    """The most that the whole record bears out."""
    undrawn = tuple(boxes_over(trial.replay.wrong, gap=2))
    share = sum(box.width * box.height for box in undrawn) / trial.replay.wrong.size
    if trial.has_step and share <= _MOST_UNDRAWN_SHARE and len(undrawn) <= _MOST_UNDRAWN_REGIONS:
        return Claim(trial.rules, undrawn=undrawn)
    return Claim(trial.rules, trial.has_step, has_render=False)


def _summary(claim: Claim, found: Replay) -> str:
    wrong = len(found.misses)
    if not wrong:
        return f"The draft explains all {found.moves:,} replayed moves."
    said = f"The draft gets {wrong:,} of {found.moves:,} moves wrong: see UNEXPLAINED.md."
    if not claim.has_render:
        left_out = "render is" if claim.has_step else "step and render are"
        return f"{said}\nSo {left_out} left out of the theorems. --best-guess keeps everything in."
    return said + "\nUNDRAWN keeps those pixels out of the theorems." * bool(claim.undrawn)


def drafted(record: Record, game: str | None, is_best_guess: bool) -> Drafted:
    trial = _trial(best_draft(record), record, game)
    claim = Claim(trial.rules) if is_best_guess else _claim(trial)
    if not claim.has_step and (smaller := without_doubtful_gauges(trial.draft)):
        second = _trial(smaller, record, game)
        if (lesser := _claim(second)).has_render:
            trial, claim = second, lesser
    files = model_files(trial.draft, claim, game)
    files["UNEXPLAINED.md"] = unexplained(trial.draft, claim, record, trial.replay)
    return Drafted(files, _summary(claim, trial.replay))
