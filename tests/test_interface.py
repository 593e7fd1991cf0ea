"""What scripts rely on, whichever command they run."""

import errno
import json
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
    def fail(*_):
        raise error

    return fail


def test_a_fault_of_the_system_has_its_place(cli, monkeypatch):
    monkeypatch.setattr(check, "open_project", failing(OSError(errno.ENOSPC, "Disk full", "a.py")))
    result = cli("check")
    assert (result.status, result.err) == (2, "error: a.py: Disk full [system]\n")


def test_a_fault_of_the_toolkit_is_no_verdict(monkeypatch, capsys):
    monkeypatch.setattr(app, "run", failing(KeyError("slip")))
    monkeypatch.setattr(sys, "argv", ["extract", "check", "--json"])
    with pytest.raises(SystemExit) as stop:
        app.main()
    (error,) = json.loads(capsys.readouterr().out)["errors"]
    assert (stop.value.code, error["code"]) == (2, "internal")
