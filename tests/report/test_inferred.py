"""Chance, unlogged steps and layers, on the page and in the terminal."""

import pytest

pytestmark = pytest.mark.xdist_group("browser")
MODEL = '''
"""A post office, which does not log its deliveries."""
from dataclasses import dataclass
from extract import choose

@dataclass(frozen=True)
class World:
    sent: int
    waiting: int

@dataclass(frozen=True)
class Send: ...

@dataclass(frozen=True)
class Deliver: ...

Action = Send | Deliver
UNLOGGED = (Deliver,)
PARTIAL_LOG = True

def start(layout):
    return World(0, 0)

def step(layout, w, action):
    if isinstance(action, Send):
        count = choose([1, 5])
        return World(w.sent + count, w.waiting + count)
    return World(w.sent, max(0, w.waiting - 1))
'''


@pytest.fixture
def post(folder):
    def write(*states):
        folder.write("model/__init__.py", MODEL)
        lines = [{"action": "Send", "state": state} for state in states]
        folder.write_lines([{"state": {"sent": 0}}, *lines], "recordings/run.jsonl")
        return folder.root

    return write


def test_inferred_steps_and_choices_stand_apart(report, post):
    page = report(post({"sent": 5}, {"sent": 6, "waiting": 5}))
    assert "1 of 3 steps" in page.inner_text("#inference")
    page.click("#forward")
    assert page.inner_text("#choices").strip() == "Choosing 5"
    assert page.inner_text("#inferred") == ""
    assert "waiting" not in page.inner_text("#state .logged")
    assert "waiting" in page.inner_text("#state table")
    page.select_option("#marked", "inferred")
    page.click("#next-mark")
    assert page.inner_text("#position") == "Step 2 of 3 · before line 3"
    assert page.inner_text("#action") == "Deliver()"
    assert page.inner_text("#inferred") == "inferred: it has no line"


def test_a_line_that_nothing_explains_shows_the_nearest_runs(report, post, cli):
    root = post({"sent": 5}, {"sent": 7, "waiting": 5})
    page = report(root, status=1)
    card = " ".join(page.inner_text("#failures").split())
    assert "No run of the model explains this line" in card
    assert "Deliver(), then Send() choosing 1 gives World(sent=6, waiting=5)" in card
    assert "Recorded sent 6 7" in card
    assert '"sent"' in page.inner_text("#state .logged")
    text = " ".join(cli("check", "-C", root, "--no-lean").out.split())
    assert "Deliver(), then Send() choosing 1 gives World(sent=6, waiting=5)" in text
    assert "ruled out by expected recorded sent 6 7" in text


def test_a_wrong_layer_is_drawn_beside_the_recorded_one(report, maze, cli):
    lines = maze.read_lines()
    (settled,) = lines[1]["data"]["frame"]
    lines[1]["data"]["frame"] = [[[9] * 64] * 64, settled]
    maze.write_lines(lines[:2])
    animate = (
        "def animate(layout, w, action):\n    return [Screen.blank(64, 64, 9).fill(3, 4, 1, 1, 8)]"
    )
    maze.append("model/__init__.py", f"from extract import Screen\n{animate}")
    page = report(maze.root, status=1)
    assert "in layer 0, 1 pixel differs" in page.inner_text("#failures")
    colour = "(one) => one.getContext('2d').getImageData(900, 900, 1, 1).data.join()"
    assert page.locator(".panels canvas").nth(1).evaluate(colour) == "30,147,255,255"
    text = cli("check", "-C", maze.root, "--no-lean").out
    assert "Layers: 1 mismatch" in text
    assert len(text.splitlines()) < 40
