"""A log needs no reader, so its stored readings are held against its lines."""

import pytest

from extract._certificates.logs import Logs
from extract._check.checker import check_project
from extract._proof.build import job_of
from extract._recordings.folders import load_record
from extract._runner.project import open_project

MODEL = """
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Literal

class Mode(Enum):
    OFF = 0
    ON = 1

@dataclass(frozen=True)
class Open:
    by: int

@dataclass(frozen=True)
class Close:
    by: int

Action = Open | Close

@dataclass(frozen=True)
class Layout:
    size: int

@dataclass(frozen=True)
class World:
    mode: Mode
    seen: frozenset[int]
    holder: int | None
    share: Fraction
    side: Literal["left", "right"]
    pair: tuple[float, str]
    counts: dict[int, bool]
    spare: int = 7
"""
RULE = """
def scope_(w, action, nw, ctx):
    return None

def assert_(w, action, nw, ctx):
    return nw.spare == w.spare
"""
STATE = {
    "mode": 1,
    "seen": [3, 2],
    "holder": None,
    "share": "1/3",
    "side": "left",
    "pair": [1, "a"],
    "counts": {"4": True},
}


@pytest.fixture
def faults(folder):
    folder.write("model/__init__.py", MODEL)
    folder.write("model/rules/spare_stays.py", RULE)

    def log(size=3, action="Open", **changes):
        lines = [
            {"state": STATE | {"mode": "off"}, "layout": {"size": size}},
            {"action": {"type": action, "by": 1}, "state": STATE | changes},
        ]
        return folder.write_lines(lines, "recordings/log.jsonl")

    log()
    project = open_project(folder.root)
    job = job_of(project, check_project(project))

    def run(**changes):
        (recording,) = load_record([log(**changes)]).recordings
        return list(Logs(job.source, job.evidence, set()).faults(recording))

    return run


def test_an_honest_log(faults):
    assert faults() == faults(mode="ON", seen=[2, 3, 2], spare=7) == []


def test_a_changed_state(faults):
    changes = {
        "mode": 0,
        "seen": [3],
        "holder": 0,
        "share": "1/2",
        "side": "right",
        "pair": [1, "b"],
        "counts": {"5": True},
        "spare": 8,
    }
    for name, value in changes.items():
        expected = ["recordings/log.jsonl:2: the stored state is not the logged one"]
        assert faults(**{name: value}) == expected, name


def test_a_line_that_check_refuses_is_refused_in_its_words(faults):
    assert "state.holder must be a whole number, not true" in faults(holder=True)[0]
    assert "state.side must be one of" in faults(side="up")[0]
    assert "action must be one of Open, Close" in faults(action="Slam")[0]


def test_a_changed_action_or_layout(faults):
    assert "stored action" in faults(action="Close")[0]
    assert "stored layout" in faults(size=4)[0]


TYPES = """
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

from extract import Between

def twice(n):
    return 2 * n

class Mode(Enum):
    OFF = auto()
    ON = auto()

class Size(Enum):
    SMALL = -1
    LARGE = 2 * 4

class Point(NamedTuple):
    x: int
    y: int = 5

Side = Literal["left", "right"]
ORIGIN = Point(0, y=1)
"""


@pytest.fixture
def held(folder):
    """Seal a log of a world with this one field, then hold other lines to the data."""

    def run(declared, sealed, *others, source=""):
        world = f"@dataclass(frozen=True)\nclass World:\n    it: {declared}\n"
        folder.write("model/__init__.py", TYPES + world + source)
        folder.write("model/rules/any.py", RULE.replace("nw.spare == w.spare", "True"))

        def log(state, action="up"):
            lines = [{"state": state}, {"action": action, "state": state}]
            return folder.write_lines(lines, "recordings/log.jsonl")

        log(sealed)
        project = open_project(folder.root)
        job = job_of(project, check_project(project))
        logs = Logs(job.source, job.evidence, set())
        assert not list(logs.faults(project.record.recordings[0]))
        for other in others:
            (recording,) = load_record([log(other)]).recordings
            assert list(logs.faults(recording)), other
        return logs.partly_held

    return run


@pytest.mark.parametrize(
    ("declared", "sealed", "other"),
    [
        ("int", 2, None),
        ("int = 7", 8, None),
        ("int = -7", None, 7),
        ("bool | int", 1, True),
        ("float", 0.0, -0.0),
        ("Fraction | float", 3, 3.0),
        ("float | Fraction", 3, "3"),
        ("Fraction", "1 / 3", "1/4"),
        ("Literal[1, 2]", 1, True),
        ("Literal[Side, 'up']", "left", "up"),
        ("'Optional[Mode]' = Mode.ON", 1, None),
        ("Mode = Mode.ON", None, 1),
        ("Point = ORIGIN", None, [0, 5]),
        ("Point", {"x": 1}, {"y": 5}),
        ("Point", [1, 2], {"x": 1}),
        ("frozenset[Point] = frozenset({Point(1)})", None, []),
        ("tuple[int, ...] | frozenset[int]", [2, 1], [1, 2]),
        ("frozenset[int] | tuple[int, ...]", [2, 1], [1, 3]),
        ("dict[int, int] = field(default_factory=dict)", None, {"1": 1}),
        ("list[int] = field(default_factory=lambda: [1])", None, []),
        ("dict[int, int]", [[1, 2], [1, 3]], {"1": 2}),
        ("Annotated[int, Between(0, 3)]", 3, 4),
        ("Size", "large", -1),
        ("np.ndarray", [[1, 2]], [1, 2]),
        ("NDArray[np.int8] | None", [1], [2]),
        ("np.ndarray[tuple[int], np.dtype[np.bool_]]", [1, 0], [1, 1]),
        ("deque[int]", [1, 2], [2, 1]),
        ("Counter[str]", {"a": 1}, {"a": 2}),
        ("OrderedDict[str, int]", {"a": 1, "b": 1}, {"b": 1, "a": 1}),
        ("defaultdict[str, list[int]]", {"a": [1]}, {"a": []}),
    ],
)
def test_a_line_gives_exactly_the_stored_value(held, declared, sealed, other):
    """None leaves the field out."""
    states = ({} if value is None else {"it": value} for value in (sealed, other))
    assert held(declared, *states) == 0


@pytest.mark.parametrize(("declared", "state"), [("int = twice(3)", {}), ("Size", {"it": 8})])
def test_what_the_source_computes_is_taken_as_stored_and_counted(held, declared, state):
    assert held(declared, state, {"it": -1}) == 2


def test_a_state_is_read_as_what_observe_returns(held):
    source = """
def start(layout): return World(1)
def step(layout, w, action): return w
def observe(layout, w) -> Point: return Point(w.it)
"""
    assert held("int", {"x": 1}, {"it": 1}, {"x": 2}, source=source) == 0


def test_a_class_may_hold_itself(held):
    assert (
        held("'World | None' = None", {"it": {"it": None}}, {"it": None}, {"it": {"it": {}}}) == 0
    )


def test_an_alias_may_hold_itself(held):
    tree = "Tree = int | tuple['Tree', ...]\n"
    assert held("'Tree'", {"it": []}, {"it": [1, [2]]}, source=tree) == 0
