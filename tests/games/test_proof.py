"""A game's own source, in Lean and in a certificate."""

import pytest

from extract._certificates.archives import read_archive
from extract._lean.checker import build_project
from tests.certificates.forgery import Forgery

RULE = """
def scope_(w, action, nw, ctx):
    return None if ctx["level"] == ctx["level_next"] else "a win"

def assert_(w, action, nw, ctx):
    return nw.display.falls >= w.display.falls
"""
TABLE = "model/lamps.py"


def test_a_game_is_proved_and_sealed(cli, lamps, tmp_path):
    lamps.write("model/rules/falls_add_up.py", RULE)
    proved = cli("prove", "-C", lamps.root, "--json").json
    # Level 1 was won only after a fall, and so from another state than its first.
    levels = {name for name in proved["theorems"] if "winnable" in name}
    assert proved["ok"] and levels == {"Game.Levels.L0_winnable"}
    assert {"consistent", "faithful", "pixel_faithful"} <= proved["theorems"].keys()
    assert cli("pack", "-C", lamps.root, "-o", tmp_path / "lamps.zip").status == 0
    entries = read_archive(tmp_path / "lamps.zip")

    def refusal(change):
        change(forgery := Forgery(entries, tmp_path / "forged.zip"))
        result = cli("verify", forgery.write())
        assert result.status == 1
        return result.out + result.err

    def with_table(path, text):
        def change(data):
            tables = data["shapes"]["tables"]
            tables[path] = tables.get(path, "") + text

        return lambda forgery: forgery.edit_json("data/evidence.json", change)

    for path, text in [
        ("model/rules/falls_add_up.py", "assert_ = lambda w, action, nw, ctx: True\n"),
        (TABLE, "level = 1\n"),
        ("arcengine/base_game.py", "MAX_FRAME_PER_ACTION = 1\n"),
    ]:
        assert "stands in for more than a table" in refusal(with_table(path, text))
    assert "engine/arcengine is missing" in refusal(
        lambda forgery: forgery.entries.pop("engine/arcengine/__init__.py")
    )


def test_the_kernel_refuses_a_screen_that_the_game_does_not_draw(cli, unplayed, play):
    project = unplayed
    play("right click:20,20")
    lines = project.read_lines()
    lines[-1]["data"]["frame"][-1][30][30] ^= 1
    project.write_lines(lines)
    assert cli("lean", "-C", project.root).status == 0
    (error, *_) = build_project(project.root, label=None).errors
    assert "does not fit the record" in error.text


@pytest.mark.slow
def test_its_certificate_verifies_with_claims(cli, lamps, tmp_path):
    lamps.append("model/__init__.py", "def has_moved(layout, w):\n    return w.walker.x == 3")
    lamps.write("model/claims.txt", "reachable has_moved\nlevel 1 is winnable\n")
    assert cli("pack", "-C", lamps.root, "-o", tmp_path / "lamps.zip").status == 0
    verified = cli("verify", tmp_path / "lamps.zip", "--json").json
    assert verified["ok"] and "Game.Claims.reachable_has_moved" in verified["theorems"]
    assert any("its constants levels, sprites" in gap for gap in verified["not_established"])
