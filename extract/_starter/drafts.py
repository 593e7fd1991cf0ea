"""A drafted project. The draft is checked as any model is, and claims only what passes."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .._check.replay import replay
from .._check.rules import judge_rule
from .._draft.library.mechanics import Box
from .._draft.misses import Replay
from .._draft.package import Claim, candidate_rules, model_files, unexplained_files
from .._draft.search import Draft, best_draft
from .._draft.seeing.areas import boxes_over
from .._recordings.episodes import Record
from .._runner.inference.completion import completed
from .._runner.loader import load_model
from .._runner.project import Project
from .._runner.reader import read_record
from .._runner.readings import cases_of
from .._screens.pictures import Screen

# Each rule costs the kernel time on every transition.
_MOST_RULES = 10
_MOST_UNDRAWN_SHARE = 0.1
_MOST_UNDRAWN_REGIONS = 6


class Drafted(NamedTuple):
    files: dict[str, str]
    # For the terminal: how far the draft goes.
    summary: str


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


def _project(draft: Draft, claim: Claim, record: Record, game: str | None) -> Project:
    with TemporaryDirectory() as folder:
        for name, text in model_files(draft, claim, game).items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        model = load_model(Path(folder))
        return Project(model, *completed(model, record, read_record(model, record)))


def _undrawn(found: Replay) -> tuple[Box, ...] | None:
    """The few small regions that hold all of its faults, if there are such."""
    boxes = tuple(boxes_over(found.wrong, gap=2))
    share = sum(box.width * box.height for box in boxes) / found.wrong.size
    are_pixels = all(isinstance(miss.guess, Screen) for miss in found.misses)
    is_small = share <= _MOST_UNDRAWN_SHARE and len(boxes) <= _MOST_UNDRAWN_REGIONS
    return boxes if found.moves and are_pixels and is_small else None


def _claim(draft: Draft, project: Project, game: str | None) -> Claim:
    """The most that the whole record bears out."""
    steps = replay(project)[0]
    gives_readings = steps.steps and not steps.mismatches
    undrawn = _undrawn(Replay(draft, project.record, may_look=False))
    if undrawn is None:
        left_out = ("render",) if gives_readings else ("step", "render")
        return Claim(_rules_that_hold(draft, project), left_out)
    if gives_readings:
        return Claim(_rules_that_hold(draft, project), undrawn=undrawn)
    # With no reader, the rules speak of the worlds of the replay, which have more than a view.
    blind = _project(draft, Claim(candidate_rules(draft), ("read",), undrawn), project.record, game)
    return Claim(_rules_that_hold(draft, blind), ("read",), undrawn)


def _summary(claim: Claim, found: Replay) -> str:
    moves, wrong = f"{found.moves:,} replayed move{'s' * (found.moves != 1)}", len(found.misses)
    lines = [f"The draft gets {wrong:,} of {moves} wrong." if wrong else f"The draft fits {moves}."]
    if claim.left_out:
        lines.append(f"Left out of the theorems: {', '.join(claim.left_out)}.")
    if "step" in claim.left_out:
        lines.append("--best-guess keeps them in.")
    if claim.undrawn:
        lines.append("UNDRAWN keeps some pixels out of the theorems.")
    return " ".join(lines) + "\nUNEXPLAINED.md says what is missing."


def drafted(record: Record, game: str | None, is_best_guess: bool) -> Drafted:
    draft = best_draft(record)
    project = _project(draft, Claim(candidate_rules(draft)), record, game)
    claim = (
        Claim(_rules_that_hold(draft, project)) if is_best_guess else _claim(draft, project, game)
    )
    found = Replay(draft, record, may_look="read" not in claim.left_out)
    files = model_files(draft, claim, game) | unexplained_files(draft, claim, record, found)
    return Drafted(files, _summary(claim, found))
