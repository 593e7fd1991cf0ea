"""`extract prove --profile`, and the forecast of a slow build."""

import jsonschema
import msgspec
import pytest

from extract._pipeline.profile import Profiled
from extract._pipeline.prove import checked_project
from extract._profile import forecast, profiler
from extract._profile.advice import Cost, advice_for
from extract._profile.profiler import Profile
from extract._profile.sample import sample_of, theorems_of
from extract._profile.stopwatch import Timing
from extract._proof.build import job_of
from extract._terminal.profiles import print_profile

HOT = "return sorted([(cell.x * 37 + cell.y) * i % 101 for i in range(80)])[-1]  # \x1b[31m"
# Python pays more for this than for the other, but the kernel never needs its value.
IDLE = "spare = sorted([cell.x * i % 101 for i in range(400)])"
PLANTED = f"""
def weight(cell: Cell) -> int:
    {IDLE}
    if cell.x < -5:
        return spare[0]
    {HOT}
"""


@pytest.fixture
def slow_maze(maze):
    maze.replace(
        "model/playing.py", "in layout.walls:", "in layout.walls or weight(target) == 500:"
    )
    maze.append("model/playing.py", PLANTED)
    return maze


def test_the_planted_line_is_found(slow_maze, cli, schema, capfd, monkeypatch):
    monkeypatch.setattr(profiler, "_goes_on", lambda timing, _: timing.moves < 6)
    result = cli("prove", "--profile", "--json", "-C", slow_maze.root)
    assert (result.status, result.json["theorems"]) == (0, {})
    jsonschema.validate(result.json, schema("prove"))
    assert not (slow_maze.root / "lean").exists()

    found = msgspec.convert(result.json["profile"], Profile)
    hot, text = found.lines[0], (slow_maze.root / "model/playing.py").read_text().split("\n")
    assert (hot.path, hot.function, hot.source) == ("model/playing.py", "weight", HOT)
    assert text[hot.line - 1].strip() == HOT and hot.share > 0.5 and "sorting" in hot.suggestion
    assert sum(one.share for one in found.lines if one.source == IDLE) < 0.01
    assert found.functions[0].name == "weight" and (found.sampled, found.transitions) == (6, 39)
    assert {"paint", "unpacking the record"} <= {one.name for one in found.functions}
    assert sum(one.share for one in found.functions) == pytest.approx(1, abs=0.02)

    print_profile(Profiled(checked_project(slow_maze.root, None)[1], found))
    shown = capfd.readouterr().out
    assert f"model/playing.py:{hot.line}\n  hint: sorting" in shown and "\x1b" not in shown
    assert shown.endswith("PROFILED: 6 of 39 transitions. Nothing is proved.\n")


def test_a_false_model_gets_no_profile(maze, cli):
    maze.replace("model/playing.py", "cell.x + 1", "cell.x + 2")
    result = cli("prove", "--profile", "--json", "-C", maze.root)
    assert (result.status, result.json["ok"], result.json["profile"]) == (1, False, None)


def test_a_slow_build_says_so_unless_it_is_built(maze, cli, monkeypatch):
    monkeypatch.setattr(forecast, "_FEWEST_MOVES", 1)
    monkeypatch.setattr(forecast, "SLOW_SECONDS", 0)
    first = cli("prove", "--json", "-C", maze.root)
    assert first.status == 0 and "This will be slow: the kernel needs about" in first.err
    assert "of CPU for 37 recorded moves" in first.err and "--profile" in first.err
    # The modules that were built for the forecast are counted too.
    assert first.json["modules_built"] == 6
    (maze.root / "lean/Game/Model.lean").touch()
    assert "slow" not in cli("prove", "-C", maze.root).err


def test_a_sample_is_spread_grows_and_repeats_nothing(maze):
    whole = theorems_of(job_of(*checked_project(maze.root, None)))
    sample = sample_of(whole)
    moves = [move for one in sample for move in one.piece.moves]
    assert len(set(moves)) == len(moves) <= sum(map(len, whole))
    assert len(sample[0]) == 1 and max(map(len, sample)) >= 4
    assert len({one.piece.attempt for one in sample[:4]}) > 1


def test_an_estimate_goes_by_the_longer_stretches():
    assert Timing([(1, 5.0), (1, 1.0), (2, 1.0), (8, 1.0)]).rate == 0.2


@pytest.mark.parametrize(
    ("costs", "expected"),
    [
        ({"Py.get": Cost(9000, 2), "+": Cost(100, 2)}, "a list is walked"),
        ({"Py.get": Cost(9000, 100)}, "every round of a loop"),
        ({"Screen.fromRows": Cost(90000, 1), "Py.map": Cost(9000, 1)}, "converts every pixel"),
        ({"Py.get": Cost(900, 1)}, None),
        ({"Py.unheardOf": Cost(9000, 1)}, None),
    ],
)
def test_advice_is_for_what_the_time_goes_to(costs, expected):
    assert expected in advice_for(costs) if expected else advice_for(costs) is None
