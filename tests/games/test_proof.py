"""A game's own source, in Lean and in a certificate."""

from types import SimpleNamespace

import pytest

from extract._certificates import games
from extract._certificates.archives import read_archive
from extract._certificates.manifests import Refused
from extract._lean.checker import build_project
from extract._types.shapes import Shapes
from tests.certificates.forgery import Forgery

RULE = """
def scope_(w, action, nw, ctx):
    return None if ctx["level"] == ctx["level_next"] else "a win"

def assert_(w, action, nw, ctx):
    return nw.display.falls >= w.display.falls
"""
GAME = "model/lamps.py"


def test_a_game_is_proved_but_not_with_one_pixel_changed(cli, lamps):
    lamps.write("model/rules/falls_add_up.py", RULE)
    proved = cli("prove", "-C", lamps.root, "--json").json
    # Level 1 was won only after a fall, and so from another state than its first.
    levels = {name for name in proved["theorems"] if "winnable" in name}
    assert proved["ok"] and levels == {"Game.Levels.L0_winnable"}
    assert {"consistent", "faithful", "pixel_faithful"} <= proved["theorems"].keys()

    # The same project, so that its model is built only once.
    lines = lamps.read_lines()[:3]
    lines[-1]["data"]["frame"][-1][30][30] ^= 1
    lamps.write_lines(lines)
    assert cli("lean", "-C", lamps.root).status == 0
    (error, *_) = build_project(lamps.root, label=None).errors
    assert "does not fit the record" in error.text


@pytest.mark.parametrize(
    ("path", "text", "is_refused"),
    [
        (GAME, "import numpy\nlevels = (None,)\n", False),
        (GAME, "level = (None,)\n", True),
        (GAME, "levels = 4\n", True),
        (GAME, "WALLS = ()\n", True),
        (GAME, "levels, abs = (None,), None\n", True),
        (GAME, "sprites = {'glow': intrinsic.instance(lambda: 0)}\n", True),
        (GAME, "def levels(): pass\n", True),
        ("model/rules/falls_add_up.py", "NEEDS = ()\n", True),
        ("arcengine/base_game.py", "MAX_FRAME_PER_ACTION = 1\n", True),
    ],
)
def test_a_certificates_data_may_stand_only_for_a_table(unplayed, path, text, is_refused):
    unplayed.write("model/rules/falls_add_up.py", f"NEEDS = ('w',){RULE}")
    unplayed.append(GAME, "WALLS = (1, 2)")
    source = SimpleNamespace(root=unplayed.root, engine=True, shapes=Shapes(tables={path: text}))
    assert any(games.table_faults(source)) == is_refused


def test_a_certificate_must_hold_its_engine(unplayed):
    with pytest.raises(Refused, match="engine/arcengine is missing"):
        games.sealed_engine(unplayed.root)


@pytest.mark.slow
def test_its_certificate_verifies_with_claims(cli, lamps, tmp_path):
    lamps.append("model/__init__.py", "def has_moved(layout, w):\n    return w.walker.x == 3")
    lamps.write("model/claims.txt", "reachable has_moved\nlevel 1 is winnable\n")
    assert cli("pack", "-C", lamps.root, "-o", tmp_path / "lamps.zip").status == 0
    verified = cli("verify", tmp_path / "lamps.zip", "--json").json
    assert verified["ok"] and "Game.Claims.reachable_has_moved" in verified["theorems"]
    assert any("its constants levels, sprites" in gap for gap in verified["not_established"])
    forgery = Forgery(read_archive(tmp_path / "lamps.zip"), tmp_path / "forged.zip")
    forgery.replace("data/evidence.json", "import numpy", "level = 1\\nimport numpy")
    assert "stands in for more than a table" in cli("verify", forgery.write()).out
