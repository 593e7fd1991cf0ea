"""The search finds a planted fault, and saves a short recording on which `check` fails."""

import shutil

import jsonschema
import pytest

GAME = "environment_files/maze/v1/maze.py"
PLAYING = "model/playing.py"


def verdicts(result):
    return [level["verdict"] for level in result.json["levels"].values()]


def test_a_true_model_shows_no_difference(maze, compare, schema):
    result = compare(maze, "--json")
    jsonschema.validate(result.json, schema("compare"))
    assert (result.status, verdicts(result)) == (1, ["unknown"] * 2)
    covered = result.json["levels"]["1"]["covered"]
    assert covered["won"] and covered["states"] > 10 and covered["game_branches"]["taken"] > 8
    assert "Level 1: no difference in" in result.err
    assert len(list((maze.root / "recordings").iterdir())) == 1


def test_a_difference_in_a_later_level_is_a_recording_from_the_start(maze, compare, cli, schema):
    shutil.rmtree(maze.root / "recordings")
    maze.replace(PLAYING, "if target in layout.traps:", "if target in layout.traps[-1:]:")
    maze.append("model/__init__.py", "ALLOW_UNREADABLE = True")
    result = compare(maze, "--json")
    jsonschema.validate(result.json, schema("compare"))
    level = result.json["levels"]["1"]
    assert verdicts(result) == ["unknown", "differs"]
    assert level["run"] == ["up"] * 4 + ["right"] * 2
    checked = cli("check", "-C", maze.root, level["recording"])
    assert checked.status == 1
    assert "the level is lost" in checked.out
    again = compare(maze, "--level", 1)
    assert "Level 1 differs after: up*4 right*2" in again.out
    assert len(list((maze.root / "recordings").iterdir())) == 1


@pytest.mark.parametrize(
    ("old", "new", "run"),
    [
        ("16 <= action.y < 32", "16 <= action.y < 31", ",31"),
        ("action.x // 16", "(action.x + (action.x == 47)) // 16", "click:47,"),
        ("if not isinstance(action, Click) or", "if", ""),
    ],
)
def test_one_wrong_click_is_found(lamps, compare, old, new, run):
    lamps.replace("model/__init__.py", old, new)
    (action,) = compare(lamps, "--json", "--level", 0).json["levels"]["0"]["run"]
    assert run in action


def test_a_counter_that_the_model_lacks_is_run_down(maze, compare):
    counted = "        if self._action_count >= 30:\n            self.lose()\n"
    maze.replace(
        GAME, "        self.complete_action()\n", f"{counted}        self.complete_action()\n"
    )
    assert len(compare(maze, "--json", "--level", 0).json["levels"]["0"]["run"]) == 30


def test_what_survives_a_reset_is_found(maze, compare):
    kept = "\n    def level_reset(self):\n        self._state = type(self._state).NOT_FINISHED\n"
    maze.replace(GAME, "\n    def step(self):", f"{kept}\n    def step(self):")
    result = compare(maze, "--json", "--level", 0)
    assert result.json["levels"]["0"]["run"][1:] == ["reset"]


def test_without_render_the_readings_are_compared(lamps, compare):
    lamps.replace("model/__init__.py", "def render", "def unused")
    assert verdicts(compare(lamps, "--json")) == ["unknown"] * 2
    lamps.replace("model/__init__.py", "abs(n - column) <= 1", "0 <= n - column <= 1")
    result = compare(lamps, "--json")
    assert (result.json["compared"], verdicts(result)) == ("readings", ["differs"] * 2)


def test_a_level_that_cannot_be_won_to_is_jumped_to(maze, compare):
    maze.replace(GAME, "#P..#..# #.#.#.G# #.#....# #..T##.#", "#P..#..# #.#.#.G# #.#.#### #..T##.#")
    shutil.rmtree(maze.root / "recordings")
    maze.replace(PLAYING, "if target in layout.traps:", "if target in layout.traps[-1:]:")
    level = compare(maze, "--json").json["levels"]["1"]
    assert (level["verdict"], level["recording"]) == ("differs", None)
    assert "no win of level 0" in level["reason"]


def test_a_game_that_raises_is_told(maze, compare):
    maze.replace(GAME, "self.lose()", "raise KeyError('trap')")
    result = compare(maze, "--level", 0)
    assert "the game raises KeyError: 'trap' after:" in result.out


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ("GAME = 'other-v1'", [], "the model is not for maze-v1"),
        ("del step, start, render", [], "no start and step"),
        ("", ["--level", 2], "there is no level 2"),
    ],
)
def test_bad_input_is_refused(maze, compare, change, options, cause):
    maze.append("model/__init__.py", change)
    result = compare(maze, *options)
    assert result.status == 2
    assert cause in result.err
