"""Each version of `lean/Game/claims.json` keeps opening."""

from pathlib import Path

import pytest

from extract._claims.additions import claims_additions
from extract._claims.findings import Finding, Findings, load_findings
from extract._claims.plan import plan_of
from extract._errors import ExtractError, Place
from extract._induction.sites import Part
from extract._pipeline.prove import checked_project

CLAIMS = """
    kept: always inside and not in_pit
    won: level 0 is winnable
    found: always inside implies on_time
"""


@pytest.fixture(scope="module")
def lean_of(corridor, tmp_path_factory):
    root = corridor(tmp_path_factory.mktemp("stored"), CLAIMS)
    plan = plan_of(*checked_project(root, None), search=False)

    def generated(findings):
        added = claims_additions(plan.claims, plan.job.evidence, findings, {}, only_proved=True)
        return {name: text for one in added for name, text in one.modules.items()}

    return generated


@pytest.mark.parametrize(
    ("version", "name", "said"),
    [
        (1, "kept", "Found.kept.by_induction <| by"),
        (1, "won", "Claim.Winnable.byRun"),
        (2, "found", "Model.Found.found.found_fact_1 layout w k = true"),
    ],
)
def test_a_sample_gives_its_proofs(lean_of, version, name, said):
    path = Path(__file__).with_name("samples") / f"claims-{version}.json"
    findings = load_findings(path.read_bytes(), Place(path))
    assert findings.as_json() == path.read_bytes()
    assert said in lean_of(findings)[f"Game.Claims.{name}"]


@pytest.mark.parametrize(
    "text", ["w.clock ==", "True\nimport os", "open('x')", "w.nothing", "w.at" + " + 1" * 999]
)
def test_a_stored_expression_is_only_ever_translated(lean_of, text):
    findings = Findings.of({"found": Finding("proved", method="induction", invariant=(text,))})
    with pytest.raises(ExtractError, match="cannot be used"):
        lean_of(findings)


def test_a_stored_invariant_needs_its_loop(lean_of):
    stepped = Finding("proved", method="induction", loops=(Part("step", "True"),))
    with pytest.raises(ExtractError, match="has no loop 'step'"):
        lean_of(Findings.of({"found": stepped}))
