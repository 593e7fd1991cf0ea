"""The two-phase commit: chance, unlogged deliveries, and lines that give one field."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from extract._check.checker import check_project
from extract._runner.project import open_project

ROOT = Path(__file__).parents[2] / "examples" / "commit"


def service_log(*flags):
    command = [sys.executable, ROOT / "service.py", *map(str, flags)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def verdict_on(tmp_path, text):
    (path := tmp_path / "log.jsonl").write_text(text)
    return check_project(open_project(ROOT, [path]))


@pytest.mark.slow
def test_the_kernel_proves_the_log_and_agreement(theorems):
    assert {"faithful", "Game.Claims.always_agreement"} <= theorems


def test_the_recording_is_what_the_service_logs():
    assert (ROOT / "recordings" / "seed-1.jsonl").read_text() == service_log("--seed", 1)


def test_the_model_holds_on_a_fresh_log(tmp_path):
    verdict = verdict_on(tmp_path, service_log("--seed", 99, "--transactions", 300))
    assert verdict.ok and verdict.replay.attempts == 300 and verdict.inference.unlogged_steps


def test_the_planted_bug_is_caught_at_each_commit_that_lacks_a_vote(tmp_path):
    text = service_log("--seed", 2, "--transactions", 60, "--bug")
    prepared, expected = {}, []
    for number, line in enumerate(map(json.loads, text.splitlines()), 1):
        sites = prepared.setdefault(line["run"], set())
        sites |= {name for name, is_ in line["state"].get("sites", {}).items() if is_ == "prepared"}
        expected += [number] * (line["state"].get("coordinator") == "committed" and len(sites) < 3)
    assert sorted(one.frame.line for one in verdict_on(tmp_path, text).mismatches) == expected
    assert f"line {expected[0]}," in (ROOT / "README.md").read_text()
