"""Traces of Quint and Apalache."""

import json
from dataclasses import dataclass, make_dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

import pytest

from extract import ExtractError
from extract._recordings.episodes import UNNAMED
from extract._recordings.folders import load_record
from extract._runner.typed_json import Misfit, TypedReader

SAMPLES = Path(__file__).with_name("samples")
Idle, Arrive, Call, Finish, Busy = (
    make_dataclass(name, [("who", str)] * has_who, frozen=True)
    for name, has_who in (("Idle", 0), ("Arrive", 1), ("Call", 1), ("Finish", 0), ("Busy", 1))
)
Held = make_dataclass("Held", [("by", str), ("until_tick", int)], frozen=True)
Vote = Enum("Vote", "NONE YES")


@dataclass(frozen=True)
class Desk:
    waiting: frozenset[str]
    served: dict[str, int]
    desk: Idle | Busy


@pytest.fixture
def load(tmp_path):
    def loaded(states, fields=None, indent=None, **others):
        trace = {"vars": list(states[0]), "states": states, **others}
        (path := tmp_path / "a.itf.json").write_text(json.dumps(trace, indent=indent))
        return load_record([tmp_path if indent else path], fields=fields)

    return loaded


def test_quints_actions_and_picks():
    frames = list(load_record([SAMPLES / "desk.itf.json"]).frames)
    read = TypedReader().read
    actions = [read(frame.action.value, Arrive | Call | Finish, "") for frame in frames[1:]]
    assert (frames[0].action, actions) == (None, [Arrive("p"), Call("p"), Finish()])
    assert [read(frame.shown.value, Desk, "") for frame in frames[2:]] == [
        Desk(frozenset(), {"p": 0}, Busy("p")),
        Desk(frozenset(), {"p": 1}, Idle()),
    ]


def test_a_trace_may_name_no_actions(load):
    states = [{"m::n": {"#bigint": str(n)}, "m::size": 3} for n in (-1, 10**30)]
    first, second = load(states, params=["m::size"], loop=0).frames
    assert (first.action, first.logged_layout.value) == (None, {"size": 3})
    assert (second.action, second.shown.value) == (UNNAMED, {"n": 10**30})


def test_a_variable_may_hold_the_action(load):
    states = [{"n": n, "action": {"tag": tag, "value": "p"}} for n, tag in enumerate(["a", "call"])]
    assert "--field action=action" in load(states).warnings[0].hint
    _, second = load(states, {"action": "action"}).frames
    assert TypedReader().read(second.action.value, Arrive | Call, "") == Call("p")
    assert second.shown.value == {"n": 1}


def test_a_projects_fields_leave_a_complete_trace_alone():
    record = load_record([SAMPLES / "desk.itf.json"], fields={"state": "a.b", "action": "a.c"})
    assert (len(list(record.transitions)), record.warnings) == (3, ())


def test_a_state_has_its_own_line(load):
    states = [{"n": 1}] * 3
    assert [frame.line for frame in load(states).frames] == [1, 2, 3]
    assert [frame.line for frame in load(states, indent=1).frames] == [6, 9, 12]


def test_a_first_line_may_hold_part_of_a_trace(folder):
    path = folder.write("a.json", '{"#meta": {},\n "vars": ["n"], "states": [{"n": 1},\n{"n": 2}]}')
    assert [frame.line for frame in load_record([path]).frames] == [2, 3]


def variant(tag, value=None):
    return {"tag": tag, "value": {"#tup": []} if value is None else value}


@pytest.mark.parametrize(
    ("written", "kind", "value"),
    [
        (variant("None"), str | None, None),
        (variant("Some", {"#bigint": "4"}), int | None, 4),
        (variant("Some", variant("None")), Vote | None, Vote.NONE),
        (variant("None", {}), Vote, Vote.NONE),
        (variant("Yes"), Literal["Yes", "No"], "Yes"),
        (variant("Held", {"by": "p", "untilTick": 2}), Idle | Held, Held("p", 2)),
        (variant("Held", {"#tup": ["p", 2]}), Idle | Held, Held("p", 2)),
        ({"#map": [[{"#tup": [1, 2]}, True]]}, dict[tuple[int, int], bool], {(1, 2): True}),
        ({"#map": [["p", 1]]}, tuple[tuple[str, int], ...], (("p", 1),)),
        ({"#map": []}, dict[int, int], {}),
    ],
)
def test_each_kind_of_value(written, kind, value, load):
    first, _ = load([{"x": written}] * 2).frames
    assert TypedReader().read(first.shown.value["x"], kind, "x") == value


@pytest.mark.parametrize(
    ("written", "kind"),
    [(variant("Yes", 1), Vote), (variant("Gone"), Idle | Busy), ({"#unserializable": "Int"}, int)],
)
def test_a_value_that_does_not_fit_is_refused(written, kind):
    with pytest.raises(Misfit):
        TypedReader().read(written, kind, "x")


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({}, "lacks 'x'"),
        ({"x": {"#bigint": "1.5"}}, "no #bigint of"),
        ({"x": {"#map": [[1]]}}, "no #map of"),
        ({"x": {"#map": [[1, 2], [1, 3]]}}, "one key twice"),
        (3, "expected an object"),
    ],
)
def test_a_broken_state_is_refused(state, cause, load):
    with pytest.raises(ExtractError, match=f"json:2: .*{cause}"):
        load([{"x": 1}, state])


def test_a_cut_trace_in_a_folder_is_refused(folder):
    folder.write("a.itf.json", (SAMPLES / "desk.itf.json").read_text()[:-40])
    with pytest.raises(ExtractError, match="not valid JSON"):
        load_record([folder.root])
