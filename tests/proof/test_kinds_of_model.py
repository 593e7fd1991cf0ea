"""Models with more, or less, than the toy has."""

import json
import subprocess
from pathlib import Path

import pytest

from extract._check.checker import check_project
from extract._lean.files import write_files
from extract._proof import pieces
from extract._proof.build import build, job_of, prove_job
from extract._proof.collector import gather_layouts
from extract._proof.generator import generate
from extract._proof.source import ModelSource
from extract._recordings.episodes import Record
from extract._runner.project import open_project
from tests.proof.toy import MODEL, PLAY, command, edit, extract, lines, proved, record, write_toy

ROOT = Path(__file__).parents[2]
TAPE = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Action:
    at: int

@dataclass
class World:
    cells: list[int]

def start(layout):
    return World([0] * 5)

def step(layout, w, action):
    w.cells[action.at] = 1
    return w
"""
HIDDEN_STATE = """
@dataclass(frozen=True)
class View:
    x: int
    fuel: int


def observe(layout: Layout, w: World) -> View:
    return View(w.x, w.fuel)


UNDRAWN = ((4, 2, 9, 1),)
ALLOW_UNREADABLE = True
"""
COUNTER = """\
from dataclasses import dataclass


@dataclass(frozen=True)
class World:
    total: int


@dataclass(frozen=True)
class Add:
    amount: int


@dataclass(frozen=True)
class Clear:
    pass


Action = Add | Clear


def start(layout) -> World:
    return World(0)


def step(layout, w: World, action: Action) -> World:
    return World(w.total + action.amount if isinstance(action, Add) else 0)
"""
GROWS = """\
NEEDS = ()


def scope_(w, action, nw, ctx):
    return None if ctx["k"] < 2 else "late"


def assert_(w, action, nw, ctx):
    return w is not None and nw is not None and nw.total > w.total
"""


def python_only(path):
    path.write_text(path.read_text() + 'PYTHON_ONLY = "a trial"\n')


def test_a_reader_and_a_rule_are_enough(tmp_path):
    write_toy(tmp_path)
    write_files(tmp_path, {"model/__init__.py": MODEL.partition("def start")[0]})
    python_only(tmp_path / "model/rules/follows.py")
    result = proved(tmp_path)
    assert list(result["theorems"]) == ["consistent", "guard_hits"]
    assert (result["guard_hits"], result["python_only"]) == ({"restarts": 2}, ["follows"])
    python_only(tmp_path / "model/rules/restarts.py")
    refused = extract(tmp_path, "prove")
    assert refused.returncode == 2
    assert "nothing about the record would be proved" in refused.stderr


def test_hidden_state_undrawn_regions_and_a_missing_first_screen(tmp_path):
    model = write_toy(tmp_path) / "model/__init__.py"
    edit(model, "    fuel: int\n", "    fuel: int\n    keys: int = 0\n")
    edit(model, "return w\n", "return World(w.x, w.fuel, w.keys + 1)\n")
    edit(model, "World(top.index(9), bar.count(2)) if 9", "View(top.index(9), bar.count(2)) if 9")
    edit(model, "if 9 in top", "if 9 in top[:3]")
    model.write_text(model.read_text() + HIDDEN_STATE)
    recorded = lines()[1:]
    recorded[3]["data"]["frame"][0][2][7] = 1
    record(tmp_path, recorded)
    pixels = proved(tmp_path)["theorems"]["pixel_faithful"]
    assert "pixelsOutside undrawn 8 3 = 20" in pixels["statement"]
    assert "9 screens" in pixels["description"]
    assert "83.3%" in pixels["description"]
    recorded[3]["data"]["frame"][0][2][3] = 1
    record(tmp_path, recorded)
    project = open_project(tmp_path)
    verdict = check_project(project)
    (failure,) = prove_job(job_of(project, verdict), verdict, tmp_path).failures
    assert (failure.line, "render" in failure.cause) == (4, True)


def test_a_system_with_no_screen_and_its_own_actions(tmp_path):
    write_files(tmp_path, {"model/__init__.py": COUNTER, "model/rules/grows.py": GROWS})
    log = [
        {"state": {"total": 0}},
        {"action": {"type": "Add", "amount": 2}, "state": {"total": 2}},
        {"action": {"type": "Add", "amount": 3}, "state": {"total": 5}},
        {"action": "Clear", "state": {"total": 0}},
    ]
    record(tmp_path, log)
    result = proved(tmp_path)
    assert result["guard_hits"] == {"grows": 2}
    assert "faithful" in result["theorems"]
    assert "pixel_faithful" not in result["theorems"]


@pytest.mark.parametrize(("rounds", "theorems"), [(1, 1), (1100, 4)])
def test_a_theorem_takes_fewer_steps_where_a_step_does_more(rounds, theorems, tmp_path):
    loop = f"    for _ in range({rounds}):\n        w.cells[action.at] = 1\n"
    write_files(tmp_path, {"model/__init__.py": TAPE.replace("    w.cells[action.at] = 1\n", loop)})
    step = {"action": {"at": 0}, "state": {"cells": [1, 0, 0, 0, 0]}}
    record(tmp_path, [{"state": {"cells": [0] * 5}}, *[step] * 16])
    project = open_project(tmp_path)
    files = job_of(project, check_project(project)).generate().files
    assert files["lean/Game/Recordings/Run.lean"].count("theorem piece") == theorems


def test_an_attempt_may_span_pieces_and_modules(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 2)
    monkeypatch.setattr(pieces, "MODULE", 2)
    record(write_toy(tmp_path), lines(("reset", 1, *["key"] * 7, 2, *PLAY[-3:])))
    project = open_project(tmp_path)
    verdict = check_project(project)
    proof = prove_job(job_of(project, verdict), verdict, tmp_path)
    assert proof.failures == ()
    assert "import Game.Recordings.Run\n" in (
        tmp_path / "lean/Game/Recordings/Run_2.lean"
    ).read_text("utf-8")
    assert "Game.Levels.L0_winnable" in proof.theorems


def test_layouts_alone_give_a_project(tmp_path):
    model = write_toy(tmp_path) / "model/__init__.py"
    model.write_text(model.read_text() + "LAYOUTS = [Layout(3)]\n")
    (tmp_path / "recordings/run.jsonl").unlink()
    source = ModelSource(tmp_path)
    evidence = gather_layouts(open_project(tmp_path, need_record=False), source)
    proof, _ = build(tmp_path, generate(source, evidence, Record()), label=None)
    assert list(proof.theorems) == ["Game.unsolvable_of_invariant"]


def test_the_root_project_is_current_and_proved():
    assert extract(ROOT, "lean", "--check").returncode == 0
    output = subprocess.run(command(ROOT, "prove", "--json"), capture_output=True, check=True)
    result = json.loads(output.stdout)
    assert result["check"]["transitions"] == 2166
    assert {f"Game.Levels.L{n}_winnable" for n in range(7)} <= set(result["theorems"])
    assert min(result["guard_hits"].values()) > 0
    for name in ("consistent", "guard_hits", "faithful", "pixel_faithful"):
        assert "Classical.choice" not in result["theorems"][name]["axioms"]


def test_a_long_list_in_the_world_shortens_the_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "_ITEMS", 5)
    write_files(tmp_path, {"model/__init__.py": TAPE})
    states = [{"cells": [1] * n + [0] * (5 - n)} for n in range(3)]
    moves = [{"action": {"at": n}, "state": state} for n, state in enumerate(states[1:])]
    record(tmp_path, [{"state": states[0]}, *moves])
    project = open_project(tmp_path)
    verdict = check_project(project)
    assert prove_job(job_of(project, verdict), verdict, tmp_path).failures == ()
    text = (tmp_path / "lean/Game/Recordings/Run.lean").read_text("utf-8")
    assert text.count("theorem piece") == 3


SHELVES = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Action:
    name: str

@dataclass
class Shelf:
    counts: dict[str, dict[int, int]]

@dataclass
class World:
    shelves: list[Shelf | int]
    last: tuple[int, dict[str, int] | None]

def start(layout):
    return World([Shelf({"z": {2: 0, 1: 0}}), 7], (0, None))

def step(layout, w, action):
    shelf = w.shelves[0]
    if isinstance(shelf, Shelf):
        counts = {**shelf.counts, action.name: {len(shelf.counts): 1}}
        return World([Shelf(counts), 7], (1, {name: 1 for name in counts}))
    return w
"""


GAUGES = """
from collections import Counter, deque
from dataclasses import dataclass
from typing import Literal

Action = Literal["look", "flip"]
UNLOGGED = ("flip",)

@dataclass
class World:
    level: float
    sign: float
    tally: Counter[str]
    last: deque[int]

def start(layout):
    return World(0, 0.0, Counter(), deque(maxlen=1))

def step(layout, w, action):
    if action == "flip":
        w.level, w.sign = w.level + 0.5, -w.sign
        w.tally["flips"] += 0
        w.last.append(1)
    return w
"""


def test_values_that_python_finds_equal_are_equal_for_the_kernel(tmp_path):
    write_files(tmp_path, {"model/__init__.py": GAUGES})
    first = {"level": 0, "sign": 0, "tally": {}, "last": []}
    later = first | {"level": 1.5, "last": [1]}
    record(tmp_path, [{"state": first}, {"action": "look", "state": later}])
    assert "Python's run has 3 more" in proved(tmp_path)["theorems"]["faithful"]["description"]


def test_a_log_may_have_a_dicts_keys_in_any_order(tmp_path):
    def state(counts, last):
        shelf = {"type": "Shelf", "counts": {**counts, "z": {"1": 0, "2": 0}}}
        return {"shelves": [shelf, 7], "last": last}

    write_files(tmp_path, {"model/__init__.py": SHELVES})
    added = state({"a": {"1": 1}}, [1, {"a": 1, "z": 1}])
    record(tmp_path, [{"state": state({}, [0, None])}, {"action": {"name": "a"}, "state": added}])
    assert "observePlainly" in proved(tmp_path)["theorems"]["faithful"]["statement"]

    added["last"][1]["z"] = 2
    record(tmp_path, [{"state": state({}, [0, None])}, {"action": {"name": "a"}, "state": added}])
    project = open_project(tmp_path)
    verdict = check_project(project)
    (failure,) = prove_job(job_of(project, verdict), verdict, tmp_path).failures
    assert failure.line == 2
