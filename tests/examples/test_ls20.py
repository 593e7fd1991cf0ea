"""The ls20 example: hidden state, a layout pieced together through fog, and a planner."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from extract import WON
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2] / "examples" / "ls20"
FOG = 6

pytestmark = pytest.mark.xdist_group("ls20")


@pytest.mark.slow
def test_the_kernel_proves_the_model(theorems):
    assert {"consistent", "guard_hits", "faithful", "pixel_faithful"} <= theorems
    assert "Game.Claims.always_gauges_in_range" in theorems


@pytest.mark.parametrize("level", range(7))
def test_the_plan_wins(play_plan, level):
    assert play_plan(level)[0] is WON


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("(w.clock + 1) % layout.period", "w.clock"),
        ("if layout.hints and", "if"),
        ("lives=w.lives - 1", "lives=w.lives"),
    ],
)
def test_a_wrong_step_is_caught_and_the_rules_do_not_depend_on_it(caught_by, right, wrong):
    assert caught_by("stepping.py", right, wrong) == {"replay": True, "rules": False}


def corruptions(case):
    view = case.nw
    yield replace(view, player=view.player._replace(row=view.player.row + 1))
    yield replace(view, glyph=view.glyph._replace(turns=(view.glyph.turns + 1) % 4))
    yield replace(view, energy=view.energy - 1)
    yield replace(view, lives=view.lives - 1)
    yield replace(view, changers=(view.player, *view.changers[1:]))
    if view.doors:
        yield replace(view, doors=view.doors[1:])
    if view.refills:
        yield replace(view, refills=view.refills[1:])


def test_out_of_the_fog_the_rules_pin_down_every_field(cases, assert_pinned):
    assert_pinned([case for case in cases if case.ctx["level_next"] < FOG], corruptions, 400)


@pytest.mark.parametrize("moves", [1, 8, 20])
def test_the_model_holds_on_a_short_run_in_the_fog(project, explored, scrap_of, moves):
    levels = [json.loads(line)["data"]["levels_completed"] for line in explored]
    reset_in_the_fog = explored[-2]
    short = scrap_of([reset_in_the_fog, *explored[levels.index(FOG) + 1 :][:moves]])
    verdict = check_project(short)
    assert verdict.ok
    assert verdict.replay.steps == moves
    assert short.readings.layouts[FOG].floor != project.readings.layouts[FOG].floor
