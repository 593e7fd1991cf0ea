"""A project small enough to prove in seconds: click a dot along a row, onto the goal."""

import json
import subprocess
import sys

from extract import Screen
from extract._lean.checker import build_project
from extract._lean.files import write_files

MODEL = '''\
"""Click a dot onto the goal before the fuel runs out."""

from dataclasses import dataclass

from extract import LOST, WON, Click, Move, Outcome, Screen, Sprite, Unreadable

GAME = "toy"
DOT = Sprite.parse("9")


@dataclass(frozen=True)
class Layout:
    goal: int


@dataclass(frozen=True)
class World:
    x: int
    fuel: int


def read_layout(level, screens):
    return Layout(screens[0].rows()[0].index(4))


def read(layout, screen, previous):
    top, bar, _ = screen.rows()
    return World(top.index(9), bar.count(2)) if 9 in top else Unreadable("no dot")


def start(layout: Layout) -> World:
    return World(0, 4)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    if not isinstance(action, Click):
        return w
    if action.x == layout.goal:
        return WON
    return World(action.x, w.fuel - 1) if w.fuel > 1 else LOST


def render(layout: Layout, w: World) -> Screen:
    screen = Screen.blank(8, 3, 0).fill(layout.goal, 0, 1, 1, 4)
    return screen.fill(0, 1, w.fuel, 1, 2).stamp(DOT, w.x, 0)
'''
FOLLOWS = '''\
"""The dot goes to the column that was clicked."""

from extract import Click


def scope_(w, action, nw, ctx):
    if ctx["level"] != ctx["level_next"]:
        return "the level ended"
    return None if isinstance(action, Click) else "no click"


def assert_(w, action, nw, ctx):
    return isinstance(action, Click) and nw.x == action.x
'''
RESTARTS = '''\
"""A reset fills the tank."""

from extract import RESET

NEEDS = ("nw",)


def scope_(w, action, nw, ctx):
    return None if action == RESET else "no reset"


def assert_(w, action, nw, ctx):
    return nw.fuel == 4
'''
GOALS = (5, 6)
# A column to click, "reset" or "key". It repeats a transition, loses once and wins both levels.
PLAY = ("reset", 1, "reset", 1, 2, "key", 3, 1, "reset", 2, 5, 3, 6)


def lines(play=PLAY):
    """The recording of a run of the real game."""
    level, x, fuel, found = 0, 0, 4, []
    for action in play:
        state, data = "NOT_FINISHED", {"id": 0 if action == "reset" else 1}
        if action == "reset":
            x, fuel = 0, 4
        elif action != "key":
            data, x, fuel = {"id": 6, "data": {"x": action, "y": 0}}, action, fuel - 1
            if x == GOALS[level]:
                level, x, fuel = level + 1, 0, 4
            state = "WIN" if level == len(GOALS) else state if fuel else "GAME_OVER"
        rows = Screen.blank(8, 3, 0).rows()
        if state == "NOT_FINISHED":
            rows[0][GOALS[level]], rows[0][x], rows[1][:fuel] = 4, 9, [2] * fuel
        fields = {"state": state, "levels_completed": level, "action_input": data, "frame": [rows]}
        found.append({"data": {"game_id": "toy", **fields}})
    return found


def record(root, recorded, name="recordings/run.jsonl"):
    write_files(root, {name: "".join(json.dumps(line) + "\n" for line in recorded)})


def write_toy(root):
    rules = {"model/rules/follows.py": FOLLOWS, "model/rules/restarts.py": RESTARTS}
    write_files(root, {"model/__init__.py": MODEL, **rules})
    record(root, lines())
    return root


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def command(root, *arguments):
    return [sys.executable, "-m", "extract", *arguments, "-C", str(root)]


def extract(root, *arguments):
    result = subprocess.run(command(root, *arguments), capture_output=True, text=True, check=False)
    assert "Traceback" not in result.stderr
    return result


def proved(root, *paths):
    result = extract(root, "prove", "--json", *map(str, paths))
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)


def lake_build(root):
    return build_project(root, label=None)


def lean_files(root):
    """Each file's text, and when it was written."""
    paths = [*root.glob("lean/**/*"), *root.glob("lake*"), root / "lean-toolchain"]
    return {
        path.relative_to(root).as_posix(): (path.read_text(), path.stat().st_mtime_ns)
        for path in paths
        if path.is_file()
    }
