"""The claims of the repository's own projects."""

import re
import shutil
from pathlib import Path

import pytest

import extract
from extract._claims.plan import plan_of
from extract._pipeline.prove import checked_project

SYSTEMS = sorted(path.name for path in Path(__file__).with_name("systems").iterdir())


def copied(project, folder):
    for name in ("model", "recordings"):
        if (project / name).exists():
            shutil.copytree(project / name, folder / name)
    for levels in project.glob("*.xsb"):
        shutil.copy(levels, folder)
    return folder


@pytest.mark.slow
def test_sokoban_is_proved_by_automation(repository, tmp_path):
    printed = extract.prove(copied(repository / "examples" / "sokoban", tmp_path)).as_json()
    assert {claim["status"] for claim in printed["claims"].values()} == {"proved"}
    assert printed["ok"]


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_is_settled_with_no_help(repository, tmp_path, name):
    root = copied(repository / "tests" / "claims" / "systems" / name, tmp_path)
    path = root / "model" / "claims.txt"
    path.write_text(re.sub(" using .*", "", path.read_text()))
    for claim in extract.prove(root).as_json()["claims"].values():
        assert claim["refutation" if claim["name"].startswith("false") else "theorem"], claim


def only_the_shrinking_claim(repository, folder):
    path = copied(repository, folder) / "model" / "claims.txt"
    path.write_text(path.read_text().splitlines()[-1])
    return folder


def test_another_shrink_code_refutes_the_claim_of_tn36(repository, tmp_path, without_lean):
    root = only_the_shrinking_claim(repository, tmp_path)
    codes = root / "model" / "derive" / "codes.py"
    codes.write_text(codes.read_text().replace("case 9:", "case 9 | 4:"))
    paths = [root / "recordings" / "win.jsonl.gz"]
    (result,) = plan_of(*checked_project(root, paths), paths).results(None)
    assert (result.status, result.cause, result.run.level) == ("refuted", "the level is won", 3)


@pytest.mark.slow
def test_a_level_that_other_recordings_lack_is_skipped(cli, maze):
    maze.write("model/claims.txt", "level 7 is winnable\nlevels 0, 7 are winnable\n")
    result = cli("prove", "-C", maze.root, maze.root / "recordings")
    assert result.status == 0
    assert "skipped: these recordings show none of its levels" in result.out
    assert "proved by a run; no layout, so skipped: 7" in result.out
    assert cli("prove", "-C", maze.root).status == 2
