"""A world that holds the standard library's objects."""

import random

DICE = """
import random
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from enum import Enum


class Action(Enum):
    ROLL = "roll"


@dataclass(frozen=True)
class Layout:
    seed: int


class World:
    def __init__(self, layout):
        self.dice = random.Random(layout.seed)
        self.seen = Counter()
        self.by_parity = defaultdict(list)
        self.recent = deque(maxlen=2)


@dataclass(frozen=True)
class View:
    label: str


LAYOUTS = [Layout(7)]


def start(layout):
    return World(layout)


def step(layout, w, action):
    face = w.dice.randint(1, 6)
    w.seen[face] += 1
    w.by_parity[face % 2].append(face)
    w.recent.append(face)
    return w


def observe(layout, w) -> View:
    return View("%s of %02d" % (list(w.recent), w.seen.total()))
"""
RULE = """
def scope_(w, action, nw, ctx):
    return None


def assert_(w, action, nw, ctx):
    return int(nw.label.rsplit(None, 1)[1]) == int(w.label[-2:]) + 1
"""


def test_the_kernel_rolls_the_recorded_dice(folder, cli):
    dice = random.Random(7)
    faces = [dice.randint(1, 6) for _ in range(3)]
    lines = [{"state": {"label": f"{faces[:n][-2:]} of {n:02}"}} for n in range(4)]
    folder.write("model/__init__.py", DICE)
    folder.write("model/rules/counted.py", RULE)
    rolls = [line | {"action": "roll"} for line in lines[1:]]
    folder.write_lines([lines[0], *rolls], "recordings/run.jsonl")
    proved = cli("prove", "-C", folder.root)
    assert proved.status == 0, proved.out + proved.err
