"""A claim about all runs holds whatever is chosen. One about some run may be lucky."""

import textwrap

import pytest

import extract

pytestmark = pytest.mark.xdist_group("claims-chance")

MODEL = """
    import random
    from dataclasses import dataclass
    from enum import Enum

    from extract import WON, choose


    @dataclass(frozen=True)
    class Layout:
        pass


    @dataclass(frozen=True)
    class World:
        at: int


    class Action(Enum):
        ROLL = 1
        WAIT = 2


    LAYOUTS = [Layout()]


    def start(layout):
        return World(choose([0, 1]))


    def step(layout, w, action):
        at = w.at + (random.randint(1, 3) if action == Action.ROLL else 0)
        return WON if at >= 9 else World(at)


    def on_board(layout, w) -> bool:
        return 0 <= w.at < 9


    def low(layout, w) -> bool:
        return w.at < 5


    def home(layout, w) -> bool:
        return w.at == 0


    def waits(layout, w, action) -> bool:
        return action == Action.WAIT
"""
CLAIMS = """
    won: level 0 is winnable
    kept: always on_board
    onward: always low leads to not low within 5 actions without waits
    slow: level 0 needs at least 4 actions
    back: always reachable home
"""


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    (model := tmp_path_factory.mktemp("chance") / "model").mkdir()
    (model / "__init__.py").write_text(textwrap.dedent(MODEL))
    (model / "claims.txt").write_text(textwrap.dedent(CLAIMS))
    return extract.prove(model.parent).as_json()["claims"]


def test_true_claims_are_proved(claims):
    methods = {name: one["method"] for name, one in claims.items() if one["theorem"]}
    assert methods == {"won": "runs", "kept": "induction", "onward": "search"}


def test_one_way_to_choose_refutes_a_claim(claims):
    assert claims["slow"]["refutation"] == "Game.Refuted.slow"
    assert len(claims["slow"]["run"]["actions"]) == 1 + 3
    assert claims["back"]["refutation"] == "Game.Refuted.back"
    assert claims["back"]["run"]["actions"] == ["start choosing 1"]
