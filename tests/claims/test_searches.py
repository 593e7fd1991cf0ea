"""Claims on a model with few worlds, and what is stored about them."""

import json

import msgspec
import pytest

import extract
from extract._claims.additions import claims_additions
from extract._claims.findings import load_findings
from extract._claims.plan import plan_of
from extract._claims.predicates import read_claims
from extract._errors import ExtractError, Place
from extract._pipeline.prove import checked_project
from extract._proof.source import ModelSource

pytestmark = pytest.mark.xdist_group("claims-searches")

STILL = ("TICK = 1", "TICK = 0")
CLAIMS = """
    barred: level 0 is unwinnable without jumps
    paid: always pays_toll or in_pit in level 0
    short: rule steps_are_short holds in level 0
    walked: level 0 is winnable without jumps
    sure: level 0 is always winnable
    past: always before_pit leads to not before_pit within 2 actions in level 0 without backs
    stuck: level 0 is always winnable without jumps
    gone: always reachable before_pit in level 0
"""


@pytest.fixture(scope="module")
def root(corridor, tmp_path_factory):
    return corridor(tmp_path_factory.mktemp("claims"), CLAIMS, STILL)


@pytest.fixture(scope="module")
def claims(root):
    return extract.prove(root).as_json()["claims"]


def test_a_search_settles_what_is_no_plain_induction(claims):
    assert {name: (one["status"], one["method"]) for name, one in claims.items()} == {
        "barred": ("proved", "search"),
        "paid": ("proved", "induction"),
        "short": ("proved", "search"),
        "walked": ("refuted", None),
        "sure": ("proved", "search"),
        "past": ("proved", "search"),
        "stuck": ("refuted", None),
        "gone": ("refuted", None),
    }
    assert all(one["refutation"] for one in claims.values() if one["status"] == "refuted")
    assert claims["gone"]["run"]["actions"] == ["Action.ON", "Action.JUMP"]


def test_the_lean_follows_from_source_and_data(root, claims):
    plan = plan_of(*checked_project(root, None))
    findings = load_findings(plan.findings.as_json(), Place(root))

    def generated(findings):
        return claims_additions(read_claims(ModelSource(root)), plan.job.evidence, findings, {})

    assert generated(findings) == list(plan.job.additions)
    for data in ({}, {0: 7}, {0: findings.claims["barred"].data[0] | {"worlds": [["sorry", 0]]}}):
        findings.claims["barred"] = msgspec.structs.replace(findings.claims["barred"], data=data)
        with pytest.raises(ExtractError, match="cannot be used"):
            generated(findings)


def test_a_damaged_memory_is_found_out_and_mended(root, claims):
    path = root / "lean" / "Game" / "claims.json"
    sound = path.read_text()
    stored = json.loads(sound)
    stored["claims"]["short"]["data"]["0"]["worlds"][1] = [4, 0]
    path.write_text(json.dumps(stored))
    assert extract.prove(root).as_json()["claims"]["short"]["status"] == "proved"
    assert path.read_text() == sound


@pytest.mark.parametrize(
    "claim",
    [
        "level 0 is unwinnable without jumps",
        "always inside",
        "never in_pit",
        "level 0 needs at least 3 actions",
        "rule steps_are_short holds",
        "always reachable inside",
        "always in_pit leads to inside within 3 actions",
    ],
)
def test_a_step_that_raises_refutes_every_negative_claim(corridor, tmp_path, claim, without_lean):
    raising = ("    if at == layout.pit:", "    if at == layout.pit * (w.at - 1) // (w.at - 1):")
    root = corridor(tmp_path, claim, STILL, raising)
    (result,) = plan_of(*checked_project(root, None)).results(None)
    assert result.status == "refuted"
    assert result.cause.startswith("step raises ZeroDivisionError")
