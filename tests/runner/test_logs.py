from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

import numpy as np
import pytest
from numpy.typing import NDArray

from extract import Between
from extract._runner.typed_json import Misfit, TypedReader


class Colour(Enum):
    DARK_RED = 1
    BLUE = "b"


class Point(NamedTuple):
    x: int
    y: int = 0


@dataclass(frozen=True)
class TakeLock:
    name: str


@dataclass(frozen=True)
class Free:
    name: str


@dataclass(frozen=True)
class Tick:
    pass


Act = TakeLock | Free | Tick


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (int, 3.0, 3),
        (int, "-3", -3),
        (int | str, "3", "3"),
        (float, 2, 2.0),
        (Fraction, "1/3", Fraction(1, 3)),
        (int | None, None, None),
        (Colour, "dark-red", Colour.DARK_RED),
        (Colour, "b", Colour.BLUE),
        (Literal["a", "b"], "b", "b"),
        (Point, {"x": 1}, Point(1, 0)),
        (tuple[Point, ...], [[1, 2]], (Point(1, 2),)),
        (tuple[int, str], [1, "a"], (1, "a")),
        (frozenset[int], [2, 1], frozenset({1, 2})),
        (dict[int, list[bool]], {"1": [True]}, {1: [True]}),
        (dict[Point, int], [[[1, 2], 3]], {Point(1, 2): 3}),
        (Act, {"type": "take_lock", "name": "Free"}, TakeLock("Free")),
        (Act, {"kind": "Free", "name": "a"}, Free("a")),
        (Act, "tick", Tick()),
    ],
)
def test_a_value_is_read_by_its_type(kind, value, expected):
    found = TypedReader().read(value, kind, "state")
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (int, True, "state must be a whole number"),
        (int, 1.5, "a whole number"),
        (bool, 1, "true or false"),
        (Fraction, "1/0", "a fraction"),
        (Annotated[int, Between(0, 3)], 4, "between 0 and 3"),
        (Colour, "green", "one of DARK_RED, BLUE"),
        (tuple[Point, ...], [{"x": "a"}], r"state\[0\]\.x must be"),
        (Point, {"y": 1}, "lacks Point's 'x'"),
        (tuple[int, int], [1], "an array of 2"),
        (Act, {"name": "a"}, "one of TakeLock, Free, Tick"),
        (np.ndarray, [[1], [2, 3]], "rows of one length"),
        (np.ndarray, [1.5], "whole numbers"),
        (np.ndarray, 1, "an array"),
        (np.ndarray, [2**63], "an array of int64"),
        (NDArray[np.uint8], [-1], "from 0 to 255"),
        (NDArray[np.bool_], [2], "from 0 to 1"),
        (bytes, "a", "cannot be read from JSON"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(kind, value, message):
    with pytest.raises(Misfit, match=message):
        TypedReader().read(value, kind, "state")


@pytest.mark.parametrize(
    ("kind", "value", "dtype"),
    [
        (np.ndarray, [[1, 2], [3, 4]], "int64"),
        (np.ndarray | None, [True], "bool"),
        (NDArray[np.integer], [[], []], "int64"),
        (NDArray[np.int8], [-128], "int8"),
        (np.ndarray[tuple[int], np.dtype[np.bool_]], [0, 1], "bool"),
    ],
)
def test_nested_lists_are_read_as_an_array(kind, value, dtype):
    found = TypedReader().read(value, kind, "state")
    assert (found.tolist(), found.dtype) == (value, dtype)


@pytest.fixture
def check_log(folder, cli):
    folder.write(
        "model/__init__.py",
        """
        from dataclasses import dataclass
        from extract import WON

        @dataclass(frozen=True)
        class Layout:
            goal: int

        @dataclass(frozen=True)
        class World:
            total: int

        @dataclass(frozen=True)
        class Action:
            add: int

        def start(layout):
            return World(0)

        def step(layout, w, action):
            return WON if w.total + action.add == layout.goal else World(w.total + action.add)
        """,
    )
    folder.write(
        "model/rules/adds.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw.total == w.total + action.add
        """,
    )

    def check(*lines):
        folder.write_lines(lines, "recordings/log.jsonl")
        return cli("check", "-C", folder.root, "--json")

    return check


OPENING = {"state": {"total": 0}, "layout": {"goal": 5}}


def added(amount, total, **others):
    return {"action": {"add": amount}, "state": {"total": total}, **others}


def test_a_log_is_checked_with_no_reader(check_log):
    result = check_log(
        OPENING,
        OPENING | {"run": 2, "level": 1, "layout": {"goal": 9}},
        added(2, 2, level="INFO", time=1.5),
        added(5, 5, run=2),
        {"message": "still alive"},
        {"action": {"add": 3}, "outcome": "won"},
    ).json
    assert (result["ok"], result["transitions"], result["levels_won"]) == (True, 3, [0])
    assert (result["rules"]["adds"]["hits"], result["replay"]["steps"]) == (2, 3)


def test_a_bug_in_the_system_is_caught_from_its_log(check_log):
    result = check_log(OPENING, added(1, 1), added(1, 3))
    (failure,) = result.json["rules"]["adds"]["failures"]
    assert (result.status, failure["line"], failure["action"]) == (1, 3, "Action(add=1)")


def test_a_step_under_another_key_is_not_passed_over(check_log):
    result = check_log(OPENING, added(0, 0), {"event": {"add": 1}, "state": {"total": 0}})
    assert 'log.jsonl:3: this line has no "action"' in result.json["warnings"][0]


def test_rules_get_the_fields_that_equality_overlooks(check_log, folder):
    folder.replace("model/__init__.py", "import dataclass", "import dataclass, field")
    folder.replace("model/__init__.py", "total: int", "total: int = field(compare=False)")
    assert check_log(OPENING, added(0, 7)).json["rules"]["adds"]["violations"] == 1


def test_keys_that_the_types_lack_are_named(check_log):
    result = check_log(OPENING, {"action": {"add": 1}, "state": {"total": 1, "debt": 2}})
    assert "World.debt" in result.json["warnings"][0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (added("x", 1), "action.add must be a whole number"),
        (added(1, None), "state.total must be a whole number"),
        ({"action": {"add": 1}, "state": "lost"}, "state must be a JSON object"),
        (added(1, 1, outcome="drawn"), "outcome must be"),
        (OPENING | {"layout": {"goal": 6}}, "level 0 has another layout"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(line, cause, check_log):
    result = check_log(OPENING, added(0, 0), line)
    (error,) = result.json["errors"]
    assert (result.status, error["line"]) == (2, 3)
    assert cause in error["cause"]
