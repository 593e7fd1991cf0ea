import json
import os
import shutil
import subprocess
import sys

import jsonschema
import pytest

from extract._certificates.archives import read_archive
from extract._certificates.seal import _sources
from extract._lean.toolchain import toolchain

pytestmark = pytest.mark.xdist_group("certificates")


def test_the_archive_holds_every_part(sealed, repository):
    entries = read_archive(sealed)
    parts = {"Game.lean", "report.html", "lakefile.toml", "lean/Game.lean", "model/claims.txt"}
    assert parts | {"data/evidence.json", "recordings/first-run.jsonl.gz"} < set(entries)
    manifest = json.loads(entries["manifest.json"])
    schema = json.loads((repository / "extract/_schemas/manifest.schema.json").read_text())
    jsonschema.validate(manifest, schema)
    assert set(manifest["files"]) == set(entries) - {"manifest.json"}
    assert {"consistent", "pixel_faithful", "Game.Claims.first"} < set(manifest["theorems"])
    assert b"<strong>Proved.</strong>" in entries["report.html"]
    assert not [name for name in entries if str(sealed.parent).encode() in entries[name]]


def test_another_copy_packs_to_the_same_bytes(sealed, tmp_path):
    copy = shutil.copytree(sealed.with_suffix(""), tmp_path / "elsewhere")
    # Without the note of the first proof, this one reports other timings.
    shutil.rmtree(copy / ".extract" / "proofs")
    os.utime(copy / "model" / "world.py", (1e9, 1e9))
    (copy / "model" / ".notes").write_text("private")
    command = [sys.executable, "-m", "extract", "pack", "-o", "again.zip", "--json"]
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, check=True)
    assert (copy / "again.zip").read_bytes() == sealed.read_bytes()
    assert json.loads(done.stdout)["certificate"]["bytes"] == sealed.stat().st_size


@pytest.mark.slow
def test_plain_lean_checks_the_standalone_file(sealed, tmp_path):
    (tmp_path / "Game.lean").write_bytes(read_archive(sealed)["Game.lean"])
    command = [toolchain().bin / "lean", "Game.lean"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "GUARD_HITS arrows_move_one_cell=27,walls_block=8" in done.stdout
    assert "'pixel_faithful' depends on axioms" in done.stdout
    assert "'Game.Claims.first' depends on axioms" in done.stdout
    assert "sorry" not in done.stdout


def test_a_false_model_is_not_sealed(cli, maze):
    maze.replace("model/rules/walls_block.py", "nw.player == w.player", "nw.player != w.player")
    earlier = maze.write("certificate.zip", "the earlier one")
    result = cli("pack", "-C", maze.root, "-o", earlier, "--json")
    assert (result.status, result.json["ok"], result.json["certificate"]) == (1, False, None)
    assert earlier.read_text() == "the earlier one"


def test_a_false_claim_is_not_sealed(cli, sealed, tmp_path):
    copy = shutil.copytree(sealed.with_suffix(""), tmp_path / "copy")
    (copy / "model" / "claims.txt").write_text("level 0 is unwinnable\n")
    result = cli("pack", "-C", copy, "-o", tmp_path / "out.zip")
    assert result.status == 1
    assert "Nothing was written" in result.out
    assert not (tmp_path / "out.zip").exists()
    page = cli("report", "-C", copy, "-o", tmp_path / "page.html")
    assert (page.status, "refutes a claim" in page.out) == (1, True)
    assert '<span class="badge bad">refuted</span>' in (tmp_path / "page.html").read_text()


def test_python_beside_the_model_is_sealed_only_if_it_is_imported(maze):
    maze.write("shared.py", "import deeper")
    maze.write("deeper.py", "")
    maze.write("secrets.py", "")
    maze.write("model/draft.py", "not Python (")
    maze.append("model/world.py", "import shared")
    names = {path.relative_to(maze.root).as_posix() for path in _sources(maze.root)}
    assert {name for name in names if "/" not in name} == {"shared.py", "deeper.py"}


def test_the_page_shows_a_proof_only_of_these_very_sources(cli, sealed, tmp_path):
    copy = shutil.copytree(sealed.with_suffix(""), tmp_path / "copy")

    def page():
        assert cli("report", "-C", copy, "-o", tmp_path / "page.html").status == 0
        return (tmp_path / "page.html").read_text("utf-8")

    assert page().count('<span class="badge good">proved</span>') == 9
    assert "s of CPU" in page()
    rule = copy / "model" / "rules" / "walls_block.py"
    rule.write_text(rule.read_text().replace("nw.player == w.player", "w.player == nw.player"))
    stale = page()
    assert 'class="badge good"' not in stale
    assert "<strong>Not proved.</strong>" in stale
    assert "extract prove" in stale


def test_a_model_with_no_recording_is_not_said_to_fit_one(cli, maze):
    shutil.rmtree(maze.root / "recordings")
    maze.append("model/__init__.py", "from .world import Cell")
    maze.append("model/__init__.py", "LAYOUTS = [Layout((), (), Cell(3, 1), Cell(1, 1))]")
    maze.write("model/claims.txt", "level 0 is winnable")
    result = cli("pack", "-C", maze.root, "-o", maze.root / "out.zip")
    assert result.status == 0, result.out + result.err
    assert "model/claims.txt" in read_archive(maze.root / "out.zip")
    assert "only the claims are proved" in result.out
    assert "fits the record" not in result.out


@pytest.mark.slow
def test_logs_of_any_shape_are_sealed_with_their_fields(folder, cli, quickly, tmp_path):
    folder.write(
        "model/__init__.py",
        """
        from dataclasses import dataclass

        LOG_FIELDS = {"action": "op"}

        @dataclass(frozen=True)
        class World:
            total: int
            owner: str | None

        @dataclass(frozen=True)
        class Add:
            by: int

        Action = Add
        """,
    )
    folder.write(
        "model/rules/adds.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw.total == w.total + action.by
        """,
    )
    folder.write("recordings/a.csv", "op;amount;total;owner\nboot;;0;\nadd;2;2;007\n")
    states = [
        {"total": {"#bigint": str(n)}, "owner": {"tag": "Some", "value": "me"}}
        | {"mbt::actionTaken": "add", "mbt::nondetPicks": {"by": {"tag": "Some", "value": 1}}}
        for n in range(3)
    ]
    folder.write_lines([{"vars": list(states[0]), "states": states}], "recordings/b.itf.json")
    sealed = tmp_path / "sealed.zip"
    assert cli("pack", "-C", folder.root, "-o", sealed, "--field", "action.by=amount").status == 0
    result = cli("verify", sealed)
    assert result.status == 0
    assert "outside these fields: action=op, action.by=amount" in result.out
