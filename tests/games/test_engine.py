"""What we say in the engine's place agrees with the installed one."""

import random
from copy import deepcopy

import arcengine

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
    run, chance = load_model(unplayed.root).game.new_run(), random.Random(1)
    moves = [*Key, OFF_GRID, *(Click(x, 20) for x in (20, 40, 50))]
    now, outcomes = run.play(RESET), set()
    for _ in range(400):
        move = chance.choice(moves)
        ours, before, now = playing.step(None, deepcopy(now.world), move), now, run.play(move)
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
