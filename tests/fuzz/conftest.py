import textwrap

import pytest

TANK = '''
"""A tank that is filled and drained, with no screen and no recording."""

from dataclasses import dataclass, replace
from typing import Annotated

from extract import LOST, WON, Between, Outcome


@dataclass(frozen=True)
class Valve:
    turns: int
    is_open: bool


@dataclass(frozen=True)
class World:
    level: int
    valve: Valve


@dataclass(frozen=True)
class Fill:
    amount: int


@dataclass(frozen=True)
class Turn:
    pass


Action = Fill | Turn


def start(layout) -> World:
    return World(0, Valve(0, False))


def step(layout, w: World, action: Action) -> World | Outcome:
    if isinstance(action, Turn):
        return replace(w, valve=Valve(w.valve.turns + 1, not w.valve.is_open))
    if w.valve.is_open and action.amount > 0:
        return replace(w, level=w.level + action.amount)
    return w


def is_low(layout, w: World) -> bool:
    return w.level < 100


def is_untouched(layout, w: World) -> bool:
    return w.level == 0


def turns_are_counted(layout, w: World, k: int) -> bool:
    return w.valve.turns <= k


def turns(layout, w: World, action: Action) -> bool:
    return isinstance(action, Turn)
'''
FILLS = """
if isinstance(action, Fill) and w.valve.is_open and action.amount > 0:
    return nw.level == w.level + action.amount
return nw.level == w.level
"""
TURNS = """
if isinstance(action, Turn):
    return nw.valve.turns == w.valve.turns + 1 and nw.valve.is_open != w.valve.is_open
return nw.valve == w.valve
"""


@pytest.fixture
def add_rule(folder):
    def add(name, body, scope="None", header=""):
        folder.write(
            f"model/rules/{name}.py",
            f"{header}\n\ndef scope_(w, action, nw, ctx):\n    return {scope}\n\n"
            f"def assert_(w, action, nw, ctx):\n{textwrap.indent(body, '    ')}\n",
        )

    return add


@pytest.fixture
def tank(folder, add_rule):
    """A model with actions of its own, whose two rules pin every field."""
    folder.write("model/__init__.py", TANK)
    add_rule("fills", FILLS, header="from .. import Fill")
    add_rule("valve_turns", TURNS, header="from .. import Turn")
    return folder


@pytest.fixture
def fuzz(cli):
    """A short run without Lean. Later flags override these."""

    def run(project, *flags):
        return cli("fuzz", "-C", project.root, "--steps", 600, "--calls", 0, *flags)

    return run


@pytest.fixture
def run_pasted():
    """Run the one test in a printed file."""

    def run(text):
        names = {}
        exec(text, names)
        [test] = [value for name, value in names.items() if name.startswith("test_")]
        test()

    return run
