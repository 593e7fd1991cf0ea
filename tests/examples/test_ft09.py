"""The ft09 example: a count of moves that the screen only hints at, and a planner."""

from dataclasses import replace
from pathlib import Path

import pytest

from extract import LOST, WON, Screen, Unreadable
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2] / "examples" / "ft09"

pytestmark = pytest.mark.xdist_group("ft09")


@pytest.mark.slow
def test_the_kernel_proves_the_model(theorems):
    assert {"consistent", "guard_hits", "faithful", "pixel_faithful"} <= theorems
    assert "Game.Claims.board_is_sound" in theorems


def test_the_record_wins_every_level_and_loses_with_a_hidden_count(project):
    endings = {(t.before.level, t.outcome) for t in project.record.transitions}
    assert endings >= {(level, WON) for level in range(6)} | {(0, LOST), (4, LOST)}


@pytest.mark.parametrize(("level", "length"), list(enumerate([4, 7, 14, 16, 21, 13])))
def test_the_plan_wins(play_plan, level, length):
    assert play_plan(level) == (WON, length)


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
def test_a_wrong_step_is_caught_and_the_rules_do_not_depend_on_it(caught_by, right, wrong):
    assert caught_by("play.py", right, wrong) == {"replay": True, "rules": False}


def corruptions(case):
    reading, layout = case.nw, case.ctx["layout_next"]
    for number, colour in enumerate(reading.colours):
        for other in set(layout.palette) - {colour}:
            colours = (*reading.colours[:number], other, *reading.colours[number + 1 :])
            yield replace(reading, colours=colours)
    # Where moves outnumber the bar's pixels, a move may or may not take a pixel off.
    least = 1 if layout.moves_allowed <= 64 else 2
    yield replace(reading, bar=reading.bar + least)
    yield replace(reading, bar=reading.bar - least)


def test_the_rules_pin_down_every_field(cases, assert_pinned):
    assert_pinned([case for case in cases if case.ctx["state_next"] != "WIN"], corruptions, 350)


@pytest.mark.parametrize("first", range(0, 240, 40))
def test_the_model_holds_on_a_scrap_of_a_run(project, explored, scrap_of, first):
    scrap = scrap_of(explored[first : first + 4])
    assert scrap.readings.layouts
    assert check_project(scrap).ok
    assert scrap.readings.layouts.items() <= project.readings.layouts.items()
