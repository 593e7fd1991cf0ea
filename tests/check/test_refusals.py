"""`extract check` warns of all that the compiler would refuse."""

import subprocess
import sys

import extract

RULE = "model/rules/walls_block.py"
TEST = "nw.player == w.player"


def warnings(cli, maze, *flags):
    result = cli("check", "-C", maze.root, "--json", *flags)
    assert (result.status, result.json["ok"]) == (0, True), result.out
    return result.json["warnings"]


def test_they_are_those_of_prove_and_change_no_verdict(cli, maze):
    assert warnings(cli, maze) == []
    line = maze.replace(RULE, TEST, f"{TEST} and id(w) != 0")
    maze.append("model/__init__.py", "def odd(layout, w):\n    return hash(w) != 0")
    maze.write("model/claims.txt", "always odd")
    *found, summary = warnings(cli, maze)
    assert "in the 2 places above" in summary
    assert f"walls_block.py:{line}:" in found[1]
    assert cli("lean", "-C", maze.root).err == "error: " + "\n\n".join(found) + "\n"
    assert extract.check(maze.root).as_json()["warnings"] == [*found, summary]
    assert warnings(cli, maze, "--no-lean") == []


def test_a_bad_claim_hides_no_other(cli, maze):
    maze.replace(RULE, TEST, f"{TEST} and id(w) != 0")
    maze.write("model/claims.txt", "always missing")
    assert "in the 2 places above" in warnings(cli, maze)[-1]


def test_they_are_kept_until_a_file_changes(cli, maze, monkeypatch):
    maze.write("shared/deep/sizes.py", "def one():\n    return 1")
    maze.append(RULE, "from shared.deep.sizes import one")
    maze.replace(RULE, TEST, f"{TEST} and one() > 0")
    assert warnings(cli, maze) == []
    maze.replace("shared/deep/sizes.py", "1", "id(1)")
    refused = warnings(cli, maze)
    assert "sizes.py:2" in refused[0]
    monkeypatch.setattr("extract._pipeline.check._translated", None)
    assert warnings(cli, maze) == refused
    maze.write(".extract/refusals.json", "{")
    assert "would refuse is not known" in warnings(cli, maze)[0]


def test_a_folder_that_cannot_be_written_is_no_obstacle(cli, maze):
    maze.write(".extract", "a file")
    assert warnings(cli, maze) == []


def test_pythons_own_warning_is_given_once(maze):
    maze.append(RULE, r'PATTERN = "\d"')
    command = [sys.executable, "-Walways", "-m", "extract", "lean", "-C", maze.root]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stderr.count("invalid escape sequence") == 1
