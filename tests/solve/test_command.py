"""`extract solve` from end to end. Each verdict here has been through the kernel."""

import json
import shutil

import jsonschema
import pytest

from extract._engine.players import saved_planner
from extract._lean.audit import ALLOWED_AXIOMS
from extract._lean.messages import Message
from extract._solve.answers import Answer


def verdicts(result):
    levels = result.json["levels"].values()
    return [(level["verdict"], level["length"], level["shortest"]) for level in levels]


def test_sokoban_with_other_levels_and_no_recordings(cli, folder, repository):
    shutil.copytree(repository / "examples/sokoban/model", folder.root / "model")
    folder.write("levels.xsb", "######\n#    #\n#.@$ #\n######\n\n#####\n#$ .#\n#@  #\n#####\n")
    result = cli("solve", "-C", folder.root, "--json")
    assert (result.status, result.json["ok"]) == (0, True)
    assert verdicts(result) == [("winnable", 6, True), ("unwinnable", None, False)]
    theorems = result.json["theorems"]
    assert "everFails" in theorems["Game.Levels.L0_shortest"]["statement"]
    assert "everFails" in theorems["Game.Levels.L1_unwinnable"]["statement"]
    assert all(set(theorem["axioms"]) <= set(ALLOWED_AXIOMS) for theorem in theorems.values())
    assert {path.name for path in folder.root.iterdir()} == {"model", "levels.xsb", ".extract"}

    shown = cli("solve", "-C", folder.root).out
    assert "Plan for level 0: UP RIGHT*2 DOWN LEFT*2" in shown
    assert "These verdicts are about the model." in shown
    assert shown.endswith("SOLVED: 1 winnable, 1 unwinnable.\n")


def test_no_false_verdict_from_a_raising_step_or_from_too_few_actions(cli, corridor, repository):
    folder = corridor("..#!##", "..#G", "....G#", "..xx", "...", ".G!")
    result = cli("solve", "-C", folder.root, "--json", "--max-states", 50)
    assert verdicts(result) == [
        ("unknown", None, False),  # Only a jump raises.
        ("winnable", 2, True),  # Only a jump wins.
        ("winnable", 2, True),  # Walking wins too, but later.
        ("unwinnable", None, False),
        ("unknown", None, False),  # It never ends.
        ("winnable", 1, False),  # The other move raises.
    ]
    assert (result.status, result.json["ok"]) == (1, False)
    levels = result.json["levels"]
    assert levels["0"]["failure"]["run"] == ["Action.WALK", "Action.JUMP"]
    assert levels["0"]["failure"]["error"] == "ValueError: a trap"
    assert "--max-states" in levels["4"]["reason"]
    assert levels["5"]["theorems"] == ["Game.Levels.L5_winnable"]
    schema = json.loads((repository / "extract/_schemas/solve.schema.json").read_text())
    jsonschema.validate(result.json, schema)


def test_a_raising_step_is_shown_with_its_run_and_line(cli, corridor):
    result = cli("solve", "-C", corridor("..#!##").root)
    assert result.status == 1
    assert "at the end of: WALK JUMP" in result.out
    assert 'raise ValueError("a trap")' in result.out
    assert result.out.endswith("NOT SOLVED: 1 unknown; step raises in 1 level.\n")


def test_a_model_with_no_layout_has_one_level(cli, corridor):
    folder = corridor()
    folder.replace("model/__init__.py", "layout.cells", '"..#!##"')
    folder.replace("model/__init__.py", "layout: Layout", "layout")
    folder.replace("model/__init__.py", "class Layout", "class Unused")
    folder.replace("model/__init__.py", "LAYOUTS", "UNUSED")
    levels = cli("solve", "-C", folder.root, "--json").json["levels"]
    assert list(levels) == ["0"]
    assert levels["0"]["failure"]["run"] == ["Action.WALK", "Action.JUMP"]


def test_a_verdict_is_withdrawn_where_only_lean_fails(cli, corridor):
    folder = corridor("..##", "..G###")
    # Python does not enforce the range, and Lean does.
    folder.replace("model/__init__.py", '    if cell == "#":', '    Low(at)\n    if cell == "#":')
    folder.replace(
        "model/__init__.py",
        "class Action(",
        "from typing import Annotated\nfrom extract import Between\n\n"
        "@dataclass(frozen=True)\nclass Low:\n    n: Annotated[int, Between(0, 2)]\n\n"
        "class Action(",
    )
    result = cli("solve", "-C", folder.root, "--json")
    assert verdicts(result) == [("unknown", None, False), ("winnable", 1, False)]
    assert result.status == 1
    assert all("the kernel rejects" in one["reason"] for one in result.json["levels"].values())
    assert [name for name in result.json["theorems"] if ".L" in name] == ["Game.Levels.L1_winnable"]


def test_a_kernel_that_gives_up_does_not_disagree():
    gave_up = Message("error", "the kernel reached no verdict (deep recursion)\nIt was to…")
    left = Answer("unwinnable").after_rejection(gave_up)
    assert (left.verdict, left.rejected, left.reason) == ("unknown", False, gave_up.headline)


def test_one_click_stands_for_all_in_a_game_of_keys(cli, maze):
    result = cli("solve", "-C", maze.root, "--json", "--level", 1, "--max-steps", 1000)
    assert verdicts(result) == [("winnable", 9, True)]


@pytest.mark.slow
def test_the_root_model_is_won_by_its_own_planner(cli, folder, repository):
    shutil.copytree(repository / "model", folder.root / "model")
    record = repository / "recordings/win.jsonl.gz"
    result = cli("solve", "-C", folder.root, "--json", "--max-steps", 0, record)
    assert result.status == 0
    assert [verdict for verdict, _, _ in verdicts(result)] == ["winnable"] * 7
    plans = saved_planner(folder.write("plan.json", result.out))
    assert sum(len(plans(level)) for level in range(7)) <= 94


@pytest.mark.parametrize(
    ("levels", "more", "arguments", "message"),
    [
        (["..G"], "", ["--level", 3], "there is no level 3"),
        (["..G"], "", ["--max-seconds", 0], "must be more than 0"),
        (["..G"], "", ["--max-states", 0], "--max-states"),
        (["..G"], "LAYOUTS = {}", [], "level"),
        (["..G"], "def actions(layout, w): return 1 // 0", [], "actions raised: ZeroDivisionError"),
        (["..G"], "def actions(layout, w): return None", [], "must return a list of actions"),
        (["..G"], "def actions(layout, w): return ['up']", [], "only actions that step takes"),
    ],
)
def test_bad_input(cli, corridor, levels, more, arguments, message):
    result = cli("solve", "-C", corridor(*levels, more=more).root, *arguments)
    assert result.status == 2
    assert message in result.err


def test_an_action_that_the_annotation_leaves_out_is_explained(cli, maze):
    maze.replace("model/playing.py", "action: Move)", "action: Key)")
    maze.replace(
        "model/playing.py", "ahead(w.player, action)", "ahead(w.player, Key(action.value))"
    )
    result = cli("solve", "-C", maze.root)
    assert result.status == 1
    assert "step is annotated to take Key, but every action is tried" in result.out
    assert "step raises AttributeError" in result.out
