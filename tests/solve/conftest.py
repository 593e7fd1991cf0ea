"""Small models, each with something that a careless solver would get wrong."""

import pytest

from extract._proof.source import ModelSource
from extract._runner.project import open_project
from extract._solve.budget import Budget
from extract._solve.levels import levels_of

CORRIDOR = """
from dataclasses import dataclass
from enum import Enum

from extract import LOST, WON, Outcome


class Action(Enum):
    WALK = 1
    BACK = 2
    JUMP = 3


@dataclass(frozen=True)
class Layout:
    cells: str


@dataclass(frozen=True)
class World:
    at: int


def start(layout: Layout) -> World:
    return World(0)


def step(layout: Layout, w: World, action: Action) -> World | Outcome:
    at = max(0, w.at + {Action.WALK: 1, Action.BACK: -1, Action.JUMP: 2}[action])
    cell = layout.cells[at % len(layout.cells)]
    if cell == "!":
        raise ValueError("a trap")
    if cell == "#":
        return w
    return WON if cell == "G" else LOST if cell == "x" else World(at)


def actions(layout: Layout, w: World) -> list[Action]:
    return [Action.WALK, Action.BACK]
"""


@pytest.fixture
def corridor(folder):
    """Levels drawn as text: G wins, x loses, # blocks and ! raises. `actions` never jumps."""

    def write(*levels, more=""):
        layouts = f"LAYOUTS = [Layout(cells) for cells in {levels!r}]"
        folder.write("model/__init__.py", f"{CORRIDOR}\n\n{layouts}\n")
        folder.append("model/__init__.py", more)
        return folder

    return write


@pytest.fixture
def levels():
    """A project's levels, for tests that need no Lean."""

    def load(folder, **limits):
        project = open_project(folder.root, need_record=False)
        return levels_of(project, ModelSource(folder.root), Budget(**limits))

    return load
