"""A model whose world is a graph of plain objects, which `step` changes in place."""

import pytest

from extract._claims import additions
from extract._proof.source import ModelSource
from extract._runner.driver import Driver
from extract._runner.project import open_project

YARD = """
from dataclasses import dataclass
from enum import Enum

from extract import WON


class Action(Enum):
    PUSH = "push"
    NEXT = "next"


class Stop:
    def __init__(self, place):
        self.place = place


class Layout:
    def __init__(self, places, goal):
        self.stops = [Stop(place) for place in places]
        self.goal = goal


class Crate:
    def __init__(self, yard, place):
        self.yard, self.place = yard, place

    def push(self):
        if all(other is self or other.place != self.place + 1 for other in self.yard.crates):
            self.place += 1
            self.yard.pushes = min(self.yard.pushes + 1, 3)


class World:
    def __init__(self, layout):
        self.crates = [Crate(self, stop.place) for stop in layout.stops]
        self.held = self.crates[0]
        self.pushes = 0


@dataclass
class View:
    places: list[int]
    held: int


LAYOUTS = [Layout([0, 2], 4)]


def start(layout):
    return World(layout)


def step(layout, w, action):
    if action is Action.PUSH:
        w.held.push()
    else:
        w.held = w.crates[(w.crates.index(w.held) + 1) % len(w.crates)]
    return WON if w.held.place == layout.goal else w


def observe(layout, w) -> View:
    return View([crate.place for crate in w.crates], w.crates.index(w.held))


def apart(layout, w):
    return len({crate.place for crate in w.crates}) == len(w.crates)
"""
RULE = """
def scope_(w, action, nw, ctx):
    return None


def assert_(w, action, nw, ctx):
    return 0 <= sum(nw.places) - sum(w.places) <= 1 < ctx["layout"].goal
"""
STEPS = [("push", 1, 2, 0), ("push", 1, 2, 0), ("next", 1, 2, 1), ("push", 1, 3, 1)]
ROWS = """
from dataclasses import dataclass


@dataclass
class Layout:
    rows: list[list[int]]


@dataclass
class World:
    first: list[int]
    second: list[int]


LAYOUTS = [Layout({rows})]


def start(layout):
    return {start}


def step(layout, w, action):
    w.first.append(1)
    return w
"""


@pytest.fixture
def yard(folder):
    folder.write("model/__init__.py", YARD)
    folder.write("model/rules/one_at_a_time.py", RULE)
    lines = [{"action": name, "state": {"places": [a, b], "held": n}} for name, a, b, n in STEPS]
    folder.write_lines([{"state": {"places": [0, 2], "held": 0}}, *lines], "recordings/run.jsonl")
    return folder


@pytest.mark.parametrize("in_full", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_it_is_proved_sealed_and_verified(yard, cli, monkeypatch, request, in_full):
    if not in_full:
        # A search proves the first claim, after inductions that take a minute to give up.
        monkeypatch.setattr(additions, "HEARTBEATS", 3000)
        request.getfixturevalue("quickly")
    yard.write("model/claims.txt", "always apart\nlevel 0 is winnable\n")
    packed = cli("pack", "-C", yard.root, "-o", yard.root / "certificate.zip")
    assert packed.status == 0, packed
    verified = cli("verify", yard.root / "certificate.zip", "--json")
    assert verified.status == 0, verified
    assert "faithful" in verified.out


def test_a_copy_in_the_place_of_a_shared_object_is_a_mismatch(yard, cli):
    yard.replace("model/__init__.py", "w.held.push()", "Crate(w, w.held.place).push()")
    checked = cli("check", "-C", yard.root)
    assert checked.status == 1
    assert "places" in checked.out


def test_fuzzing_and_the_page_cope_with_a_circle(yard, cli):
    assert cli("fuzz", "-C", yard.root, "--steps", "200").status == 0
    assert cli("report", "-C", yard.root, "-o", yard.root / "page.html").status == 0


def test_a_step_leaves_its_callers_world_alone(yard):
    model = open_project(yard.root).model
    driver, layout = Driver(model), model.layouts[0]
    first = driver.start(layout)
    second = driver.step(layout, first, model.module.Action.PUSH)
    assert (first.held.place, second.held.place) == (0, 1)
    assert second.held is second.crates[0] and second.held.yard is second


@pytest.mark.parametrize(
    ("rows", "start", "is_shared"),
    [
        ("[[0], [0]]", "World(layout.rows[0][:], [])", False),
        ("[[0], [0]]", "World(*layout.rows)", True),
        ("[[0]]", "World(row := [0], row)", True),
        ("[[0]] * 2", "World(*[row for row in layout.rows])", True),
    ],
)
def test_a_list_that_a_world_may_hold_twice_is_shared_from_step_to_step(
    folder, rows, start, is_shared
):
    folder.write("model/__init__.py", ROWS.format(rows=rows, start=start))
    source = ModelSource.of(open_project(folder.root, need_record=False))
    assert ("Py.Store" in source.translation.text) == is_shared


TALLY = """
from typing import Any, Literal, TypedDict

{world}
Action = Literal["add", "clear"]


def start(layout):
    return {{"total": 0, "seen": [], "last": None}}


def step(layout, w, action):
    w["total"] += 1
    w["last"] = action
    w["seen"].append(w["total"]) if action == "add" else w["seen"].clear()
    return w
"""


@pytest.mark.parametrize(
    ("world", "command"),
    [
        ("World = dict[str, Any]", "check"),
        ("World = dict", "check"),
        ("class World(TypedDict): total: int; seen: list[int]; last: str | None", "pack"),
    ],
)
def test_a_world_may_be_a_dict_of_mixed_values(folder, cli, world, command):
    folder.write("model/__init__.py", TALLY.format(world=world))
    rule = RULE.replace(RULE[RULE.index("0 <=") :], 'nw["total"] == w["total"] + 1')
    folder.write("model/rules/counts.py", rule)
    first, second = {"total": 0, "seen": [], "last": None}, {"total": 1, "seen": [1], "last": "add"}
    folder.write_lines([{"state": first}, {"action": "add", "state": second}], "recordings/a.jsonl")
    result = cli(
        command, "-C", folder.root, *["-o", folder.root / "sealed.zip"] * (command == "pack")
    )
    assert result.status == 0, result
    assert "would refuse" not in result.out + result.err
