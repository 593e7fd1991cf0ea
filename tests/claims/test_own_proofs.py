"""A claim that automation leaves open, and proofs of it by hand."""

import pytest

import extract
from extract._claims.own_proofs import modules_proving
from extract._errors import ExtractError

pytestmark = pytest.mark.xdist_group("claims-own")

HEADING = "import Game.Claimed\nopen Extract Game\n\n"
PROOF = """\
theorem Proofs.century : Claimed.century := fun level _ =>
  Claim.Keeps.always (invariant := fun _ w => 0 ≤ w.clock) (moves := fun _ _ _ _ => True)
    (ends := fun _ _ => True) ⟨_, rfl, Int.le_refl 0⟩
    (by intro k w a holds; open_up [Game.step, Model.step, Model.TICK]; close_goals)
    (by intro k w holds; open_up [Model.not_a_century]; close_goals)
"""


@pytest.fixture(autouse=True)
def nothing_is_found(monkeypatch):
    monkeypatch.setattr("extract._claims.invariants.Strengthener.strengthened", lambda *_: None)


@pytest.fixture(scope="module")
def root(corridor, tmp_path_factory):
    # No constant is near the world from which a step breaks this, so only Lean can say why.
    hidden = ("w.clock != -100", "w.clock * 7 != -3493")
    claim = "century: always not_a_century in level 0"
    root = corridor(tmp_path_factory.mktemp("claims"), claim, hidden)
    (root / "lean" / "Proofs").mkdir(parents=True)
    return root


def proved_with(root, text):
    (root / "lean" / "Proofs" / "Century.lean").write_text(text)
    printed = extract.prove(root).as_json()
    assert printed["ok"] == (printed["claims"]["century"]["status"] == "proved")
    assert printed["ok"] == ("Game.Claims.century" in printed["theorems"])
    return printed["claims"]["century"]


def test_the_goal_is_shown_and_its_skeleton_is_no_proof(root):
    claim = proved_with(root, "")
    assert claim["status"] == "open"
    assert "⊢ ¬(w.clock + 1) * 7 = -3493" in claim["goal"]
    claim = proved_with(root, claim["skeleton"])
    assert claim["status"] == "open"
    assert "sorryAx" in claim["cause"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("axiom so : False\ntheorem Proofs.century : Claimed.century := so.elim", "rests on so"),
        ("theorem Proofs.century : True := trivial", "Type mismatch"),
        ("theorem Proofs.century : Claimed.century := by omega", "Century.lean:4:"),
    ],
)
def test_a_false_proof_leaves_the_claim_open(root, text, cause):
    claim = proved_with(root, HEADING + text)
    assert claim["status"] == "open"
    assert cause in claim["cause"]


def test_a_proof_closes_the_claim(root):
    claim = proved_with(root, HEADING + PROOF)
    assert (claim["status"], claim["method"]) == ("proved", "own-proof")
    assert (root / "lean" / "Proofs" / "Century.lean").read_text() == HEADING + PROOF


@pytest.mark.parametrize(
    "text",
    [
        HEADING + "set_option debug.skipKernelTC true",
        HEADING + 'notation "consistent" => True',
        HEADING + "instance : Membership Nat (List Nat) := ⟨fun _ _ => False⟩",
        HEADING + '#eval IO.println "hello"',
        "import Lean",
        "-- A comment first.\nimport Game.Claimed",
    ],
)
def test_a_file_may_hold_only_proofs(tmp_path, text):
    proofs = {"Proofs.Century": "import Proofs.Other\n" + PROOF, "Proofs.Other": text + "\n"}
    with pytest.raises(ExtractError, match=r"Other\.lean:\d.*not-a-proof"):
        modules_proving("century", proofs, tmp_path)
