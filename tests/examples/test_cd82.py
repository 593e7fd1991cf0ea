"""The cd82 example: whole frames, with the readers and rules of its draft."""

from pathlib import Path

import pytest

from extract import LOST, WON
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2] / "examples" / "cd82"

pytestmark = pytest.mark.xdist_group("cd82")


@pytest.mark.slow
def test_the_kernel_proves_the_model(theorems):
    assert {"consistent", "pixel_faithful", "frame_faithful"} <= theorems


def test_every_layer_of_six_wins_and_a_loss_is_drawn(project):
    verdict = check_project(project)
    assert (verdict.ok, verdict.pixels.not_covered, verdict.pixels.layers) == (True, {}, 798)
    endings = {(t.before.level, t.outcome) for t in project.record.transitions}
    assert endings >= {(level, WON) for level in range(6)} | {(2, LOST)}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "kind"),
    [
        ("mechanics.py", "sprite.at(point.x - at.x, point.y - at.y) != CLEAR", "True", "layers"),
        ("playing.py", ".stamp(DIAGONALS, 0, 0)", "", "outcome"),
        ("drawing.py", "STROKE = 7", "STROKE = 6", "layers"),
        ("playing.py", "== 0:\n        return nw", "< 0:\n        return nw", "pixels"),
    ],
)
def test_a_wrong_model_is_caught(mismatches_with, name, right, wrong, kind):
    assert kind in mismatches_with(name, right, wrong)


def test_a_swatch_that_is_read_wrong_breaks_a_rule(caught_by):
    assert caught_by("looking.py", "argmin", "argmax") == {"replay": True, "rules": True}
