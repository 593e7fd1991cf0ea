"""The lease example: a service's JSON log, with no screen and no reader."""

import subprocess
import sys
from pathlib import Path

import pytest

from extract._check.checker import check_project
from extract._runner.project import open_project

ROOT = Path(__file__).parents[2] / "examples" / "lease"


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)


def service_log(*flags):
    run = python(ROOT / "service.py", *flags)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_the_kernel_proves_the_model(theorems):
    assert {"consistent", "guard_hits", "faithful"} <= theorems
    assert "Game.Claims.always_mutual_exclusion" in theorems
    assert "using" not in (ROOT / "model" / "claims.txt").read_text()


@pytest.mark.parametrize("seed", [1, 4])
def test_the_recordings_are_what_the_service_logs(seed):
    recording = ROOT / "recordings" / f"seed-{seed}.jsonl"
    assert recording.read_text() == service_log("--seed", seed, "--steps", 80)


@pytest.mark.parametrize("ttl", [1, 5])
def test_the_model_holds_on_a_fresh_log(tmp_path, ttl):
    path = tmp_path / "fresh.jsonl"
    path.write_text(service_log("--seed", 99, "--steps", 1000, "--ttl", ttl))
    verdict = check_project(open_project(ROOT, [path]))
    assert verdict.ok
    assert verdict.replay.steps == 1000


@pytest.mark.parametrize("command", ["check", "prove"])
def test_the_planted_bug_is_caught_at_the_line_where_it_first_acts(copy, tmp_path, command):
    flags = ("--seed", 4, "--steps", 40)
    sound, careless = service_log(*flags), service_log(*flags, "--careless-renew")
    pairs = zip(sound.splitlines(), careless.splitlines(), strict=True)
    line = next(number for number, (a, b) in enumerate(pairs, 1) if a != b)
    assert f"line {line}." in (ROOT / "README.md").read_text()
    path = tmp_path / "careless.jsonl"
    path.write_text(careless)

    run = python("-m", "extract", command, "-C", copy, path)
    assert run.returncode == 1, run.stdout + run.stderr
    assert f"careless.jsonl:{line} " in run.stdout

    verdict = check_project(open_project(copy, [path])).as_json()
    broken = {name: r["failures"] for name, r in verdict["rules"].items() if r["violations"]}
    assert set(broken) == {"one_holder_at_a_time", "only_holder_renews"}
    for failures in [*broken.values(), verdict["replay"]["failures"]]:
        assert failures[0]["line"] == line
