"""The tn36 model: its mechanics, its plans, its reader, and the strength of its rules."""

from dataclasses import fields, replace
from pathlib import Path

import pytest

from extract import LOST, OFF_GRID, WON, Click, Key, Screen, Unreadable
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2]
LEFT, RIGHT, DOWN, UP, JUMP_RIGHT, TURN, GROW, SHRINK, PAINT = 1, 2, 3, 33, 10, 5, 8, 9, 63
CIRCLE = Click(57, 58)

pytestmark = pytest.mark.xdist_group("tn36-model")


@pytest.fixture(scope="module")
def game(project):
    return project.model.module


@pytest.fixture(scope="module")
def layouts(project):
    return project.readings.layouts


@pytest.mark.parametrize(
    ("level", "program", "change"),
    [
        pytest.param(2, [RIGHT, RIGHT], {"x": 41}, id="a wall blocks"),
        pytest.param(2, [RIGHT, JUMP_RIGHT], {"x": 49}, id="a long move jumps a wall"),
        pytest.param(2, [LEFT] * 3, {"x": 25}, id="the edge stops nothing"),
        pytest.param(2, [SHRINK, 4, 62], {}, id="least size, and unknown codes"),
        pytest.param(3, [GROW, GROW], {"scale": 3}, id="a wall blocks growth"),
        pytest.param(6, [UP, UP, 0, UP, UP], {"y": 16}, id="a beam stops the piece"),
        pytest.param(6, [UP] * 4 + [TURN], {"y": 16, "turns": 3}, id="a dead piece turns"),
        pytest.param(6, [LEFT, UP, UP, UP, DOWN], {"x": 37, "y": 16}, id="an emitter stops it"),
    ],
)
def test_programs(game, layouts, level, program, change):
    layout = layouts[level]
    ended = game.derive.programs.run(layout.board, layout.first_piece, tuple(program))
    assert ended == replace(layout.first_piece, **change)


def test_a_beam_is_harmless_before_the_third_instruction_ends(game, layouts):
    board, near = layouts[6].board, replace(layouts[6].first_piece, y=20)
    assert game.derive.programs.run(board, near, (0, UP, UP)).y == 12
    assert game.derive.programs.run(board, near, (0, 0, UP, UP)).y == 16


@pytest.mark.parametrize(("level", "colour"), [(5, 11), (6, 15)])
def test_only_a_pad_keeps_the_piece_even_if_no_screen_shows_it(project, game, level, colour):
    first = next(f.shown for f in project.record.frames if f.level == level)
    layout = game.read_layout(level, [first])
    w = replace(game.start(layout), program=(PAINT, 0, 0, 0, 0, 0))
    assert game.step(layout, w, CIRCLE).piece.colour == colour


@pytest.mark.parametrize(("level", "clicks"), [(0, 61), (4, 61), (5, 122), (6, 122)])
def test_clicks_empty_the_bar_and_keys_are_free(game, layouts, level, clicks):
    layout = layouts[level]
    w = game.start(layout)
    for _ in range(clicks - 1):
        w = game.step(layout, game.step(layout, w, Key.UP), OFF_GRID)
    assert game.observe(layout, w).bar == 1
    assert game.step(layout, w, Click(0, 0)) is LOST


def test_plans_win_even_on_the_last_click_and_take_at_most_94_actions(game, layouts):
    plans = {level: game.plan(layout) for level, layout in layouts.items()}
    assert len(plans) == 7
    assert sum(map(len, plans.values())) <= 94
    for level, plan in plans.items():
        layout = layouts[level]
        w = replace(game.start(layout), clicks=(122 if level >= 5 else 61) - len(plan))
        for action in plan:
            w = game.step(layout, w, action)
        assert w is WON


def test_there_is_no_plan_for_a_socket_out_of_reach(game, layouts):
    board = layouts[1].board
    far = replace(board, socket=board.socket.moved(0, -9))
    assert game.plan(replace(layouts[1], board=far)) is None


def test_a_speck_on_the_board_leaves_the_reading_as_it_was(game, layouts):
    layout = layouts[6]
    w = game.start(layout)
    screen = game.render(layout, w)
    for x, y, colour in [(42, 30, 0), (41, 28, 11), (40, 9, 4), (53, 8, 5), (50, 21, 6)]:
        assert game.read(layout, screen.fill(x, y, 1, 1, colour), None) == game.observe(layout, w)


def test_a_blank_screen_is_unreadable(game, layouts):
    assert game.read(layouts[0], Screen.blank(64, 64, 5), None) == Unreadable("there is no socket")


def corruptions(view):
    """Each field of a reading, with a wrong value."""
    wrong = {
        "bar": view.bar + 2,
        "program": (view.program[0] ^ 1, *view.program[1:]),
        "piece": view.piece.turned(1),
        "tool": 0 if view.tool is None else None,
        "pads": view.pads[1:] if view.pads else (None,),
        "scenery": replace(view.scenery, socket=view.scenery.socket.moved(1, 0)),
    }
    return [replace(view, **{field.name: wrong[field.name]}) for field in fields(view)]


def violates(rule, case, nw, ctx):
    arguments = (case.w, case.action, nw, ctx)
    if ("w" in rule.needs and case.w is None) or ("nw" in rule.needs and nw is None):
        return False
    return rule.scope(*arguments) is None and not rule.holds(*arguments)


def test_the_rules_pin_down_every_field(cases, assert_pinned):
    going_on = [case for case in cases if case.ctx["state_next"] == "NOT_FINISHED"]
    assert_pinned(going_on, lambda case: corruptions(case.nw), 2000)


def test_each_rule_fails_on_some_corrupted_transition(project, cases):
    def corrupted(case):
        if case.nw is not None:
            yield from ((nw, case.ctx) for nw in corruptions(case.nw))
        yield case.nw, {**case.ctx, "level_next": case.ctx["level"], "state_next": "NOT_FINISHED"}

    assert len(project.model.rules) > 5
    for rule in project.model.rules:
        assert not any(violates(rule, case, case.nw, case.ctx) for case in cases), rule.name
        assert any(violates(rule, case, *c) for case in cases for c in corrupted(case)), rule.name


def test_every_layer_and_every_ending_is_drawn(project):
    verdict = check_project(project)
    assert (verdict.ok, verdict.pixels.not_covered) == (True, {})
    assert (verdict.pixels.layers, verdict.pixels.endings) == (1265, 13)


def test_a_piece_that_dies_is_a_wreck_for_one_screen(game, layouts):
    layout = layouts[6]
    w = replace(game.start(layout), program=(UP, UP, UP, 0, 0, 0))
    before, wreck, after = (game.animate(layout, w, CIRCLE)[n].at(41, 19) for n in (2, 3, 4))
    assert wreck in (12, 13)
    assert before == after != wreck
