"""Runs of a model: written as ITF, read back, and taken on a real system."""

import json
from dataclasses import dataclass, field

import pytest

from extract import LOST, ExtractError, load
from extract._fuzz.traces import write_traces
from extract._fuzz.worded_runs import worded_run
from extract._recordings.actions import format_action
from extract._runner.project import open_project
from extract.testing import drive

QUEUE = """
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import Annotated, Literal
from extract import LOST, Between, choose

@dataclass(frozen=True)
class Layout:
    room: int

LAYOUTS = [Layout(2), Layout(3)]

class Mode(Enum):
    OPEN = 1
    SHUT = 2

@dataclass(frozen=True)
class Put:
    item: Annotated[int, Between(0, 3)]
    by: Literal["a", "b choosing c"] | None = None

@dataclass(frozen=True)
class Take:
    pass

@dataclass(frozen=True)
class Switch:
    to: Mode

Action = Put | Take | Switch

@dataclass(frozen=True)
class World:
    items: tuple[int, ...]
    mode: Mode
    seen: frozenset[tuple[int, bool]]
    counts: dict[int, int]
    last: Put | Take | None
    share: Fraction = Fraction(1, 3)
    heat: float = 0.1

def start(layout):
    return World((), MODE, frozenset(), {}, None)

def step(layout, w, action):
    if isinstance(action, Switch):
        return replace(w, mode=action.to)
    if isinstance(action, Take):
        return replace(w, items=w.items[1:], last=action) if w.items else w
    if w.mode is Mode.SHUT or IS_LOST:
        return w
    if len(w.items) == layout.room:
        return LOST
    seen = w.seen | {(action.item, True)}
    return World((*w.items, action.item), w.mode, seen, w.counts | {action.item: 1}, action)
"""
RULE = """
def scope_(w, action, nw, ctx): return None
def assert_(w, action, nw, ctx): return len(nw.items) <= {}
"""
SHOWN = ("seen", "counts", "last", "share", "heat")


@pytest.fixture
def queue(folder):
    def written(*, by_chance=False, most=3):
        mode, lost = (
            ("choose(list(Mode))", "choose([False, True])") if by_chance else ("Mode.OPEN", "False")
        )
        folder.write("model/__init__.py", QUEUE.replace("MODE", mode).replace("IS_LOST", lost))
        folder.write("model/rules/short.py", RULE.format(most))
        return folder.root

    return written


@dataclass
class Queue:
    """It has types of its own."""

    layout: object
    items: list = field(default_factory=list)
    mode: str = "open"

    def step(self, action):
        match type(action).__name__:
            case "Switch":
                self.mode = action.to.name.lower()
            case "Take":
                self.take()
            case "Put" if self.mode == "open":
                return self.put(action.item)
        return None

    def take(self):
        del self.items[:1]

    def put(self, item):
        self.items.append(item)
        return LOST if len(self.items) > self.layout.room else None

    def state(self):
        return {"items": self.items, "mode": self.mode}


class Stack(Queue):
    def take(self):
        del self.items[-1:]


def failure(*arguments, **options):
    with pytest.raises(AssertionError) as caught:
        drive(*arguments, **{"ignore": SHOWN, "runs": 20} | options)
    return str(caught.value)


def test_a_faithful_system_passes_with_what_was_tried(queue):
    effective = drive(queue(), Queue, ignore=SHOWN, runs=20)
    assert list(effective) == ["Put", "Switch", "Take"]
    assert min(effective.values()) > 10


def test_a_bug_is_shown_by_a_shortest_run(queue):
    lines = failure(queue(), Stack).splitlines()
    assert [line.split()[1][:3] for line in lines[1:-1]] == ["Put", "Put", "Tak"]
    assert lines[-1].startswith("items")


def test_each_way_to_fail_is_named(queue):
    class Endless(Queue):
        def put(self, item):
            self.items.append(item)

    class Fragile(Queue):
        def take(self):
            self.items.pop(0)

    root = queue()
    assert "the run: the model has LOST, and the system goes on" in failure(root, Endless)
    assert failure(root, Fragile).startswith("The system raised IndexError")
    assert "heat: the model has 0.1, and the system shows no such" in failure(
        root, Queue, ignore=SHOWN[:-1]
    )
    assert "at the start" in failure(root, lambda layout: Queue(layout, [7]))


def test_a_run_that_compares_nothing_does_not_pass(queue, folder):
    root = queue()
    with pytest.raises(ExtractError, match="every field is ignored"):
        drive(root, Queue, ignore=(*SHOWN, "items", "mode"))
    with pytest.raises(ExtractError, match="no field 'itmes'"):
        drive(root, Queue, ignore="itmes")
    folder.append("model/__init__.py", "def actions(layout, w): return [Take()]")
    assert "nothing was tested" in failure(root, Queue)


def test_a_system_may_do_whatever_some_choice_allows(queue):
    class Lossy(Queue):
        def put(self, item):
            return super().put(item) if item else None

    model = load(queue(by_chance=True))
    assert drive(model, Lossy, ignore=SHOWN, runs=20)
    assert "The model allows" in failure(model, lambda layout: Queue(layout, [7]))
    assert "Take()" in failure(model, Stack)


class Obedient(Queue):
    def __init__(self, layout, choices):
        super().__init__(layout, mode=choices[0].name)
        self.mode = self.mode.lower()

    def step(self, action, choices):
        return None if choices == (True,) else super().step(action)


def test_a_system_may_be_told_the_choices(queue, cli, tmp_path):
    class Deaf(Obedient):
        def step(self, action, choices):
            return super().step(action, ())

    root = queue(by_chance=True)
    assert drive(root, Obedient, ignore=SHOWN, runs=20)
    assert "choosing True" in failure(root, Deaf)
    assert cli("walk", "-C", root, "-o", tmp_path / "t").status == 0
    assert drive(root, Obedient, ignore=SHOWN, traces=tmp_path / "t")
    assert ".itf.json:" in failure(root, Deaf, traces=tmp_path / "t")


@pytest.mark.parametrize("by_chance", [False, True])
def test_walks_are_read_back(by_chance, queue, cli, tmp_path):
    root = queue(by_chance=by_chance)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert (
            cli("walk", "-C", root, "-o", tmp_path / name, "--seed", seed, "--runs", 4).status == 0
        )
    a, b, c = ((tmp_path / name / "walk-0.itf.json").read_text() for name in "abc")
    assert a == b != c
    trace = json.loads(a)
    assert all(state.keys() >= set(trace["vars"]) for state in trace["states"])
    assert trace["states"][0]["last"] == {"tag": "None", "value": {"#tup": []}}
    assert trace["states"][0]["layout::room"] == {"#bigint": "2"}
    result = cli("check", "--no-lean", "--json", "-C", root, tmp_path / "a").json
    assert (result["ok"], result["warnings"]) == (True, [])
    assert result["replay"]["steps"] == result["transitions"] > 20


def test_a_games_walks_are_read_back_as_screens(maze, cli, tmp_path):
    assert cli("walk", "-C", maze.root, "-o", tmp_path / "t", "--runs", 4).status == 0
    result = cli("check", "--no-lean", "--json", "-C", maze.root, tmp_path / "t").json
    assert (result["ok"], result["warnings"]) == (True, [])
    assert result["replay"]["steps"] > 20


def test_only_its_own_traces_are_replaced(queue, cli, tmp_path):
    walk = ("walk", "-C", queue(), "-o", tmp_path / "t", "--steps", 2, "--runs")
    cli(*walk, 3)
    (tmp_path / "t" / "walk-mine.itf.json").write_text("{}")
    cli(*walk, 1)
    assert sorted(path.name[5:-9] for path in (tmp_path / "t").iterdir()) == ["0", "mine"]
    (tmp_path / "t" / "walk-0.itf.json").write_text("{}")
    assert "no trace that extract wrote" in cli(*walk, 1).err


def test_a_counterexample_fails_the_check_that_reads_it(queue, cli, tmp_path):
    root = queue(most=1)
    assert cli("fuzz", "-C", root, "--no-lean", "--steps", 50, "--itf", tmp_path / "t").status == 1
    result = cli(
        "check", "--no-lean", "--json", "-C", root, tmp_path / "t/fuzz-rule-short.itf.json"
    )
    assert (result.json["transitions"], result.json["rules"]["short"]["violations"]) == (2, 1)


def test_a_run_is_found_again_from_its_words(queue, tmp_path):
    project = open_project(queue(by_chance=True), need_record=False)
    texts = [
        "start choosing Mode.SHUT",
        "Switch(to=Mode.OPEN)",
        "Put(item=1, by='b choosing c') choosing True",
        "Put(item=2, by=None) choosing False",
    ]
    run = worded_run(project, 1, texts)
    assert list(map(format_action, run.actions)) == texts
    (path,) = write_traces(project, {"../a claim": run}, tmp_path, "claim")
    items = [state["items"] for state in json.loads(path.read_text())["states"]]
    assert (path.name, items) == ("claim-.._a_claim.itf.json", [[], [], [], [{"#bigint": "2"}]])


def test_a_trace_alone_can_be_the_model(queue, folder, cli, tmp_path):
    cli("walk", "-C", root := queue(), "-o", tmp_path / "t")
    folder.append("model/__init__.py", "del start, step")
    assert drive(root, Queue, ignore=SHOWN, traces=tmp_path / "t")
    assert "items" in failure(root, Stack, traces=tmp_path / "t")


@pytest.mark.slow
def test_plans_and_refuted_claims_are_written(maze, cli, tmp_path):
    maze.write("model/claims.txt", "stuck: level 0 is unwinnable\n")
    assert cli("solve", "-C", maze.root, "--itf", tmp_path / "t").status == 0
    assert cli("prove", "-C", maze.root, "--itf", tmp_path / "t").status == 1
    names = sorted(path.name[:-9] for path in (tmp_path / "t").iterdir())
    assert names == ["claim-stuck", "solve-level-0", "solve-level-1"]
    result = cli("check", "--no-lean", "--json", "-C", maze.root, tmp_path / "t").json
    assert (result["ok"], result["levels_won"]) == (True, [0, 1])


def test_a_trace_that_names_no_actions_is_driven_by_those_inferred(queue, cli, tmp_path):
    cli("walk", "-C", root := queue(), "-o", tmp_path / "t", "--runs", 1, "--seed", 3)
    trace = json.loads((path := tmp_path / "t/walk-0.itf.json").read_text())
    for state in trace["states"]:
        del state["mbt::actionTaken"], state["mbt::nondetPicks"]
    path.write_text(json.dumps(trace))
    assert drive(root, Queue, ignore=SHOWN, traces=path)["Put"]
    trace["states"][1]["heat"] = 7
    path.write_text(json.dumps(trace))
    with pytest.raises(ExtractError, match="json:2: the trace is no run of the model"):
        drive(root, Queue, ignore=SHOWN, traces=path)


def test_a_run_on_which_step_raises_keeps_its_last_action(queue, folder, cli, tmp_path):
    root = queue()
    folder.replace("model/__init__.py", "last=action) if w.items else w", "heat=1 / len(w.items))")
    assert (
        "step raised in a run that ends with" in cli("walk", "-C", root, "-o", tmp_path / "t").err
    )
    assert cli("fuzz", "-C", root, "--no-lean", "--steps", 50, "--itf", tmp_path / "t").status == 1
    result = cli("check", "--no-lean", "-C", root, tmp_path / "t/fuzz-function-step.itf.json")
    assert result.status == 1
    assert "after Take()\n  step raised ZeroDivisionError" in result.out
