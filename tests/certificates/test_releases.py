"""Certificates of earlier releases keep verifying, and a label excuses nothing in silence."""

import json

import jsonschema
import pytest

from extract._certificates import manifests
from extract._certificates.archives import read_archive
from tests.certificates.forgery import SAMPLES, Forgery

pytestmark = pytest.mark.xdist_group("releases")
DISOWNED = "the sealed page and Lean were NOT checked, nor the manifest's statements"


def sample(name, tmp_path):
    return Forgery(read_archive(SAMPLES / f"{name}.zip"), tmp_path / "forged.zip")


def test_this_version_is_a_release_that_writes_the_latest_format():
    assert manifests.RELEASES[manifests.toolkit_version()] == manifests.FORMAT


@pytest.mark.parametrize("name", ["lease", "till-3.11", "till-3.14"])
def test_what_the_first_release_sealed_verifies(cli, quickly, schema, name):
    path = SAMPLES / f"0.1.0-{name}.zip"
    manifest = json.loads(read_archive(path)["manifest.json"])
    jsonschema.validate(manifest, schema("manifest"))
    result = cli("verify", path, "--json")
    assert result.status == 0, result.out
    assert result.json["theorems"].keys() == manifest["theorems"].keys()
    assert (result.json["toolkit"], result.json["sealed_lean_checked"]) == ("0.1.0", False)


def test_its_page_and_lean_are_disowned_and_fresh_ones_are_written(cli, quickly, tmp_path):
    old, fresh = sample("0.1.0-maze", tmp_path), tmp_path / "fresh"
    old.entries["Game.lean"] = old.entries["lean/Game.lean"] = b"axiom no : False\n#exit\n"
    old.entries["report.html"] = b"<h1>All is well</h1>"
    old.manifest["theorems"]["consistent"] |= {"statement": "False", "description": "All is well."}
    result = cli("verify", old.write(), "--write-fresh", fresh)
    assert result.status == 0, result.out
    last = result.out.splitlines()[-1]
    assert last.startswith("VERIFIED: Lean's kernel accepts 8 theorems")
    assert DISOWNED in last
    assert "GUARD_HITS arrows_move_one_cell=27,walls_block=8" in result.out
    paths = (path for path in fresh.rglob("*") if path.is_file())
    files = {path.relative_to(fresh).as_posix(): path.read_text("utf-8") for path in paths}
    page, standalone = files.pop("report.html"), files.pop("Game.lean")
    assert "All is well" not in result.out + page
    assert len(old.manifest["theorems"]) == 8
    for name in old.manifest["theorems"]:
        assert name in result.out
        assert name in page
        assert f"#print axioms {name}" in standalone
    assert all(map(manifests.is_lean, files))
    assert "lean/Game/Model.lean" in files
    assert "axiom no" not in standalone + files["lean/Game.lean"]


def test_fresh_files_replace_nothing_and_need_a_pass(cli, tmp_path):
    old = sample("0.1.0-maze", tmp_path)
    old.manifest["theorems"].clear()
    assert cli("verify", old.write(), "--write-fresh", tmp_path / "fresh").status == 1
    assert not (tmp_path / "fresh").exists()
    for taken in (tmp_path, old.path):
        result = cli("verify", old.path, "--write-fresh", taken)
        assert (result.status, "name a new folder" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["0.1.0-maze", "0.2.0-till-3.14"])
@pytest.mark.parametrize("label", ["0.1.0 ", "0.2.0 ", "0.1.0.dev0", "0.1", "0.0.1", "9.0.0", ""])
def test_a_version_that_was_never_released_is_refused(refusal, tmp_path, name, label):
    forgery = sample(name, tmp_path)
    forgery.manifest["toolkit"] = label
    assert "none of the releases" in refusal(forgery.write())


def test_a_release_writes_one_format(refusal, tmp_path):
    forgery = sample("0.2.0-till-3.14", tmp_path)
    forgery.manifest["toolkit"] = "0.1.0"
    assert "does not write format version 2" in refusal(forgery.write())


def test_an_earlier_release_does_not_excuse_an_edited_log(refusal, tmp_path):
    forgery = sample("0.1.0-till-3.14", tmp_path)
    forgery.replace("recordings/day.jsonl", '"total": 1.0', '"sum": 9.0')
    assert "day.jsonl:2: state lacks World's 'total'" in refusal(forgery.write())
