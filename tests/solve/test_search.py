"""What the search answers, before the kernel is asked."""

import pytest

from extract._solve.answers import answer

COUNTER = """
from dataclasses import dataclass
from typing import Annotated

from extract import WON, Between, Click, Move, Outcome


@dataclass(frozen=True)
class Layout:
    goal: int


@dataclass(frozen=True)
class World:
    total: int


def start(layout: Layout) -> World:
    return World(0)


LAYOUTS = [Layout(2), Layout(-1)]
"""
ADDING = """
@dataclass(frozen=True)
class Action:
    amount: int

def step(layout: Layout, w: World, action: Action) -> World | Outcome:
    return WON if w.total + action.amount == layout.goal else World((w.total + action.amount) % 3)

def actions(layout, w):
    return [Action(1)]
"""


def test_infinitely_many_actions_allow_a_plan_and_no_more(folder, levels):
    folder.write("model/__init__.py", COUNTER + ADDING)
    won, stuck = map(answer, levels(folder).values())
    assert (won.verdict, won.shortest, stuck.verdict) == ("winnable", False, "unknown")
    for reason in (won.reason, stuck.reason):
        assert "Action.amount is any int" in reason
        assert "Between(low, high)" in reason

    folder.replace("model/__init__.py", "amount: int", "amount: Annotated[int, Between(0, 2)]")
    won, stuck = map(answer, levels(folder).values())
    assert (len(won.plan), won.shortest, stuck.verdict) == (1, True, "unwinnable")

    folder.replace("model/__init__.py", "Between(0, 2)", "Between(0, 999_999_999)")
    assert "1,000,000,000 actions" in answer(levels(folder)[1]).reason


def test_a_click_that_matters_only_later_is_not_ignored(folder, levels):
    step = """
def step(layout: Layout, w: World, action: Move) -> World | Outcome:
    return WON if w.total == layout.goal and action == Click(41, 7) else World(min(w.total + 1, 2))
"""
    folder.write("model/__init__.py", COUNTER + step)
    level = levels(folder)[0]
    assert len(level.actions) == 4103
    assert answer(level).as_json()["plan"][2:] == ["click:41,7"]


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ("return [Action.WALK]", "ends without a win"),
        ("return [Action.JUMP]", "loses at action 1, Action.JUMP"),
        ("return ['walk']", "which is no action"),
        ("return 3", "no list of actions"),
        ("return 1 // 0", "ZeroDivisionError"),
        ("while True: pass", "took more than 0.2 s"),
    ],
)
def test_a_wrong_plan_is_set_aside(corridor, levels, body, warning):
    folder = corridor("..xG", more=f"def plan(layout):\n    {body}")
    found = answer(levels(folder, seconds=0.2)[0])
    assert (len(found.plan), found.shortest) == (2, True)
    assert warning in found.warnings[0]


def test_a_plan_is_cut_at_its_win_and_improved_if_that_is_affordable(corridor, levels):
    folder = corridor("....G#", more="def plan(layout):\n    return [Action.WALK] * 9")
    assert len(answer(levels(folder)[0]).plan) == 2
    found = answer(levels(folder, steps=0)[0])
    assert (len(found.plan), found.shortest) == (4, False)
    assert "--max-steps" in found.reason


def test_unwinnable_says_that_it_leaves_out_the_later_attempts(corridor, levels):
    restart = "def restart(layout, w):\n    return w"
    assert answer(levels(corridor("....##"))[0]).warnings == ()
    assert "first attempt" in answer(levels(corridor("....##", more=restart))[0]).warnings[0]


def test_a_certificate_is_made_only_within_the_budget(corridor, levels):
    folder = corridor("....##")
    assert answer(levels(folder, steps=12, states=4)[0]).verdict == "unwinnable"
    for limits, flag in ({"steps": 11}, "--max-steps"), ({"states": 3}, "--max-states"):
        found = answer(levels(folder, **limits)[0])
        assert (found.verdict, found.addition) == ("unknown", None)
        assert flag in found.reason


def test_a_step_that_never_returns_runs_out_of_time(corridor, levels):
    folder = corridor("..##")
    folder.replace("model/__init__.py", "        return w", "        while at:\n            pass")
    folder.replace("model/__init__.py", "            pass", "            pass\n        return w")
    assert "--max-seconds" in answer(levels(folder, seconds=0.2)[0]).reason


def test_a_failure_beyond_the_plan_still_rules_out_shortest(corridor, levels):
    found = answer(levels(corridor("..G....!"))[0])
    assert (len(found.plan), found.shortest, found.ok) == (1, False, False)
    assert len(found.fault.run) == 4
