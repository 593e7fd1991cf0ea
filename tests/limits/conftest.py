import subprocess
import sys

import pytest

MODEL = """
from dataclasses import dataclass

@dataclass(frozen=True)
class World:
    n: int

@dataclass(frozen=True)
class Tick:
    pass

Action = Tick

def start(layout: None) -> World:
    return World(0)

def step(layout: None, w: World, action: Action) -> World:
    if w.n >= 1:
        pass
    return World(w.n + 1)
"""
RULE = """
def scope_(w, action, nw, ctx):
    return None

def assert_(w, action, nw, ctx):
    return nw.n > w.n
"""


@pytest.fixture
def counter(folder):
    """Its `step` has a `pass`, which is first reached on line 3 of the log."""
    folder.write("model/__init__.py", MODEL)
    folder.write("model/rules/grows.py", RULE)
    moves = [{"action": "Tick", "state": {"n": n}} for n in (1, 2, 3)]
    folder.write_lines([{"state": {"n": 0}}, *moves], "recordings/a.jsonl")
    return folder


@pytest.fixture
def launch(counter):
    """Start the real command, which forks, in the project."""
    started = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "extract", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, cwd=counter.root, text=True, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
