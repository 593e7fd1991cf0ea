"""A log needs no reader, so its stored readings are held against its lines."""

import pytest

from extract._certificates.logs import log_faults
from extract._check.checking import check_project
from extract._model.project import open_project
from extract._proof.proving import job_of
from extract._recordings.folders import load_record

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
        return list(log_faults(job.source, job.evidence, recording))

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


def test_a_changed_action_or_layout(faults):
    assert "stored action" in faults(action="Close")[0]
    assert "stored layout" in faults(size=4)[0]
