"""What we say in the engine's place agrees with the installed one."""

import random
from copy import deepcopy

import arcengine
import pytest

from extract import OFF_GRID, Click, Key, Outcome
from extract._games import playing
from extract._games.engine import installed_engine
from extract._games.stand_ins import enums
from extract._runner.loader import load_model
from extract._runner.values import by_fields
from extract._solve.answers import Answer
from extract._solve.real_wins import played_in_order
from extract._vocabulary.actions import RESET


def test_the_pinned_engine_is_a_tested_one(tmp_path):
    assert installed_engine(tmp_path).is_tested


def test_actions():
    def described(kind):
        return [
            (a.name, a.value, a.is_simple(), a.is_complex(), kind.from_id(a.value).name)
            for a in kind
        ]

    assert described(enums.GameAction) == described(arcengine.GameAction)
    ours, real = vars(enums.ActionInput()), vars(arcengine.ActionInput())
    assert ours | {"id": ours["id"].name} == real | {"id": real["id"].name}


def test_step_is_the_engines_loop(unplayed):
    model = load_model(unplayed.root)
    run, chance = model.game.new_run(), random.Random(1)
    moves = [*Key, OFF_GRID, *(Click(x, 20) for x in (20, 40, 50))]
    now, outcomes = run.play(RESET), set()
    for _ in range(400):
        move = chance.choice(moves)
        ours, before, now = model.step(None, deepcopy(now.world), move), now, run.play(move)
        ended = (
            Outcome.WON
            if now.level > before.level
            else Outcome.LOST
            if now.state == "GAME_OVER"
            else None
        )
        assert ours is ended if ended else by_fields(ours) == by_fields(now.world)
        outcomes.add(ended)
        now = now if now.state == "NOT_FINISHED" else run.play(RESET)
    assert outcomes == {None, *Outcome}


def test_a_plan_with_an_action_that_is_not_offered_is_told(unplayed):
    plan = Answer("winnable", plan=(Key.UP, Key.RIGHT, Click(40, 20)))
    (played,) = played_in_order(load_model(unplayed.root).game, {0: plan}).values()
    assert played.wins_on_engine
    assert played.warnings == ("this plan has up, which the game does not offer",)


GAME = "model/lamps.py"


def test_a_step_that_completes_and_loses_is_no_win(unplayed):
    unplayed.replace(GAME, "self.next_level()", "self.next_level() or self.lose()")
    world = playing.step(None, load_model(unplayed.root).layouts[0], Key.RIGHT)
    with pytest.raises(ValueError, match="completes the level and is lost"):
        playing.step(None, world, Click(40, 20))


def test_a_game_that_begins_again_has_lost_the_level(unplayed):
    unplayed.replace(GAME, "self.lose()", "self.full_reset()")
    unplayed.replace(GAME, '"author": object(), ', "")
    assert playing.step(None, load_model(unplayed.root).layouts[1], Key.LEFT) is Outcome.LOST


@pytest.mark.parametrize(
    ("value", "doubt"),
    [
        ("seeded.random()", None),
        ("random.random()", "set up differently each time"),
        ("self.walker.pixels[0]", "an array and a view of it"),
    ],
)
def test_a_first_state_that_may_not_stand_for_every_run(unplayed, value, doubt):
    unplayed.append(GAME, "import random\nseeded = random.Random(1)")
    unplayed.replace(GAME, "self.lit = {}", f"self.lit, self.extra = {{}}, {value}")
    unplayed.replace(GAME, "self.complete_action()", "self.complete_action() or self.extra")
    doubts = load_model(unplayed.root).game.doubts
    assert [doubt in one.cause for one in doubts] == [True] * bool(doubt)


@pytest.mark.parametrize(("falls", "verdict"), [("0", "unwinnable"), ("1", "unknown")])
def test_no_verdict_rests_on_a_jump_that_the_plans_contradict(unplayed, falls, verdict):
    unplayed.replace(GAME, "self.display.flash = 2", f"self.display.falls += {falls}")
    model = load_model(unplayed.root)
    answers = {
        0: Answer("winnable", plan=(Key.RIGHT, Click(40, 20))),
        1: Answer("unwinnable", states=1),
    }
    assert played_in_order(model.game, answers, {1: model.layouts[1]})[1].verdict == verdict
    (alone,) = played_in_order(model.game, {1: answers[1]}, {1: model.layouts[1]}).values()
    assert "begun with set_level" in alone.warnings[0]


def test_a_game_is_not_compared_with_itself(cli, unplayed, game_folder):
    result = cli("compare", "-C", unplayed.root, "--source", game_folder)
    assert result.status == 2 and "nothing to compare" in result.err


def test_a_game_that_may_read_a_random_name_is_in_doubt(unplayed):
    unplayed.replace(GAME, "if lamp and", "if lamp and lamp.name and")
    (doubt,) = load_model(unplayed.root).game.doubts
    assert "random name" in doubt.cause
