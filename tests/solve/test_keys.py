"""The search's quick copies and keys find the worlds that `deepcopy` and their data give."""

from copy import deepcopy

import pytest

from extract import Outcome
from extract._engine.sources import find_source
from extract._errors import ExtractError
from extract._proof.source import ModelSource
from extract._runner.project import open_project
from extract._solve.budget import Budget
from extract._solve.levels import levels_of
from extract._solve.search import explore
from extract._starter.projects import files_of_game, write_project

MODEL = """
from dataclasses import dataclass
from enum import Enum

import numpy as np


class Action(Enum):
    ONE = 1
    TWO = 2


class Box:
    def __init__(self) -> None:
        self.n = 0


@dataclass
class World:
    part: {kind}


Layout = int
LAYOUTS = [0]


def start(layout):
    return World({first})


def step(layout, w, action):
    if action == Action.ONE:
        {one}
    else:
        {two}
    return w


def actions(layout, w):
    return list(Action)
"""
# Python's `==` takes some of these worlds for one, or cannot compare them.
CASES = {
    "order of a dict": ("dict[int, int]", "{}", "w.part[1] = 0", "w.part[2] = 0", 5),
    "order of a set": ("set[int]", "set()", "w.part.add(0)", "w.part.add(8)", 4),
    "zeros": ("float", "0.0", "w.part = -w.part", "w.part = 0.0", 2),
    "optional": ("list[int] | None", "None", "w.part = []", "w.part = [0]", 3),
    "union": ("list[int] | tuple[int, ...]", "[]", "w.part = [1]", "w.part = (1,)", 3),
    "shapes": (
        "np.ndarray",
        "np.zeros((1, 2), dtype=int)",
        "w.part = w.part.T.copy()",
        "w.part[0, 0] = 1",
        4,
    ),
    "sharing": (
        "list[Box]",
        "[Box(), Box()]",
        "w.part[1] = w.part[0]",
        "w.part[0].n = 1 - w.part[0].n",
        4,
    ),
}


def first_level(root):
    project = open_project(root, need_record=False)
    return levels_of(project, ModelSource.of(project), Budget(states=150))[0]


def both_ways(level):
    found = explore(level, level.suggested, goal=lambda _: False)
    worlds, data = [level.start], [repr(level.game.world_data(level.start))]
    for w in (w for w in worlds if len(worlds) < len(found.worlds) or not found.stopped):
        for action in level.suggested(w):
            after = level.game.model.step(level.layout, deepcopy(w), action)
            if (
                not isinstance(after, Outcome)
                and (own := repr(level.game.world_data(after))) not in data
            ):
                worlds.append(after)
                data.append(own)
    ours = [repr(level.game.world_data(w)) for w in found.worlds]
    return ours, data[: len(ours) if found.stopped else None]


@pytest.mark.parametrize("case", CASES)
def test_worlds_are_told_apart_as_in_lean(folder, case):
    kind, first, one, two, count = CASES[case]
    folder.write("model/__init__.py", MODEL.format(kind=kind, first=first, one=one, two=two))
    ours, plain = both_ways(level := first_level(folder.root))
    assert ours == plain and len(ours) == count
    assert not isinstance(level.key(level.start), str)


def test_a_games_source_gives_the_same_worlds(folder, repository):
    source = find_source(repository / "tests/games/lamps")
    write_project(folder.root, files_of_game(source.id, source.class_name, source.path))
    ours, plain = both_ways(level := first_level(folder.root))
    assert ours == plain and len(ours) > 5
    assert not isinstance(level.key(level.start), str)


def test_a_world_of_another_type_is_refused(folder):
    text = MODEL.format(kind="list[int]", first="[]", one="w.part = [1]", two="pass")
    folder.write("model/__init__.py", text)
    level = first_level(folder.root)
    level.start.part.append([])
    with pytest.raises(ExtractError, match="does not have its declared type"):
        level.key(level.start)
