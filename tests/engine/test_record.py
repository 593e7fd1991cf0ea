"""`extract record` on the real engine, playing the maze of `extract init`."""

import json
import shutil
import sys

import jsonschema
import pytest

pytestmark = pytest.mark.xdist_group("engine")

GAME = "environment_files/maze/v1/maze.py"
PLANS = [
    ["right", "right", "down", "down", "right", "right", "right", "up"],
    ["right", "right", "up", "up", "right", "up", "up", "right", "right"],
]


def actions_in(maze, name):
    return [line["data"]["action_input"] for line in maze.read_lines(name)]


def test_actions_are_saved_where_check_finds_them(record, maze, cli, schema):
    done = record("down", "click:3,4", "off-grid", "down", "down", "right", "right", "up", "--json")
    found = json.loads(done.stdout)
    jsonschema.validate(found, schema("record"))
    assert (done.returncode, found["transitions"], found["state"]) == (0, 7, "GAME_OVER")
    assert actions_in(maze, found["recording"])[2]["data"] == {"x": 3, "y": 4}
    assert cli("check", "-C", maze.root, "--json").json["transitions"] == 39 + 7


def test_saved_plans_win_each_level_with_no_earlier_recording(record, maze):
    (maze.root / "recordings/first-run.jsonl.gz").unlink()
    levels = {str(n): {"verdict": "winnable", "plan": plan} for n, plan in enumerate(PLANS)}
    plan = maze.write("plan.json", json.dumps({"levels": levels}))
    done = record("down", "--plan", plan)
    assert done.returncode == 0, done.stderr
    assert "19 transitions of maze-v1; the game is won" in done.stdout


def test_a_plan_that_does_not_win_fails(record, maze):
    maze.append("model/__init__.py", "from extract import Key\ndef plan(layout): return [Key.UP]")
    done = record("--model-plan")
    assert done.returncode == 1
    assert "the plan for level 0 does not win it" in done.stdout


def test_a_seed_fixes_the_exploration_after_the_models_plan(record, maze):
    moves = ", ".join(f"Key.{name.upper()}" for name in PLANS[0])
    maze.append("model/__init__.py", f"from extract import Key\ndef plan(layout): return [{moves}]")
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        options = ("--model-plan", "--to-level", 1, "--explore", 40, "--seed", seed)
        assert record(*options, "-o", f"{name}.jsonl").returncode == 0
    a, b, c = (actions_in(maze, f"{name}.jsonl") for name in "abc")
    assert len(a) == 1 + 8 + 40
    assert a == b != c
    assert maze.read_lines("a.jsonl")[8]["data"]["levels_completed"] == 1


def test_the_first_surprise_ends_the_recording_and_fails_check(record, maze, cli):
    maze.replace(
        GAME,
        "GameAction.ACTION4: (1, 0),",
        "GameAction.ACTION4: (1, 0), GameAction.ACTION7: (0, 1),",
    )
    done = record("down", "undo", "down", "down", "-o", "recordings/new.jsonl", "--json")
    surprises = json.loads(done.stdout)["surprises"]
    assert done.returncode == 1
    assert [s.get("rule") or s["kind"] for s in surprises] == [
        "arrows_move_one_cell",
        "reading",
        "pixels",
    ]
    assert len(maze.read_lines("recordings/new.jsonl")) == 3
    result = cli("check", "-C", maze.root)
    assert result.status == 1
    assert "new.jsonl:3" in result.out


def test_what_hindsight_explains_is_no_surprise(record, maze):
    (maze.root / "recordings/first-run.jsonl.gz").unlink()
    maze.replace(
        "model/reading.py",
        "walls=cells_in(first, WALL),",
        "walls=cells_in(first, WALL) + ((Cell(2, 1),) if len(screens) == 1 else ()),",
    )
    maze.append("model/__init__.py", "del render")
    done = record("right", "right")
    assert done.returncode == 0, done.stdout


def test_a_layout_may_hold_an_array(record, maze):
    model = """
        from dataclasses import dataclass
        import numpy as np
        from extract import to_numpy

        World = dict

        @dataclass
        class Layout:
            first: np.ndarray

        def read_layout(level, screens):
            return Layout(to_numpy(screens[0]))

        def read(layout, screen, previous):
            return {"moved": bool((to_numpy(screen) != layout.first).any())}
    """
    shutil.rmtree(maze.root / "model")
    maze.write("model/__init__.py", model)
    done = record("right")
    assert done.returncode == 0, done.stderr


def test_a_game_that_crashes_keeps_the_run_so_far(record, maze):
    maze.replace(GAME, "self.lose()", "1 // 0")
    done = record("down", "down", "down", "right", "right", "--no-model", "-o", "run.jsonl")
    assert done.returncode == 2
    assert "the engine failed" in done.stderr
    assert "Traceback" not in done.stderr
    assert len(maze.read_lines("run.jsonl")) == 5


def test_it_opens_no_connection_whatever_the_environment_says(record, maze):
    maze.append(
        "model/__init__.py",
        """
        import os, sys
        NETWORK = ("socket.connect", "socket.getaddrinfo")
        sys.addaudithook(lambda event, _: event in NETWORK and os._exit(9))
        """,
    )
    assert record("down", OPERATION_MODE="competition").returncode == 0


def test_a_recording_is_never_overwritten(record, maze):
    done = record("down", "-o", "recordings/first-run.jsonl.gz")
    assert (done.returncode, len(maze.read_lines())) == (2, 40)


def test_an_absent_game_lists_those_that_are_there(record):
    done = record("down", "--game", "other")
    assert done.returncode == 2
    assert "choose with --game: maze-v1" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "nothing to play"),
        ("jump", "'jump' is no action"),
        ("--model-plan", "needs a model that defines plan"),
        ("--explore 1 --to-level 1", "--to-level needs"),
        ("--plan README.md", "extract solve --json"),
        ("--plan absent.json", "cannot read the plan"),
        ("up", "its extra `arc`"),
    ],
)
def test_bad_usage_is_explained(arguments, cause, maze, cli, monkeypatch):
    monkeypatch.chdir(maze.root)
    monkeypatch.setitem(sys.modules, "arc_agi", None)
    result = cli("record", *arguments.split())
    assert result.status == 2
    assert cause in result.err


def test_the_run_so_far_survives_a_model_that_is_stopped(record, maze):
    first = "    target = ahead(w.player, action)\n"
    maze.replace("model/playing.py", first, f"    while action == Key.UP: pass\n{first}")
    done = record("right", "up", "-o", "run.jsonl.gz", "--timeout", 2)
    assert done.returncode == 2
    assert "step did not end within 2 s on run.jsonl.gz:3" in done.stderr
    assert len(actions_in(maze, "run.jsonl.gz")) == 3


def test_a_game_that_does_not_end_is_stopped(record, maze):
    maze.append(GAME, "while True: pass")
    done = record("up", "--no-model", "--timeout", 0.5)
    assert done.returncode == 2
    assert "the game did not end within 0.5 s" in done.stderr
