"""The sp80 example: a mechanic that only the layers show."""

from pathlib import Path

import pytest

from extract import LOST, WON
from extract._check.checker import check_project

ROOT = Path(__file__).parents[2] / "examples" / "sp80"

pytestmark = pytest.mark.xdist_group("sp80")


@pytest.mark.slow
def test_the_kernel_proves_the_model(theorems):
    assert {"consistent", "pixel_faithful", "frame_faithful"} <= theorems


def test_every_layer_of_six_wins_and_three_losses_is_drawn(project):
    verdict = check_project(project)
    assert (verdict.ok, verdict.pixels.not_covered, verdict.pixels.layers) == (True, {}, 569)
    outcomes = [t.outcome for t in project.record.transitions]
    assert (verdict.levels_won, outcomes.count(LOST)) == (tuple(range(6)), 3)
    assert outcomes.count(WON) == 11


def test_water_that_flows_too_slowly_shows_only_in_the_layers(mismatches_with):
    slower = "moments += [moment, Moment()]"
    assert mismatches_with("water.py", "moments.append(moment)", slower) == {"layers"}


def test_a_wrong_count_of_pourings_is_caught(mismatches_with):
    assert "outcome" in mismatches_with("world.py", "ALLOWED = 4", "ALLOWED = 5")
