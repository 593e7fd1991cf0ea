"""The twins that the kernel runs in place of `step`, `observe` and the rules."""

from extract._lean.checker import check_text
from extract._lean.files import write_files
from tests.proof.toy import proved, record

MODEL = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Action:
    item: int

@dataclass(frozen=True)
class World:
    items: tuple[int, ...]
    turn: int

def start(layout):
    return World((), 0)

def is_full(w):
    # With an unknown length, the kernel would take this sum apart one by one.
    return len(w.items) + 900_000_000 > 900_000_005

def step(layout, w, action):
    last = None if is_full(w) else action.item
    return World(w.items if last is None else (*w.items, last), w.turn + 1)

def size(w):
    return len(w.items)

def doubled0(w):
    return w.turn

{}

@dataclass(frozen=True)
class View:
    size: int
    turn: int

def observe(layout, w) -> View:
    return View(size(w), w.turn if w.turn >= 0 else doubled30(w))
""".format(
    "\n".join(
        f"def doubled{n + 1}(w):\n    return doubled{n}(w) + doubled{n}(w)" for n in range(30)
    )
)


def test_calls_are_written_out_as_far_as_that_is_cheap(tmp_path):
    write_files(tmp_path, {"model/__init__.py": MODEL})
    first, *later = ({"state": {"size": n, "turn": n}} for n in range(3))
    record(tmp_path, [first, *({"action": {"item": 7}, **line} for line in later)])
    assert "faithful" in proved(tmp_path)["theorems"]
    shown = "import Game\n#print Game.Replay.step_twin'\n#print Game.Replay.observe_twin'"
    step, observe = (one.text for one in check_text(shown, project=tmp_path).messages)
    assert "Game.step" in step.partition("val :=")[2]
    assert "len w0" in observe and "Model.size" not in observe and "Model.doubled" in observe
