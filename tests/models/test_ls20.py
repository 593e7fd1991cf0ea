"""The ls20 example: hidden state, a layout pieced together through fog, and a planner."""

import gzip
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from extract import WON
from extract._check.checking import check_project
from extract._model.project import open_project, project_of
from extract._model.readings import cases_of

ROOT = Path(__file__).parents[2] / "examples" / "ls20"
FOG = 6

pytestmark = pytest.mark.xdist_group("ls20")


@pytest.fixture(scope="module")
def project():
    return open_project(ROOT)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "ls20", ignore=shutil.ignore_patterns(".*", "lean"))


def test_the_kernel_proves_the_model(copy, project):
    command = [sys.executable, "-m", "extract", "prove", "-C", copy, "--json"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    proof = json.loads(run.stdout)
    assert {"consistent", "guard_hits", "faithful", "pixel_faithful"} <= set(proof["theorems"])
    assert all(proof["guard_hits"][rule.name] > 0 for rule in project.model.rules)


@pytest.mark.parametrize("level", range(7))
def test_the_plan_wins(project, level):
    model, layout = project.model.module, project.readings.layouts[level]
    w = model.start(layout)
    for move in model.plan(layout):
        w = model.step(layout, w, move)
    assert w is WON


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("(w.clock + 1) % layout.period", "w.clock"),
        ("if layout.hints and", "if"),
        ("lives=w.lives - 1", "lives=w.lives"),
    ],
)
def test_a_wrong_step_is_caught_and_the_rules_do_not_depend_on_it(copy, right, wrong):
    path = copy / "model" / "stepping.py"
    path.write_text(path.read_text().replace(right, wrong))
    verdict = check_project(open_project(copy))
    assert verdict.replay.mismatches
    assert not verdict.violations


def corruptions(view):
    yield replace(view, player=view.player._replace(row=view.player.row + 1))
    yield replace(view, glyph=view.glyph._replace(turns=(view.glyph.turns + 1) % 4))
    yield replace(view, energy=view.energy - 1)
    yield replace(view, lives=view.lives - 1)
    yield replace(view, changers=(view.player, *view.changers[1:]))
    if view.doors:
        yield replace(view, doors=view.doors[1:])
    if view.refills:
        yield replace(view, refills=view.refills[1:])


def test_out_of_the_fog_the_rules_pin_down_every_field(project):
    cases = [
        case
        for recording in project.record.recordings
        for case in cases_of(recording, project.readings)
        if case.ctx["level_next"] < FOG
    ]
    assert len(cases) > 400
    for case in cases:
        for wrong in corruptions(case.nw):
            given = (case.w, case.action, wrong, case.ctx)
            in_scope = (rule for rule in project.model.rules if rule.scope(*given) is None)
            assert not all(rule.holds(*given) for rule in in_scope), wrong


@pytest.mark.parametrize("moves", [1, 8, 20])
def test_the_model_holds_on_a_short_run_in_the_fog(project, tmp_path, moves):
    lines = gzip.decompress((ROOT / "recordings" / "explore.jsonl.gz").read_bytes()).splitlines()
    arrival = next(
        n for n, line in enumerate(lines) if json.loads(line)["data"]["levels_completed"] == FOG
    )
    path = tmp_path / "short.jsonl"
    reset_in_the_fog = lines[-2]
    path.write_bytes(b"\n".join([reset_in_the_fog, *lines[arrival + 1 :][:moves]]))
    short = project_of(project.model, [path])
    verdict = check_project(short)
    assert verdict.ok
    assert verdict.replay.steps == moves
    assert short.readings.layouts[FOG].floor != project.readings.layouts[FOG].floor
