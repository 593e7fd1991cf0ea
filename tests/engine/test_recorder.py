"""What `extract record` writes, and the files of actions that it plays."""

import json
import logging

import pytest

from extract import RESET, Click, ExtractError, Key
from extract._recordings.action_lists import read_actions

HOME = "environment_files/maze/v1"


def test_the_file_is_what_the_official_recorder_writes(maze, cli, tmp_path):
    from arc_agi import EnvironmentInfo, LocalEnvironmentWrapper
    from arcengine import GameAction

    maze.replace(f"{HOME}/maze.py", "    def step(self)", ANIMATED + "    def move(self)")
    description = EnvironmentInfo(game_id="maze-v1", class_name="Maze")
    description.local_dir = str(maze.root / HOME)
    options = {"save_recording": True, "recordings_dir": str(tmp_path / "official")}
    official = LocalEnvironmentWrapper(description, logging.Logger("test"), "run", **options)
    official.step(GameAction.ACTION6, {"x": 3, "y": 4})
    for number in (2, 2, 2, 4, 4, 1):
        official.step(GameAction.from_id(number))
    official.reset()
    actions = "click:3,4 down down down right right up reset".split()  # noqa: SIM905
    output = maze.root / "run.jsonl.gz"
    assert cli("record", "-C", maze.root, "--no-model", "-o", output, *actions).status == 0
    (written,) = (tmp_path / "official").rglob("*.jsonl")
    theirs = [json.loads(line) for line in written.read_text().splitlines()]
    assert {len(line["data"]["frame"]) for line in theirs} == {0, 2}
    for ours, line in zip(maze.read_lines(output.name), theirs, strict=True):
        assert ours.keys() == line.keys()
        assert ours["data"] | {"guid": ""} == line["data"] | {"guid": ""}


ANIMATED = """    def step(self):
        self.waits = not getattr(self, "waits", False)
        if not self.waits:
            self.move()

"""


def test_a_bad_colour_is_refused(maze, cli):
    maze.append(f"{HOME}/maze.py", "Maze.step = lambda g: (bad(g), g.complete_action())")
    maze.append(f"{HOME}/maze.py", "def bad(g): g.camera.background = 17")
    result = cli("record", "-C", maze.root, "--no-model", "up")
    assert (result.status, "bad frame: a colour is between" in result.err) == (2, True)


def test_game_chooses_even_with_no_model(maze, cli):
    other = maze.write("environment_files/else/v1/metadata.json", '{"game_id": "else-v1"}')
    maze.append("model/__init__.py", "import a_model_that_does_not_load")
    assert cli("record", "-C", maze.root, "--no-model", "up", "--json").json["game"] == "maze-v1"
    other.unlink()
    maze.append("model/__init__.py", "GAME = 'absent-v1'")
    assert cli("record", "-C", maze.root, "--no-model", "up", "--json").json["game"] == "maze-v1"


def sent(number, **data):
    return json.dumps({"data": {"action_input": {"id": number, "data": data}}})


@pytest.mark.parametrize(
    "text",
    [
        '["up", "ACTION4", "click:3,4", "reset"]',
        "[0, 1, 4, [6, 3, 4], 0]",
        '[\n 1,\n "4",\n {"id": 6, "data": {"x": 3, "y": 4}},\n [0]\n]',
        '{"actions": ["RESET", 1, 4, {"action": "ACTION6", "x": 3, "y": 4}, "RESET"]}',
        "up\r\n\r\n4\r\n[6, 3, 4]\r\nreset",
        "\n".join([sent(0), sent(1), '{"tokens": 3}', sent(4), sent(6, x=3, y=4), sent(0)]),
    ],
)
def test_each_form_of_list_gives_the_same_actions(text, tmp_path):
    (path := tmp_path / "moves").write_text(text)
    assert read_actions(path).actions == (Key.UP, Key.RIGHT, Click(3, 4), RESET)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("up\njump\n", "moves:2: 'jump' is no action"),
        ("[1, 9]", "action id 9 is unknown"),
        ("[1, 6]", "the click's x is missing"),
        ("[1, [4, 3, 4]]", "is unknown"),
        ('{"tokens": 3}', "holds no action"),
        (sent(1, game_id="a") + "\n" + sent(1, game_id="b"), "several games"),
    ],
)
def test_a_bad_list_is_refused(text, cause, tmp_path):
    (path := tmp_path / "moves").write_text(text)
    with pytest.raises(ExtractError, match=cause):
        read_actions(path)


@pytest.mark.parametrize("option", [[], ["--plan"]])
def test_a_list_is_played_on_the_game_that_it_names(option, maze, cli):
    maze.write("environment_files/else/v1/metadata.json", '{"game_id": "else-v1"}')
    moves = maze.write("moves.jsonl", "\n".join(sent(n, game_id="maze-v1") for n in (2, 2, 1)))
    options = ("-C", maze.root / "new", "--environments", maze.root / "environment_files")
    found = cli("record", *options, "--json", *option, moves).json
    assert (found["game"], found["transitions"]) == ("maze-v1", 3)


def test_a_recording_is_played_again(maze, cli):
    found = cli("record", "-C", maze.root, maze.root / "recordings/first-run.jsonl.gz", "--json")
    assert (found.json["ok"], found.json["transitions"]) == (True, 39)
