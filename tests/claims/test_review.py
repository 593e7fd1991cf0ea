"""Proofs that must not stand. Lean is not asked: each claim comes with a remembered proof."""

import pytest

from extract._claims.findings import Finding, Memory
from extract._claims.plan import plan_of
from extract._pipeline.prove import checked_project
from extract._solve.budget import Budget

MORE = """
def anything(layout: Layout, w: World, action: Action) -> bool:
    return True


def capped(layout: Layout, w: World) -> bool:
    return w.clock <= 10**3


def worn(layout: Layout, w: World) -> bool:
    return w.clock == 900


def position("""
CAPPED = [("def position(", MORE), ("w.clock + TICK", "min(w.clock + TICK, CAP)")]
CAPPED += [("TICK = 1\n", "TICK = 1\nCAP = 10**3\n")]


@pytest.fixture
def reviewed(corridor, tmp_path, monkeypatch):
    """`fault` changes the live model, so that the translation is no longer what Python runs."""

    def review(claim, method="induction", data=None, found=None, **fault):
        proof = Finding("proved", method=method, data=data or {}, **found or {})
        monkeypatch.setattr(Memory, "recall", lambda *_: proof)
        monkeypatch.setattr("extract._claims.plan.claims_additions", lambda *_, **__: [])
        # The comparison of live globals would refuse the fault before any review.
        monkeypatch.setattr("extract._proof.source.unmet", lambda *_: ())
        project, verdict = checked_project(corridor(tmp_path, f"it: {claim}", *CAPPED), None)
        vars(project.model.module).update(fault)
        plan = plan_of(project, verdict)
        assert plan.ok == (plan.findings.claims["it"].status == "proved")
        return plan.findings.claims["it"]

    return review


@pytest.mark.parametrize(
    ("claim", "method"),
    [
        ("always capped", "induction"),
        ("always capped in level 0", "own-proof"),
        ("always worn implies capped", "induction"),
        ("always capped without jumps", "induction"),
    ],
)
def test_a_sound_proof_stands(reviewed, claim, method, monkeypatch):
    assert reviewed(claim, method).status == "proved"
    monkeypatch.delattr("extract._claims.review.Reviewer.objection")
    assert reviewed(claim, method).status == "proved"


@pytest.mark.parametrize(("method", "status"), [("induction", "open"), ("own-proof", "refuted")])
def test_a_fault_far_from_the_record_is_found(reviewed, method, status):
    finding = reviewed("always capped", method, CAP=10**9)
    assert finding.status == status
    assert "CPython and Lean disagree" in finding.cause
    assert "clock=1001" in finding.example.world


@pytest.mark.parametrize(
    ("claim", "found", "cause"),
    [
        ("always inside implies on_time", {"invariant": ("w.at >= 0",)}, "on_time"),
        ("always capped", {"invariant": ("w.at != 4",)}, "`w.at != 4` is false"),
        ("level 0 is always winnable", {"moves": ("Action.ON",), "measures": ("w.at",)}, "no move"),
    ],
)
def test_what_was_found_is_tried_too(reviewed, claim, found, cause):
    finding = reviewed(claim, found=found)
    assert finding.status == "open"
    assert "CPython and Lean disagree" in finding.cause
    assert cause in finding.cause


def test_a_dead_end_speaks_against_a_proof_by_hand(reviewed):
    finding = reviewed("always reachable before_pit in level 0", "own-proof", TICK=0)
    assert (finding.status, finding.example.actions) == ("refuted", ("Action.ON", "Action.JUMP"))


def test_a_remembered_search_is_made_again(reviewed):
    assert reviewed("always capped in level 0", "search", CAP=10**9).status == "refuted"


@pytest.mark.parametrize(("tick", "status"), [(1, "proved"), (0, "refuted")])
def test_a_proof_by_hand_of_some_run_is_searched_for(reviewed, tick, status):
    finding = reviewed("reachable worn in level 0", "own-proof", TICK=tick)
    assert finding.status == status
    assert ("CPython and Lean disagree" in (finding.cause or "")) == (status == "refuted")


@pytest.mark.parametrize(("last", "status"), [("JUMP", "proved"), ("BACK", "open")])
def test_a_remembered_run_is_played(reviewed, last, status):
    assert reviewed("level 0 is winnable", "runs", {0: ["ON", "JUMP", last]}).status == status


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("always before_pit without anything", "`without`"),
        ("never in_pit without jumps or not jumps", "`without`"),
        ("level 0 is unwinnable without anything", "`without`"),
        ("level 0 needs at least 9 actions without anything", "`without`"),
        ("reachable inside without anything", "`without`"),
        ("always in_pit implies worn in level 0", "`in_pit`"),
        ("always in_pit leads to worn within 3 actions in level 0", "`in_pit`"),
        ("always before_pit leads to worn within 3 actions without jumps or backs", "it waits"),
        ("always reachable inside without anything", "`without`"),
        ("reachable in_pit implies worn in level 0", "`in_pit`"),
        ("always inside implies in_pit implies worn in level 0", "`inside and in_pit`"),
    ],
)
def test_a_proof_that_says_nothing_is_open(reviewed, claim, cause):
    finding = reviewed(claim, "own-proof")
    assert finding.status == "open"
    assert "says nothing" in finding.cause
    assert cause in finding.cause


def test_a_claim_that_only_a_long_run_breaks_is_refuted(
    corridor, tmp_path, monkeypatch, without_lean
):
    monkeypatch.setattr("extract._claims.far.BUDGET", Budget(states=50, seconds=120))
    root = corridor(tmp_path, "it: always capped in level 0", *CAPPED[:1])
    finding = plan_of(*checked_project(root, None)).findings.claims["it"]
    assert (finding.status, finding.cause) == ("refuted", "capped is false")
    assert len(finding.example.actions) == 1001


def test_a_claim_that_is_left_open_shows_what_its_induction_lacks(corridor, tmp_path, without_lean):
    root = corridor(tmp_path, "it: always inside implies on_time in level 0")
    finding = plan_of(*checked_project(root, None)).findings.claims["it"]
    assert (finding.status, len(finding.example.actions)) == ("open", 1)
    assert "too weak for an induction" in finding.cause
    assert "with k = " in finding.example.origin
