"""The ft09 example: a count of moves that the screen only hints at, and a planner."""

import gzip
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from extract import LOST, WON, Screen, Unreadable
from extract._check.checking import check_project
from extract._model.project import open_project, project_of
from extract._model.readings import cases_of

ROOT = Path(__file__).parents[2] / "examples" / "ft09"

pytestmark = pytest.mark.xdist_group("ft09")


@pytest.fixture(scope="module")
def project():
    return open_project(ROOT)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "ft09", ignore=shutil.ignore_patterns(".*", "lean"))


def test_the_kernel_proves_the_model(copy, project):
    command = [sys.executable, "-m", "extract", "prove", "-C", copy, "--json"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    proof = json.loads(run.stdout)
    assert {"consistent", "guard_hits", "faithful", "pixel_faithful"} <= set(proof["theorems"])
    assert all(proof["guard_hits"][rule.name] > 0 for rule in project.model.rules)


def test_the_record_wins_every_level_and_loses_with_a_hidden_count(project):
    endings = {(t.before.level, t.outcome) for t in project.record.transitions}
    assert endings >= {(level, WON) for level in range(6)} | {(0, LOST), (4, LOST)}


@pytest.mark.parametrize(("level", "length"), list(enumerate([4, 7, 14, 16, 21, 13])))
def test_the_plan_wins(project, level, length):
    model, layout = project.model.module, project.readings.layouts[level]
    moves, w = model.plan(layout), model.start(layout)
    for move in moves:
        w = model.step(layout, w, move)
    assert (w, len(moves)) == (WON, length)


def test_there_is_no_plan_when_clues_contradict(project):
    layout = project.readings.layouts[0]
    [clue] = layout.clues
    opposite = replace(clue, matching=clue.differing, differing=clue.matching)
    assert project.model.module.plan(replace(layout, clues=(clue, opposite))) is None


def test_a_screen_with_no_tiles_or_no_bar_is_unreadable(project):
    model, layout = project.model.module, project.readings.layouts[0]
    first = model.render(layout, model.start(layout))
    for screen in (Screen.blank(64, 64, 0), first.fill(9, 63, 1, 1, 0)):
        assert isinstance(model.read(layout, screen, None), Unreadable)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("w.moves_left <= 1", "w.moves_left <= 2"), ("return w\n", "return LOST\n")],
)
def test_a_wrong_step_is_caught_and_the_rules_do_not_depend_on_it(copy, right, wrong):
    path = copy / "model" / "play.py"
    path.write_text(path.read_text().replace(right, wrong))
    verdict = check_project(open_project(copy))
    assert verdict.replay.mismatches
    assert not verdict.violations


def corruptions(reading, layout):
    for number, colour in enumerate(reading.colours):
        for other in set(layout.palette) - {colour}:
            colours = (*reading.colours[:number], other, *reading.colours[number + 1 :])
            yield replace(reading, colours=colours)
    # Where moves outnumber the bar's pixels, a move may or may not take a pixel off.
    least = 1 if layout.moves_allowed <= 64 else 2
    yield replace(reading, bar=reading.bar + least)
    yield replace(reading, bar=reading.bar - least)


def test_the_rules_pin_down_every_field(project):
    cases = [
        case
        for recording in project.record.recordings
        for case in cases_of(recording, project.readings)
        if case.ctx["state_next"] != "WIN"
    ]
    assert len(cases) > 350
    for case in cases:
        for wrong in corruptions(case.nw, case.ctx["layout_next"]):
            given = (case.w, case.action, wrong, case.ctx)
            in_scope = (rule for rule in project.model.rules if rule.scope(*given) is None)
            assert not all(rule.holds(*given) for rule in in_scope), wrong


@pytest.mark.parametrize("first", range(0, 240, 40))
def test_the_model_holds_on_a_scrap_of_a_run(project, tmp_path, first):
    lines = gzip.decompress((ROOT / "recordings" / "explore.jsonl.gz").read_bytes()).splitlines()
    path = tmp_path / "scrap.jsonl"
    path.write_bytes(b"\n".join(lines[first : first + 4]))
    scrap = project_of(project.model, [path])
    assert check_project(scrap).ok
    assert scrap.readings.layouts.items() <= project.readings.layouts.items()
