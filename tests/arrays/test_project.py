"""A model with arrays in its world and its layout, through the commands."""

import re
import subprocess
import sys

import numpy as np
import pytest

from extract import _types as t
from extract._types.base import ValueMismatch, to_data

LIGHTS = """
from dataclasses import dataclass
from enum import Enum

import numpy as np

from extract import WON


class Action(Enum):
    ROW = 1
    ROLL = 2


@dataclass(frozen=True)
class Layout:
    first: np.ndarray


@dataclass(frozen=True)
class World:
    lights: np.ndarray


LAYOUTS = [Layout(np.array([[1, 1], [0, 0], [1, 1]], np.int8)), Layout(np.eye(2, dtype=bool))]


def start(layout):
    return World(layout.first.copy())


def step(layout, w, action):
    lights = np.roll(w.lights, int(action is Action.ROLL), axis=0)
    if action is Action.ROW:
        lights[0] = lights[0] == 0
    return World(lights) if lights.any() else WON
"""


def test_levels_are_solved_and_shown_unwinnable(folder, cli, monkeypatch):
    folder.write("model/__init__.py", LIGHTS)
    monkeypatch.chdir(folder.root)
    out = cli("solve").out
    assert "ROW ROLL ROW" in out and "SOLVED: 1 winnable, 1 unwinnable." in out, out


@pytest.mark.slow
def test_claims_about_an_array_are_proved_and_refuted(folder, cli):
    folder.write("model/__init__.py", LIGHTS)
    folder.append("model/__init__.py", "def even(layout, w): return bool(w.lights.sum() % 2 == 0)")
    folder.append("model/__init__.py", "def full(layout, w): return bool(w.lights.all())")
    folder.write("model/claims.txt", "kept: always even\nfilled: never full in level 0\n")
    claims = cli("prove", "-C", folder.root, "--json").json["claims"]
    assert (claims["kept"]["status"], claims["kept"]["method"]) == ("proved", "search")
    assert claims["filled"]["status"] == "refuted"
    assert "array([[1, 1], [1, 1], [1, 1]], dtype=int8)" in claims["filled"]["run"]["world"]


def test_a_wrong_cell_that_no_rule_rejects_is_named(folder, cli):
    folder.write("model/__init__.py", LIGHTS)
    rule = "def scope_(w, action, nw, ctx): return None\n"
    rule += "def assert_(w, action, nw, ctx): return nw.lights.shape == w.lights.shape\n"
    folder.write("model/rules/keeps_its_shape.py", rule)
    out = cli("fuzz", "-C", folder.root, "--no-lean", "--steps", 200).out
    assert re.search(r"every rule accepts \w+ at \[\d, \d\].* in place of \w+\n", out), out


@pytest.mark.parametrize(
    "value",
    [np.array([[-128, 127]], np.int8), np.array([2**40, -1]), np.zeros((2, 0, 3), bool)],
    ids=["bytes", "wide", "empty"],
)
def test_an_array_comes_back_from_its_data(value):
    back = t.ARRAY.rebuild(t.ARRAY.validate(to_data(value, t.ARRAY)), None)
    assert back.dtype == value.dtype and np.array_equal(back, value)


@pytest.mark.parametrize(
    "data",
    [
        ["int8", [2], "00"],
        ["uint8", [1], "ff"],
        ["float64", [1], "00"],
        ["int8", [0, 2**40], ""],
        3,
    ],
)
def test_stored_data_that_is_no_array_is_refused(data):
    with pytest.raises(ValueMismatch):
        t.ARRAY.validate(data)


def test_floats_in_a_world_are_named():
    with pytest.raises(ValueMismatch, match=r"integers or booleans.*found one of float64"):
        to_data(np.zeros(2), t.ARRAY)


def test_the_compiler_does_not_import_numpy():
    code = "import sys, extract._compiler.program; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
