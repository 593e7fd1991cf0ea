"""A false model fails in Python, and in Lean by itself."""

from dataclasses import replace
from pathlib import Path

import pytest

from extract._check.checker import check_project
from extract._proof.build import job_of, prove_job
from extract._proof.proofs import stored_proof
from extract._proof.theorems import Addition, Theorem
from extract._runner.project import open_project
from tests.proof.toy import edit, extract, lake_build, lean_files, lines, record

pytestmark = pytest.mark.xdist_group("toy")


def in_model(old, new, file="__init__.py"):
    return lambda root: edit(root / "model" / file, old, new)


def changed_click(root):
    recorded = lines()
    recorded[4]["data"]["action_input"]["data"]["x"] = 3
    record(root, recorded)


def changed_pixel(root):
    recorded = lines()
    recorded[6]["data"]["frame"][0][2][7] = 1
    record(root, recorded)


def judged(root):
    project = open_project(root)
    verdict = check_project(project)
    return job_of(project, verdict), verdict


@pytest.mark.parametrize(
    ("spoil", "line", "fault"),
    [
        (in_model("== action.x", "== 1", "rules/follows.py"), 5, "the rule follows does not hold"),
        (in_model("w.fuel - 1", "w.fuel - action.x"), 5, "differs from the reading"),
        (in_model("w.fuel > 1", "w.fuel > 0"), 8, "does not end the level"),
        (in_model("return w\n", "return World(w.x // 0, 1)\n"), 6, "step fails"),
        (changed_click, 5, "the rule follows does not hold"),
        (changed_pixel, 7, "render does not give the recorded screen"),
    ],
    ids=["rule", "step", "ending", "exception", "click", "pixel"],
)
def test_a_falsehood_fails_lake_build_and_is_traced_to_its_line(toy, spoil, line, fault):
    spoil(toy)
    job, verdict = judged(toy)
    assert not verdict.ok
    assert extract(toy, "lean").returncode == 0
    build = lake_build(toy)
    assert not build.ok
    assert "run.jsonl, line" in build.output
    assert "GUARD_HITS" not in build.output
    proof = prove_job(job, verdict, toy)
    first = proof.failures[0]
    assert (Path(first.path).name, first.line, proof.theorems) == ("run.jsonl", line, {})
    assert fault in first.cause


def test_prove_stops_at_pythons_verdict(toy):
    before = lean_files(toy)
    changed_click(toy)
    result = extract(toy, "prove")
    assert result.returncode == 1
    assert "run.jsonl:5" in result.stdout
    assert "PROVED" not in result.stdout
    assert lean_files(toy) == before


@pytest.mark.parametrize("claimed", ["0", "1"])
def test_the_kernel_counts_the_hits_itself(toy, claimed):
    job, verdict = judged(toy)
    hits = job.evidence.recordings["run.jsonl"].hits
    hits["follows"] = hits["follows"].replace("10"[int(claimed)], claimed, 1)
    (failure,) = prove_job(job, verdict, toy).failures
    assert "the rule follows" in failure.cause


def test_hits_that_differ_from_pythons_fail(toy):
    job, verdict = judged(toy)
    assert stored_proof(toy, job.generate()).guard_hits == {"follows": 5, "restarts": 2}
    rules = {**verdict.rules, "follows": replace(verdict.rules["follows"], hits=6)}
    proof = prove_job(job, replace(verdict, rules=rules), toy)
    assert [f.cause for f in proof.failures] == ["hits of follows: Lean has 5, but Python has 6"]
    assert stored_proof(toy, job.generate()) is None


def test_a_foreign_axiom_fails(toy):
    job, verdict = judged(toy)
    text = "axiom wish : False\ntheorem extra : False := wish\n"
    addition = Addition({"Game.Extra": text}, (Theorem("extra", "False", ""),))
    job = replace(job, additions=[addition])
    proof = prove_job(job, verdict, toy)
    assert [f.cause for f in proof.failures] == [
        "extra: it rests on wish, which is not an allowed axiom"
    ]
    assert not proof.theorems
    assert stored_proof(toy, job.generate()) is None
