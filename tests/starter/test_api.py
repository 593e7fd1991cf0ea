import subprocess
import sys

import pytest

import extract


def test_check_gives_what_the_command_prints(maze, cli, capfd):
    result = extract.check(maze.root)
    assert capfd.readouterr().out == ""
    assert result
    assert result.as_json() == cli("check", "-C", maze.root, "--json").json


def test_a_loop_sees_each_edit_and_keeps_each_loaded_model(maze):
    model = extract.load(str(maze.root))
    maze.replace("model/playing.py", "return LOST", "return WON ")
    assert not extract.check(maze.root)
    assert extract.check(model, recordings=maze.root.glob("recordings/*")).ok
    assert extract.prove(model).as_json()["ok"] is False


def test_bad_input_raises(maze):
    with pytest.raises(extract.ExtractError, match="no such file"):
        extract.check(maze.root, recordings="absent.jsonl")
    with pytest.raises(extract.ExtractError, match="is empty"):
        extract.check(maze.root, recordings=[])


def test_prove_gives_what_the_command_prints(maze, cli):
    found = extract.prove(maze.root, jobs=1).as_json()
    assert found["ok"]
    assert found["guard_hits"] == {"arrows_move_one_cell": 27, "walls_block": 8}
    assert found["theorems"] == cli("prove", "-C", maze.root, "--json").json["theorems"]


def test_the_stages_are_imported_only_on_demand():
    code = "import extract, sys; assert 'msgspec' not in sys.modules; from extract import *; check"
    subprocess.run([sys.executable, "-c", code], check=True)
    with pytest.raises(AttributeError):
        _ = extract.absent
