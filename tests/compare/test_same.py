"""`same` is said only where the kernel has proved it; and `solve` on a game's own source."""

import jsonschema
import pytest

from extract._compare import agreement
from extract._compare.hunt import Hunt
from extract._proof.source import ModelSource
from extract._runner.loader import load_model
from extract._runner.project import open_project
from extract._solve.answers import Answer, answer
from extract._solve.budget import Budget
from extract._solve.clicks import by_regions
from extract._solve.levels import levels_of
from extract._solve.real_wins import played_in_order
from extract._vocabulary.actions import Click

MODEL = "model/__init__.py"
GAME = "environment_files/lamp/v1/lamp.py"
ONE_WRONG_PIXEL = "    if (action.x, action.y) == (37, 21):\n        return WON\n    column ="


@pytest.fixture
def no_hunt(monkeypatch):
    monkeypatch.setattr(Hunt, "run", lambda *_: None)


def source_project(cli, lamps):
    root = lamps.root / "from-source"
    assert cli("init", root, "--source", lamps.root / GAME).status == 0
    return root


def test_only_the_true_level_is_the_same(lamps, compare, schema, no_hunt, monkeypatch):
    """Python is made blind to screens, so only the kernel can see the fault in level 0."""
    lamps.replace(GAME, "[level(3), level(2)]", "[level(1), level(2)]")
    lamps.replace(MODEL, "[Layout(3), Layout(2)]", "[Layout(1), Layout(2)]")
    lamps.replace(MODEL, "Screen.blank(64, 64, 5)", "Screen.blank(64, 64, 3 + layout.count)")
    monkeypatch.setattr(agreement, "pixel_fault", lambda *_: None)
    result = compare(lamps, "--json", prove=True)
    jsonschema.validate(result.json, schema("compare"))
    false, true = result.json["levels"].values()
    assert (result.status, false["verdict"], true["verdict"]) == (1, "unknown", "same")
    assert "Lean rejects the proof" in false["reason"]
    assert true["theorems"] == ["Game.Levels.L1_same"]
    assert "Search.Agree" in result.json["theorems"]["Game.Levels.L1_same"]["statement"]
    assert "Game.Levels.L0_same" not in result.json["theorems"]


def test_trying_every_pair_finds_what_the_hunt_missed(lamps, compare, no_hunt):
    lamps.replace(MODEL, "    column =", ONE_WRONG_PIXEL)
    level = compare(lamps, "--json", "--level", 0, prove=True).json["levels"]["0"]
    assert (level["verdict"], level["run"]) == ("differs", ["click:37,21"])


@pytest.mark.parametrize(
    ("path", "old", "new", "options", "reason"),
    [
        (MODEL, "def render", "def unused", [], "the model has no render"),
        (MODEL, "x // 16", "x // eval('16')", [], "the model is not translated"),
        (GAME, "cell[1] == 1", "cell[1] == eval('1')", [], "the game is not translated"),
        (GAME, "cell[1] == 1", "cell[1] == next(iter({1, 8 + cell[0]}))", [], "order of a set"),
        (MODEL, "", "", ["--max-steps", 20], "over 20 steps"),
    ],
)
def test_what_stands_in_the_way_is_named(lamps, compare, no_hunt, path, old, new, options, reason):
    lamps.replace(path, old, new)
    level = compare(lamps, "--json", "--level", 0, *options, prove=True).json["levels"]["0"]
    assert level["verdict"] == "unknown"
    assert reason in level["reason"]


@pytest.mark.slow
def test_the_starter_model_is_its_game(maze, compare):
    result = compare(maze, "--level", 1, prove=True)
    assert result.status == 0
    assert "the kernel checked every run (25 pairs of states)" in result.out


@pytest.mark.slow
def test_a_games_source_is_solved(lamps, cli):
    lamps.replace(GAME, "[level(3), level(2)]", "[level(3), level(0), level(4)]")
    lamps.replace(
        GAME, "        if x >= len", "        assert x < 3 or len(lamps) < 4\n        if x >= len"
    )
    result = cli("solve", "-C", source_project(cli, lamps), "--json")
    won, dead, raising = result.json["levels"].values()
    assert (won["shortest"], won["wins_on_engine"], dead["verdict"]) == (True, True, "unwinnable")
    assert (raising["failure"]["error"], len(raising["failure"]["run"])) == ("AssertionError", 1)


def test_a_plan_that_an_earlier_level_spoils_is_told(lamps, cli):
    lamps.replace(
        GAME,
        "            self.next_level()",
        "            self.tired = True\n            self.next_level()",
    )
    lamps.replace(GAME, "if x >= len(lamps):", "if x >= len(lamps) or hasattr(self, 'tired'):")
    game = load_model(source_project(cli, lamps)).game
    plans = {n: Answer("winnable", plan=(Click(16, 16),)) for n in (0, 1)}
    first, second = played_in_order(game, plans).values()
    assert (first.ok, first.wins_on_engine, second.ok) == (True, True, False)
    assert second.warnings == (
        "on the real engine, after the plans before it, this plan does not win",
    )
    assert played_in_order(game, {1: plans[1]})[1].wins_on_engine


def test_where_the_order_of_a_set_may_matter_there_are_only_plans(lamps, cli):
    lamps.replace(GAME, "[level(3), level(2)]", "[level(3), level(0)]")
    lamps.replace(
        GAME, "        if x >= len", "        self.last = list({x, 9})[0]\n        if x >= len"
    )
    project = open_project(source_project(cli, lamps), need_record=False)
    levels = levels_of(project, ModelSource.of(project), Budget()).values()
    won, dead = (answer(by_regions(level)) for level in levels)
    assert (won.verdict, won.shortest, dead.verdict) == ("winnable", False, "unknown")
    assert "the order of a set may matter at" in dead.reason
