"""The cd82 example: whole frames, with no reader and no rule."""

from pathlib import Path

import pytest

from extract import LOST, WON
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2] / "examples" / "cd82"

pytestmark = pytest.mark.xdist_group("cd82")


@pytest.mark.slow
def test_the_kernel_proves_the_model(theorems):
    assert {"pixel_faithful", "frame_faithful"} <= theorems


def test_every_layer_of_six_wins_and_a_loss_is_drawn(project):
    verdict = check_project(project)
    assert (verdict.ok, verdict.pixels.not_covered, verdict.pixels.layers) == (True, {}, 798)
    endings = {(t.before.level, t.outcome) for t in project.record.transitions}
    assert endings >= {(level, WON) for level in range(6)} | {(2, LOST)}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "kind"),
    [
        ("playing.py", " and sprite.at(x, y) >= 0", "", "layers"),
        ("playing.py", ".stamp(DIAGONALS, 0, 0)", "", "outcome"),
        ("drawing.py", "STROKE = 7", "STROKE = 6", "layers"),
        ("drawing.py", "None or w.used >= ACTIONS_ALLOWED else", "None else", "pixels"),
    ],
)
def test_a_wrong_model_is_caught(mismatches_with, name, right, wrong, kind):
    assert kind in mismatches_with(name, right, wrong)
