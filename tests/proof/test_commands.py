"""`extract lean` and `extract prove`, on a true model and on bad input."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from extract import ExtractError
from extract._check.checker import check_project
from extract._errors import Place
from extract._lean.checker import check_text
from extract._lean.files import write_files
from extract._proof.build import job_of
from extract._proof.evidence import load_evidence
from extract._proof.generator import generate
from extract._proof.proofs import stored_proof
from extract._proof.source import ModelSource
from extract._runner.project import open_project
from tests.proof.toy import (
    command,
    edit,
    extract,
    lake_build,
    lean_files,
    lines,
    proved,
    record,
    write_toy,
)

pytestmark = pytest.mark.xdist_group("toy")


def job_in(root):
    project = open_project(root)
    return job_of(project, check_project(project))


def test_a_true_model_is_proved(first_proof):
    _, result = first_proof
    assert list(result["theorems"]) == [
        "consistent",
        "guard_hits",
        "faithful",
        "pixel_faithful",
        "Game.Levels.L0_winnable",
        "Game.Levels.L1_winnable",
        "Game.unsolvable_of_invariant",
    ]
    assert {axiom for t in result["theorems"].values() for axiom in t["axioms"]} <= {"propext"}
    assert result["guard_hits"] == {"follows": 5, "restarts": 2}
    assert (result["ok"], result["python_only"]) == (True, [])


def test_the_theorems_can_be_used_as_they_are_stated(toy):
    text = """\
import Game
open Game Game.Levels
example : ∃ as : List Act, everWon (step (Replay.levelLayout 1)) L1_start as = true := L1_winnable
example : everWon (step (Replay.levelLayout 1)) L1_start [] = false := rfl
example : transitions.length = 11 ∧ attempts.length = 4 := by decide +kernel
def broken (_ : World) (_ : Act) : Extract.Res (Extract.Next World) := .unknown
example (a : Act) : everFails broken L1_start [a] = true := rfl
"""
    assert check_text(text, project=toy).errors == []


def test_nothing_is_rewritten_or_rebuilt_when_nothing_changed(toy):
    before = lean_files(toy)
    result = extract(toy, "prove")
    assert "GUARD_HITS follows=5,restarts=2" in result.stdout
    assert "already checked" in result.stdout
    assert lean_files(toy) == before
    assert stored_proof(toy, job_in(toy).generate()).modules_built > 0


def test_the_output_depends_on_neither_the_folder_nor_the_hash_seed(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    other = write_toy(tmp_path / "elsewhere")
    assert extract(other, "lean", "--check").returncode == 1
    assert lean_files(other) == {}
    extract(other, "lean")
    assert extract(other, "lean", "--check").returncode == 0
    texts = [{name: text for name, (text, _) in lean_files(root).items()} for root in (toy, other)]
    assert texts[0] == texts[1]


def test_an_added_recording_rebuilds_only_itself_and_the_top(toy):
    name = 'recordings/a "b" -/ #eval.jsonl'
    write_files(toy, {"lean/Proofs/Mine.lean": "-- mine"})
    record(toy, lines(("reset", 4, 3)), name)
    assert stored_proof(toy, job_in(toy).generate()) is None
    extract(toy, "lean")
    build = lake_build(toy)
    assert re.findall(r"Built (\S+)", build.output) == [
        "Game.Recordings.ABEval",
        "Game.Record",
        "Game",
    ]
    assert "GUARD_HITS follows=7,restarts=2" in build.printed
    (toy / name).unlink()
    assert "ABEval.lean" in extract(toy, "lean", "--check").stdout
    extract(toy, "lean")
    assert not (toy / "lean/Game/Recordings/ABEval.lean").exists()
    assert (toy / "lean/Proofs/Mine.lean").read_text() == "-- mine"


def test_a_recording_from_outside_is_proved_aside(toy, tmp_path):
    before = lean_files(toy)
    record(tmp_path, lines(("reset", 4, 5)), "theirs.jsonl")
    result = proved(toy, tmp_path / "theirs.jsonl")
    assert result["guard_hits"] == {"follows": 1, "restarts": 0}
    assert "Game.Levels.L1_winnable" not in result["theorems"]
    assert lean_files(toy) == before


BAD_INPUTS = {
    "recordings": lambda root: (root / "recordings/run.jsonl").unlink(),
    "run.jsonl:2": lambda root: edit(root / "recordings/run.jsonl", '"x": 1', '"x": }'),
    "__init__.py:7": lambda root: edit(root / "model/__init__.py", '"toy"', "missing"),
    "restarts.py:13": lambda root: edit(root / "model/rules/restarts.py", "== 4", '== eval("4")'),
    "lakefile.toml": lambda root: (root / "lakefile.toml").write_text('name = "mine"'),
}


@pytest.mark.parametrize("place", BAD_INPUTS)
def test_bad_input_is_refused_and_leaves_the_lean_alone(toy, place):
    BAD_INPUTS[place](toy)
    before = lean_files(toy)
    for name in ("lean", "prove"):
        result = extract(toy, name)
        assert result.returncode == 2
        assert place in result.stderr
    assert lean_files(toy) == before


def test_stored_evidence_regenerates_the_proof_without_running_the_model(toy):
    job = job_in(toy)
    with (toy / "model/__init__.py").open("a") as file:
        file.write("raise SystemExit('this ran')\n")
    source = ModelSource(toy)
    evidence = load_evidence(job.evidence.as_json(), source, job.record, Place(toy))
    generated = generate(source, evidence, job.record)
    assert generated.files == job.generate().files
    assert not re.search(r"(?m)^import ", generated.standalone())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data["layouts"].pop("1"),
        lambda data: data["readings"][0].insert(0, "sorry"),
        lambda data: data["worlds"].pop(),
        lambda data: data["recordings"].clear(),
        lambda data: data["recordings"]["run.jsonl"]["hits"].pop("follows"),
        lambda data: data.update(version=2),
    ],
)
def test_evidence_that_does_not_fit_is_refused(first_proof, spoil):
    job = job_in(first_proof[0])
    data = json.loads(job.evidence.as_json())
    spoil(data)
    with pytest.raises(ExtractError, match="cannot be used"):
        load_evidence(json.dumps(data).encode(), job.source, job.record, Place(Path("data.json")))


def running_in(folder):
    """The processes whose command line names a Lean file in the folder."""
    listing = subprocess.run(["ps", "-eww", "-o", "args="], capture_output=True, check=True)
    return [line for line in listing.stdout.splitlines() if os.fsencode(folder / "lean") in line]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_and_no_partial_file(toy, number):
    shutil.rmtree(toy / ".lake/build/lib/lean/Game")
    with subprocess.Popen(
        command(toy, "prove"),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A test runner in the background ignores SIGINT, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not running_in(toy):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number)
        output, _ = process.communicate()
    assert process.returncode not in (0, 1)
    assert b"Traceback" not in output
    assert running_in(toy) == []
    assert list(toy.rglob("*.partial")) == []
