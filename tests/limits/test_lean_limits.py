"""Lean is held to its limits, and nothing that the toolkit starts outlives it."""

import os
import resource
import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest

import extract
from extract._certificates import recheck
from extract._lean import checker
from extract._lean.messages import Message, Run
from extract._lean.process import LimitReached, Usage, run
from extract._lean.runtime import module_path
from extract._lean.toolchain import LEAN_VERSION
from extract._limits import Limits, limited
from extract._proof import theorems


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    ("program", "option"),
    [
        ("while True: pass", "lean_timeout"),
        ("import time; time.sleep(1000)", "lean_timeout"),
        ("data = b'x' * 200_000_000\nwhile True: pass", "max_memory"),
    ],
)
def test_a_child_of_the_program_is_stopped_at_a_limit(tmp_path, program, option):
    command = ["/bin/sh", "-c", '"$0" -c "$1" lean/A.lean; exit', sys.executable, program]
    chosen = Limits(**{option: 0.1})
    with limited(chosen), pytest.raises(LimitReached) as caught:
        run(command, tmp_path, os.environ)
    assert (caught.value.excess.option, caught.value.source) == (option, tmp_path / "lean/A.lean")


def test_a_process_is_stopped_before_the_system_denies_it_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (10**6, 10**6))
    with pytest.raises(LimitReached, match="that `ulimit` allows"):
        run([sys.executable, "-c", "while True: pass"], tmp_path, os.environ)


def test_a_runaway_in_the_kernel_is_named_with_its_line(counter):
    costly = "nw.n > w.n and (w.n != 1 or sum(range(3_000_000 + w.n)) > 0)"
    counter.replace("model/rules/grows.py", "nw.n > w.n", costly)
    with pytest.raises(extract.ExtractError) as caught:
        extract.prove(counter.root, max_memory=0.8)
    (problem,) = caught.value.problems
    assert problem.cause == "in Lean, the rule grows took more than 0.8 GB of memory on this line"
    assert (problem.place.path.name, problem.place.line) == ("a.jsonl", 3)


def test_a_check_on_which_the_kernel_gives_up_is_not_called_false(counter, monkeypatch):
    monkeypatch.setattr(theorems, "OPTIONS", theorems.OPTIONS.replace("200000", "300"))
    deep = "nw.n > w.n and (w.n != 1 or sum(x * x for x in range(5000 + w.n)) > 0)"
    counter.replace("model/rules/grows.py", "nw.n > w.n", deep)
    with pytest.raises(extract.ExtractError) as caught:
        extract.prove(counter.root)
    (problem,) = caught.value.problems
    assert problem.cause == (
        "in Lean, the rule grows reached no verdict (deep recursion detected) on this line"
    )
    assert (problem.place.path.name, problem.place.line) == ("a.jsonl", 3)


@pytest.mark.parametrize("ending", ["limit", "death"])
@pytest.mark.parametrize(
    ("command", "module", "said"),
    [
        ("prove", "Game.Claims.wins", "claims.txt:1: in Lean, the claim wins "),
        ("solve", "Game.Search.L1", "error: in Lean, level 1 "),
    ],
)
def test_a_stop_names_its_claim_or_level(cli, maze, monkeypatch, ending, command, module, said):
    def lake_build(lean, folder, *_, **__):
        if ending == "death":
            return Run(False, (), f"- {module}\n", Usage(0, 0, 0))
        with limited(Limits(lean_timeout=0.1)):
            return run(
                ["/bin/sh", "-c", "while :; do :; done", module_path(module)], folder, os.environ
            )

    monkeypatch.setattr(checker, "lake_build", lake_build)
    maze.write("model/claims.txt", "wins: level 0 is winnable")
    result = cli(command, "-C", maze.root)
    assert result.status == 2
    assert said + ("did not end" if ending == "limit" else "stopped before") in result.err


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_lake_and_lean_end_with_the_command(launch, tmp_path, number):
    tools, started = tmp_path / "bin", tmp_path / "started"
    tools.mkdir()
    (tools / "lean").write_text(f"#!/bin/sh\necho 'Lean (version {LEAN_VERSION}, Release)'\n")
    (tools / "lake").write_text(f"#!/bin/sh\ntrap '' HUP TERM\nsleep 100 &\n: > {started}\nwait\n")
    for tool in tools.iterdir():
        tool.chmod(0o755)
    settings = {"EXTRACT_LEAN_BIN": str(tools), "EXTRACT_CACHE": str(tmp_path / "cache")}
    process = launch("prove", env=os.environ | settings, preexec_fn=_hear_signals)
    eventually(started.exists)
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) >= 3
    process.send_signal(number)
    assert process.wait() not in (0, 1)
    eventually(lambda: all(map(is_gone, family)))


def _hear_signals():
    """Tests that run in the background inherit the ignoring of these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize("command", [["check"], ["contract", "script.py", "--timeout", 100]])
def test_python_that_is_stuck_in_c_ends_with_the_command(counter, launch, command):
    stuck = "open('started', 'w').close()\nsum(range(10**15))"
    counter.append("model/__init__.py", stuck)
    counter.write("script.py", f"def solve(x):\n    return x\n{stuck}\ncheck('a', solve(1), 1)")
    process = launch(*command)
    eventually((counter.root / "started").exists)
    family = psutil.Process(process.pid).children(recursive=True)
    assert family
    process.kill()
    eventually(lambda: all(map(is_gone, family)))


def test_a_stop_in_verify_is_no_refusal(cli, repository, monkeypatch):
    def lake_build(lean, folder, *_, **__):
        return run(["/bin/sh", "-c", "while :; do :; done", "lean/Game.lean"], folder, os.environ)

    monkeypatch.setattr(recheck, "lake_build", lake_build)
    archive = repository / "tests/certificates/samples/0.1.0-lease.zip"
    result = cli("verify", archive, "--lean-timeout", 0.1, "--allow-own-lean")
    assert result.status == 2
    assert "error: lean/Game.lean: Lean did not end within 0.1 s" in result.err


def test_a_kernel_that_gives_up_in_verify_is_no_refusal(cli, repository, monkeypatch):
    error = Message("error", "(kernel) excessive memory consumption detected", "lean/Game.lean", 1)
    monkeypatch.setattr(
        recheck, "lake_build", lambda *_, **__: Run(False, (error,), "", Usage(0, 0, 0))
    )
    archive = repository / "tests/certificates/samples/0.1.0-lease.zip"
    result = cli("verify", archive, "--allow-own-lean")
    assert result.status == 2
    assert "reached no verdict (excessive memory consumption detected)" in result.err
