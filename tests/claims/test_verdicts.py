"""Every kind of claim, proved, refuted and left open, in one build."""

import json
import shutil

import jsonschema
import pytest

import extract
from extract._claims.plan import plan_of
from extract._lean.checker import build_project
from extract._pipeline.prove import checked_project

pytestmark = pytest.mark.xdist_group("claims-verdicts")

CLAIMS = """
    won: every level is winnable
    end: reachable not before_pit and on_time
    kept: always inside and not in_pit
    barred: all levels are unwinnable without jumps using before_pit
    timed: rule clock_runs holds using on_time
    paid: always pays_toll in level 0 using inside
    slow: level 1 needs at least 5 actions
    found: always not_a_century
    sure: level 0 is always winnable
    late: always early
    unpaid: always pays_toll
    easy: level 0 is unwinnable
    quick: level 0 needs at least 4 actions
    back: rule never_back holds
    home: never before_pit

    gone: always reachable before_pit in level 0
    fallen: reachable in_pit
    idle: always before_pit leads to not before_pit within 9 actions

    misled: always inside and on_time using early
    unused: rule in_the_pit holds
"""


@pytest.fixture(scope="module")
def root(corridor, tmp_path_factory):
    return corridor(tmp_path_factory.mktemp("claims"), CLAIMS)


@pytest.fixture(scope="module")
def printed(root):
    return extract.prove(root).as_json()


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("won", "runs"),
        ("end", "runs"),
        ("kept", "induction"),
        ("barred", "induction-on-these-layouts"),
        ("timed", "induction"),
        ("paid", "induction"),
        ("slow", "search"),
        ("found", "induction"),
        ("sure", "induction"),
    ],
)
def test_a_true_claim_is_a_theorem(printed, name, method):
    claim = printed["claims"][name]
    assert (claim["status"], claim["method"]) == ("proved", method)
    assert claim["theorem"] in printed["theorems"]


@pytest.mark.parametrize(
    ("name", "level", "length", "cause"),
    [
        ("late", 0, 40, "early is false"),
        ("unpaid", 1, 3, "raises IndexError"),
        ("quick", 0, 3, "is won"),
        ("back", 0, 2, "`nw.at >= w.at` is false"),
        ("home", 0, 0, "before_pit is true"),
        ("idle", 0, 9, "`not before_pit` has not come true 9 actions after `before_pit`"),
    ],
)
def test_a_false_claim_has_a_short_run(printed, name, level, length, cause):
    claim = printed["claims"][name]
    assert (claim["status"], claim["theorem"]) == ("refuted", None)
    assert (claim["run"]["level"], len(claim["run"]["actions"])) == (level, length)
    assert cause in claim["cause"]
    assert claim["refutation"] in printed["theorems"]


def test_what_was_found_is_shown_as_python(cli, root, printed):
    assert printed["claims"]["found"]["invariant"] == ["w.clock >= 0"]
    assert printed["claims"]["kept"]["invariant"] == []
    assert printed["claims"]["sure"]["measures"] == ["layout.length - w.at"]
    assert "this always holds:\n    w.clock >= 0\n" in cli("prove", "-C", root).out


@pytest.mark.parametrize(("name", "cause"), [("gone", "a dead end"), ("fallen", "no run")])
def test_an_induction_shows_that_no_run_does_what_is_promised(printed, name, cause):
    claim = printed["claims"][name]
    assert (claim["status"], claim["theorem"], claim["method"]) == ("refuted", None, None)
    assert claim["refutation"] == f"Game.Refuted.{name}"
    assert cause in claim["cause"]


def test_the_run_does_what_is_said(root, printed):
    model = extract.load(root).module
    w = model.start(layout := model.LAYOUTS[0])
    for action in printed["claims"]["easy"]["run"]["actions"]:
        w = model.step(layout, w, model.Action[action.removeprefix("Action.")])
    assert w is extract.WON


@pytest.mark.parametrize(
    ("name", "cause"),
    [("misled", "`using` does not always hold"), ("unused", "in scope")],
)
def test_an_open_claim_says_why(printed, name, cause):
    claim = printed["claims"][name]
    assert (claim["status"], claim["theorem"]) == ("open", None)
    assert cause in claim["cause"]


def test_unproved_claims_fail_the_command_and_lake(cli, root, printed):
    assert printed["ok"] is False
    result = cli("prove", "-C", root)
    assert result.status == 1
    assert "claims.txt:14: refuted: rule never_back holds" in result.out
    assert result.out.endswith("NOT PROVED: 11 of 20 claims. The kernel accepts the rest.\n")
    assert cli("lean", "--check", "-C", root).status == 0
    run = build_project(root, ["+Game.Claims.misled"], label=None)
    assert "the claim misled is not proved" in run.errors[0].text


def test_a_clone_remembers_the_proofs(root, printed, tmp_path):
    clone = shutil.copytree(root, tmp_path / "clone", ignore=shutil.ignore_patterns(".*"))
    plan = plan_of(*checked_project(clone, None), search=False)
    remembered = {name for name, one in plan.findings.claims.items() if one.status == "proved"}
    assert remembered == {name for name, one in printed["claims"].items() if one["theorem"]}
    assert {result.status for result in plan.results(None)} == {"unchecked"}

    model = clone / "model" / "__init__.py"
    model.write_text(model.read_text().replace("TICK = 1", "TICK = 2"))
    plan = plan_of(*checked_project(clone, None), search=False)
    assert {one.status for one in plan.findings.claims.values()} == {"unchecked"}


def test_the_json_fits_the_schemas(repository, root, printed):
    stored = json.loads((root / "lean" / "Game" / "claims.json").read_text())
    for name, value in (("prove", printed), ("claims", stored)):
        schema = repository / "extract" / "_schemas" / f"{name}.schema.json"
        jsonschema.validate(value, json.loads(schema.read_text()))
