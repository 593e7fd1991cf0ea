"""What scripts rely on, whichever command they run."""

import errno
import json
import re
import subprocess
import sys

import pytest

from extract._cli import app, check


@pytest.mark.parametrize("name", app.COMMANDS)
def test_every_command_takes_a_folder(name, cli):
    assert cli(name, "-C", ".", "--help").status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["check", "--bogus"], "--bogus"), (["prove", "-j", "0"], "--jobs"), (["verify"], "FILE")],
)
def test_a_usage_error_is_an_object_too(arguments, cause, cli):
    result = cli(*arguments, "--json")
    (error,) = result.json["errors"]
    assert (result.status, result.json["ok"], error["code"]) == (2, False, "usage")
    assert cause in error["cause"]


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_fault_of_the_system_has_its_place(cli, monkeypatch):
    monkeypatch.setattr(check, "check", failing(OSError(errno.ENOSPC, "Disk full", "a.py")))
    result = cli("check")
    assert (result.status, result.err) == (2, "error: a.py: Disk full [system]\n")


def test_an_interrupted_command_is_no_verdict(cli, monkeypatch):
    monkeypatch.setattr(check, "check", failing(KeyboardInterrupt()))
    assert cli("check").status == 130


def test_a_fault_of_the_toolkit_is_no_verdict(monkeypatch, capsys):
    monkeypatch.setattr(app, "_reserve_standard_output", lambda: None)
    monkeypatch.setattr(app, "run", failing(KeyError("slip")))
    monkeypatch.setattr(sys, "argv", ["extract", "check", "--json"])
    with pytest.raises(SystemExit) as stop:
        app.main()
    (error,) = json.loads(capsys.readouterr().out)["errors"]
    assert (stop.value.code, error["code"]) == (2, "internal")


def test_a_models_subprocess_cannot_write_into_the_json(maze):
    maze.append("model/__init__.py", "import os\nos.system('echo noise')")
    command = [sys.executable, "-m", "extract", "check", "--json", "-C", maze.root]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(finished.stdout)["ok"]
    assert "noise" in finished.stderr


def test_no_exception_of_a_rule_escapes(maze, cli):
    maze.replace(
        "model/rules/walls_block.py", "return nw.player == w.player", "raise GeneratorExit"
    )
    result = cli("check", "-C", maze.root)
    assert result.status == 1
    assert "GeneratorExit" in result.out


def test_lean_that_the_toolkit_did_not_write_is_kept(maze, cli):
    mine = maze.write("lean/Extract/Mine.lean", "def mine := 1")
    assert cli("lean", "-C", maze.root).status == 0
    assert mine.read_text() == "def mine := 1"


def test_a_rule_may_ask_for_a_key_of_ctx(maze, cli):
    asked = 'return "k" in ctx and "K" not in ctx'
    maze.replace("model/rules/walls_block.py", "return nw.player == w.player", asked)
    assert cli("lean", "-C", maze.root).status == 0
    assert re.search(
        r"walls_block.holds.*\n  true\n", (maze.root / "lean/Game/Model.lean").read_text()
    )
