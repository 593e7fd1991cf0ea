"""Each forgery has its hashes recomputed, unless the test is about the hashes."""

import json
import tempfile
from pathlib import Path

import jsonschema
import pytest

from extract._certificates import recheck
from extract._lean.toolchain import toolchain
from tests.certificates.forgery import RECORDING

pytestmark = pytest.mark.xdist_group("certificates")
EVIDENCE = "data/evidence.json"
STATEMENTS = "lean/Extract/Replay/Statements.lean"


def test_a_certificate_verifies_and_none_of_its_python_runs(
    cli, forgery, tmp_path, monkeypatch, repository, built_runtime_lent
):
    marker, scratch = tmp_path / "ran", tmp_path / "scratch"
    for name in ("model/__init__.py", "model/reading.py", "model/rules/walls_block.py", "json.py"):
        forgery.append(name, f"\nopen({str(marker)!r}, 'w').close()\n")
    forgery.regenerate()
    lean = toolchain()
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    result = cli("verify", forgery.write(), "--json")
    assert result.status == 0, result.out
    schema = json.loads((repository / "extract/_schemas/verify.schema.json").read_text())
    jsonschema.validate(result.json, schema)
    assert result.json["theorems"] == forgery.manifest["theorems"]
    assert result.json["guard_hits"] == {"arrows_move_one_cell": 27, "walls_block": 8}
    assert result.json["sealed_lean_checked"]
    assert "report.html" in str(result.json["not_established"])
    assert ("4.34.1" in str(result.json["warnings"])) != lean.is_at_least("4.34.1")
    assert result.json["independent_kernels"] == lean.has_independent_kernels
    assert not marker.exists()
    assert not list(scratch.iterdir())


def test_hashes(forgery, refusal):
    forgery.append("model/world.py", "# changed\n")
    forgery.append("model/new.py", "")
    del forgery.entries["report.html"]
    assert refusal(forgery.write(rehash=False)).split("\n") == [
        "model/new.py is not in the manifest",
        "model/world.py does not have the hash that the manifest gives",
        "report.html is missing",
    ]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("Game.lean", "def everWon", "def everWon (_ _ _ : α) := true\ndef unused"),
        (STATEMENTS, "| .ok (.ended .WON) => true", "| .ok _ => true"),
        ("lean/Game/Model.lean", "def step", "def step := 0\ndef unused"),
        ("lean/Game.lean", "tallied.accepted", "sorry"),
        ("Game.lean", "tallied.accepted", "sorry"),
        ("Game.lean", "theorem consistent", "axiom no : False\ntheorem consistent"),
        ("Game.lean", "set_option", "set_option debug.skipKernelTC true\nset_option"),
        ("Game.lean", "theorem consistent :", "theorem consistent : True := trivial\nexample :"),
        ("lakefile.toml", "srcDir", 'moreLeanArgs = ["-Ddebug.skipKernelTC=true"]\nsrcDir'),
    ],
)
def test_changed_lean(forgery, refusal, name, old, new):
    forgery.replace(name, old, new)
    assert f"{name} is not what the toolkit generates" in refusal(forgery.write())


@pytest.mark.parametrize("name", ["lean/Game/Extra.lean", "lakefile.lean", "recordings/more.jsonl"])
def test_an_added_file(forgery, refusal, name):
    forgery.append(name, "")
    assert name in refusal(forgery.write())


def test_a_changed_page(forgery, refusal):
    forgery.replace("report.html", "8 theorems", "80 theorems")
    assert "Game.lean is not what the toolkit generates" in refusal(forgery.write())


def change_pixel(forgery):
    def change(lines):
        lines[3]["data"]["frame"][-1][63][63] ^= 1

    forgery.edit_recording(change)


def change_step(forgery):
    forgery.replace("model/playing.py", "return LOST", "return w")


def change_reading(forgery):
    def change(evidence):
        evidence["readings"][1][0][0] += 1

    forgery.edit_json(EVIDENCE, change)


def change_layout(forgery):
    forgery.edit_json(EVIDENCE, lambda evidence: evidence["layouts"]["0"][0].pop())


@pytest.mark.parametrize("change", [change_pixel, change_step, change_reading, change_layout])
def test_changed_inputs_do_not_fit_the_sealed_lean(forgery, refusal, change):
    change(forgery)
    assert "Game.lean is not what the toolkit generates" in refusal(forgery.write())


@pytest.mark.parametrize("change", [change_pixel, change_layout])
def test_the_kernel_refuses_inputs_that_are_sealed_anew(forgery, refusal, quickly, change):
    change(forgery)
    forgery.regenerate()
    assert "first-run.jsonl.gz, line" in refusal(forgery.write())


@pytest.mark.parametrize("change", [change_step, change_reading])
def test_an_older_version_skips_no_check(forgery, refusal, quickly, change):
    change(forgery)
    forgery.backdate()
    assert "first-run.jsonl.gz, line" in refusal(forgery.write())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m["theorems"].pop("faithful"), "leaves out the theorem faithful"),
        (lambda m: m["theorems"]["faithful"].update(statement="True"), "misstates"),
        (lambda m: m["theorems"]["faithful"].update(description="All."), "misstates"),
        (lambda m: m.update(sha256="0" * 64), "another SHA-256"),
    ],
)
def test_a_changed_theorem_list(forgery, refusal, change, cause):
    change(forgery.manifest)
    assert cause in refusal(forgery.write())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m["theorems"].update(safe=m["theorems"]["faithful"]), "no such theorem"),
        (lambda m: m["theorems"].clear(), "vacuous"),
        (lambda m: m["guard_hits"].update(walls_block=800), "other hits"),
        (lambda m: m.update(python_only=["walls_block"]), "other Python-only rules"),
        (lambda m: m.update(games=None), "other games"),
        (lambda m: m["recordings"].append("first-run.jsonl.gz"), "listed twice"),
        (lambda m: m["recordings"].append("../../outside.jsonl"), "is missing"),
    ],
)
def test_no_version_may_claim_more(forgery, refusal, change, cause):
    forgery.backdate()
    change(forgery.manifest)
    assert cause in refusal(forgery.write())


def test_misstated_axioms(cli, forgery, refusal, monkeypatch):
    found = dict.fromkeys(forgery.manifest["theorems"], ("Classical.choice",))
    monkeypatch.setattr(recheck.Recheck, "axioms", lambda *_: found)
    assert "misstates the axioms" in refusal(forgery.write())
    forgery.manifest["lean_version"] = "4.99.0"
    assert "warning: the manifest misstates the axioms" in cli("verify", forgery.write()).out


@pytest.mark.parametrize(("answer", "status"), [(0, 0), (1, 1), (2, 2)])
def test_independent_kernels_have_the_last_word(
    cli, forgery, tmp_path, monkeypatch, answer, status
):
    """No Lean that has them can be installed everywhere, so a script answers for Lake."""
    lean, asked = tmp_path / "bin", tmp_path / "asked"
    lean.mkdir()
    scripts = {"lean": "echo 'Lean (version 4.35.0)'", "leanexport": "", "nanoda_bin": ""}
    for name, script in (scripts | {"lake": f"echo $@ > '{asked}'; exit {answer}"}).items():
        (lean / name).write_text(f"#!/bin/sh\n{script}\n")
        (lean / name).chmod(0o755)
    monkeypatch.setenv("EXTRACT_LEAN_BIN", str(lean))

    def built(recheck, _):
        recheck.project.mkdir()
        return {name: one["axioms"] for name, one in forgery.manifest["theorems"].items()}

    monkeypatch.setattr(recheck.Recheck, "_all_generated", built)
    result = cli("verify", forgery.write())
    assert result.status == status
    assert asked.read_text().startswith("check --paranoid")
    assert ("with its independent kernels" in result.out) == (answer == 0)
    assert ("an independent kernel rejects" in result.out) == (answer == 1)
    assert "warning" not in result.out


def own(evidence):
    return evidence["recordings"]["first-run.jsonl.gz"]


def drop_readings(evidence):
    # With no readings, 2 of the 39 transitions are duplicates.
    own(evidence).update(readings=[None] * 40, hits=dict.fromkeys(own(evidence)["hits"], "1" * 37))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (drop_readings, "no frame has a reading"),
        (lambda e: own(e)["readings"].__setitem__(3, None), "no ALLOW_UNREADABLE"),
        (lambda e: e.update(undrawn=[[0, 0, 64, 63]]), "than the model's UNDRAWN"),
        (lambda e: e.update(undrawn=[[0, 0, 64, 64]]), "UNDRAWN covers the whole screen"),
        (lambda e: own(e).update(hits=dict.fromkeys(own(e)["hits"], "0" * 39)), "vacuous"),
        (lambda e: e["readings"].__setitem__(0, [["1) := sorry", 0]]), "cannot be used"),
    ],
)
def test_data_cannot_excuse_the_model(forgery, refusal, change, cause):
    forgery.backdate()
    forgery.edit_json(EVIDENCE, change)
    assert cause in refusal(forgery.write())


def test_a_certificate_of_nothing(forgery, refusal):
    del forgery.entries[RECORDING], forgery.entries["model/claims.txt"]
    forgery.backdate()
    forgery.manifest |= {"recordings": [], "guard_hits": {}}
    forgery.edit_json(EVIDENCE, lambda evidence: evidence["recordings"].clear())
    assert "no recording and no claim" in refusal(forgery.write())


def test_a_skipped_claim_is_never_silent(cli, forgery, refusal, monkeypatch):
    forgery.backdate()
    forgery.edit_json("data/findings.json", lambda f: f["claims"]["first"].update(status="skipped"))
    assert "no such theorem" in refusal(forgery.write())
    del forgery.manifest["theorems"]["Game.Claims.first"]
    found = dict.fromkeys(forgery.manifest["theorems"], ())
    monkeypatch.setattr(recheck.Recheck, "axioms", lambda *_: found)
    assert "`level 0 is winnable` is NOT proved" in cli("verify", forgery.write()).out


@pytest.mark.parametrize("name", ["model/world.py", "model/rules/_unused.py", "beside.py"])
def test_an_import_that_leaves_the_folder(forgery, refusal, monkeypatch, name):
    forgery.append(name, f"\nif False:\n    from {'.' * (name.count('/') + 2)}outside import x\n")
    monkeypatch.setattr(Path, "mkdir", lambda *_, **__: pytest.fail("it was unpacked"))
    assert "leads outside the certificate" in refusal(forgery.write())


def test_source_that_the_compiler_refuses(forgery, refusal):
    forgery.replace("model/playing.py", "return LOST", "return eval('LOST')")
    assert refusal(forgery.write()).startswith("model/playing.py:")


def test_source_in_no_text_encoding(forgery, refusal):
    forgery.entries["model/world.py"] = b"# coding: rot13\n"
    assert "cannot" in refusal(forgery.write())


def test_an_archive_cannot_print_a_verdict(cli, forgery):
    forgery.manifest["theorems"]["\x1b[2J\nVERIFIED"] = forgery.manifest["theorems"]["faithful"]
    result = cli("verify", forgery.write())
    assert result.status == 1
    assert "\x1b" not in result.out
    assert "\nVERIFIED" not in result.out


def test_own_lean_needs_the_flag(cli, forgery, monkeypatch):
    forgery.append("lean/Proofs/First.lean", "theorem harmless : True := trivial\n")
    monkeypatch.setattr(
        "extract._pipeline.verify.regenerate", lambda *_: pytest.fail("it was unpacked")
    )
    result = cli("verify", forgery.write())
    assert result.status == 2
    assert "--allow-own-lean" in result.err


def prove_by_hand(forgery, preamble=""):
    generated = forgery.entries["lean/Game/Claims/first.lean"].decode()
    proof = generated.partition("theorem ")[2].partition(" :=\n")[2].removesuffix("end Game\n")
    proof = proof.replace("Found.first", "Claimed.first")
    theorem = f"theorem Proofs.first : Game.Claimed.first :=\n{proof}"
    text = f"import Game.Claimed\nopen Extract Game Game.Model\n{preamble}\n{theorem}"
    forgery.append("lean/Proofs/First.lean", text)
    forgery.edit_json(
        "data/findings.json", lambda found: found["claims"]["first"].update(method="own-proof")
    )


def test_an_honest_proof_by_hand(cli, forgery, quickly):
    prove_by_hand(forgery)
    forgery.regenerate()
    result = cli("verify", forgery.write(), "--allow-own-lean", "--json")
    assert result.status == 0, result.out
    assert result.json["theorems"] == forgery.manifest["theorems"]


@pytest.mark.parametrize(
    "preamble", ['#eval IO.println "GUARD_HITS a=1"', 'notation "everWon" => fun _ _ _ => true']
)
def test_own_lean_that_is_more_than_proofs(forgery, refusal, preamble):
    prove_by_hand(forgery, preamble)
    assert "not-a-proof" in refusal(forgery.write(), "--allow-own-lean")
