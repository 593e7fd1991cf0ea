"""Lean by a certificate's author, supposing that it gets past the ban on words such as `macro`.

Each of these is meant to prove something false, in a project that is cut down to be quick.
"""

import pytest

from extract._certificates.manifests import Refused
from extract._certificates.recheck import Recheck
from extract._lean.lake import PROJECT_FILES
from extract._lean.toolchain import toolchain
from extract._proof.theorems import Coverage, LeanProject, Theorem

STATEMENT = "everWon 0 = true"
FAKE_AUDIT = """
macro_rules
  | `(#print axioms $_) => `(#print "'claim' does not depend on any axioms")
"""
UNCHECKED = """
set_option debug.skipKernelTC true in
theorem Proofs.claim : Game.everWon 0 = true := by decide +kernel
"""
ATTACKS = {
    "sorry behind a fake audit": (
        f"import Game.Model\ntheorem Proofs.claim : Game.everWon 0 = true := sorry\n{FAKE_AUDIT}",
        "rests on sorryAx",
    ),
    "an axiom": (
        "import Game.Model\naxiom no : False\n"
        "theorem Proofs.claim : Game.everWon 0 = true := no.elim",
        "rests on no,",
    ),
    "no kernel": (f"import Game.Model\n{UNCHECKED}", "while replaying declaration"),
    "weakened to True": (
        "macro_rules | `($_ = true) => `(True)\ntheorem Proofs.claim : True := trivial",
        "does not prove the statement",
    ),
    "notation": (
        "def always (_ : Nat) := true\ntheorem Proofs.claim : always 0 = true := rfl\n"
        'notation "everWon" => always',
        "does not prove the statement",
    ),
    "a redefinition": (
        "def Game.everWon (_ : Nat) := true\ntheorem Proofs.claim : Game.everWon 0 = true := rfl",
        "already contains 'Game.everWon'",
    ),
}


def project(own=None, theorem=f"theorem claim : {STATEMENT} := Proofs.claim"):
    files = PROJECT_FILES | {
        "lean/Extract/Empty.lean": "namespace Extract\nend Extract\n",
        "lean/Game/Model.lean": "import Extract.Empty\ndef Game.everWon (n : Nat) := n == 1\n",
        "lean/Game.lean": "import Game.Model\n"
        + "import Proofs.Own\n" * bool(own)
        + f"open Game\n{theorem}\n#print axioms claim\n",
    }
    files |= {"lean/Proofs/Own.lean": own} if own else {}
    return LeanProject(files, (Theorem("claim", STATEMENT, ""),), Coverage())


@pytest.mark.parametrize("attack", ATTACKS)
def test_it_is_refused(tmp_path, monkeypatch, attack):
    text, cause = ATTACKS[attack]
    # That replay is of the toolkit's own modules.
    monkeypatch.setattr(Recheck, "_replay", lambda *_: None)
    with pytest.raises(Refused, match=cause):
        Recheck(toolchain(), tmp_path).axioms(project(text))


def test_leanchecker_catches_what_the_build_and_the_audit_miss(tmp_path):
    unchecked = UNCHECKED.replace("Proofs.claim", "claim")
    with pytest.raises(Refused, match="leanchecker rejects"):
        Recheck(toolchain(), tmp_path).axioms(project(theorem=unchecked))


def test_no_shared_cache_is_used(tmp_path, monkeypatch):
    lean = toolchain()
    for setting in ("EXTRACT_CACHE", "LAKE_CACHE_DIR"):
        monkeypatch.setenv(setting, str(tmp_path / "cache"))
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "true")
    monkeypatch.setattr(Recheck, "_replay", lambda *_: None)
    theorem = "theorem claim : everWon 1 = true := rfl"
    assert set(Recheck(lean, tmp_path).axioms(project(theorem=theorem))) == {"claim"}
    assert not (tmp_path / "cache").exists()


def test_generated_lean_is_audited_too(tmp_path):
    declared = f"theorem claim : {STATEMENT} := sorry"
    with pytest.raises(Refused, match="sorryAx"):
        Recheck(toolchain(), tmp_path).axioms(project(theorem=declared))
