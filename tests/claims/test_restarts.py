"""With `restart`, a claim is about every attempt, whatever came before its RESET."""

import textwrap

import pytest

import extract
from extract._claims.plan import plan_of
from extract._pipeline.prove import checked_project

pytestmark = pytest.mark.xdist_group("claims-restarts")

MODEL = """
    from dataclasses import dataclass, replace
    from enum import Enum

    from extract import LOST, WON, choose


    @dataclass(frozen=True)
    class Layout:
        pass


    @dataclass(frozen=True)
    class World:
        at: int
        # It survives a RESET, and then opens the gate.
        key: bool
        gate: bool
        tries: int


    class Action(Enum):
        ON = 1
        TAKE = 2


    LAYOUTS = [Layout()]


    def start(layout):
        return World(0, False, False, 0)


    def restart(layout, w):
        return World(0, w.key, w.key, min(w.tries + 1, 3))


    def step(layout, w, action):
        if action == Action.TAKE:
            return replace(w, key=w.key or w.at == 1)
        if w.at == 2:
            return WON if w.gate and w.tries < 3 else LOST
        return replace(w, at=w.at + 1)


    def shut(layout, w) -> bool:
        return not w.gate


    def has_key(layout, w) -> bool:
        return w.key


    def few_tries(layout, w) -> bool:
        return 0 <= w.tries <= 3


    def paced(layout, w, k) -> bool:
        return w.at <= k


    def fresh(layout, w) -> bool:
        return w.tries < 3


    def at_gate(layout, w) -> bool:
        return w.at == 2


    def home(layout, w) -> bool:
        return w.at == 0


    def takes(layout, w, action) -> bool:
        return action == Action.TAKE
"""
RULE = """
    def scope_(w, action, nw, ctx):
        return None


    def assert_(w, action, nw, ctx):
        return {}
"""
TRUE = """
    tries: always few_tries
    paced: always paced
    keyed: always shut or has_key
    won: level 0 is winnable
    opened: reachable not shut
    locked: level 0 is unwinnable without takes
    slow: level 0 needs at least 3 actions
    onward: always home leads to at_gate within 2 actions without takes
    near: always reachable at_gate
    steady: rule steady holds
"""
FALSE = """
    shut: always shut
    unwon: level 0 is unwinnable
    slower: level 0 needs at least 4 actions
    hopeful: always reachable fresh
    prompt: always not shut leads to at_gate within 2 actions
    ruled: rule gated holds
    lucky: reachable not shut without takes
"""
CHANCE = ("World(0, False, False, 0)", "World(0, False, False, choose([0, 1]))")


def written(root, claims, *changes):
    model = textwrap.dedent(MODEL)
    for old, new in changes:
        assert old in model
        model = model.replace(old, new)
    (root / "model" / "rules").mkdir(parents=True)
    (root / "model" / "__init__.py").write_text(model)
    (root / "model" / "claims.txt").write_text(textwrap.dedent(claims))
    for name, holds in (("steady", "nw.tries == w.tries"), ("gated", "not nw.gate")):
        (root / "model" / "rules" / f"{name}.py").write_text(textwrap.dedent(RULE).format(holds))
    return root


def only(claims, *names):
    return "\n".join(line for line in claims.split("\n") if line.strip().split(":")[0] in names)


def test_an_induction_and_a_refutation_take_in_a_reset(tmp_path):
    claims = extract.prove(written(tmp_path, only(TRUE + FALSE, "paced", "shut"))).as_json()[
        "claims"
    ]
    assert claims["paced"]["theorem"] == "Game.Claims.paced"
    assert claims["shut"]["refutation"] == "Game.Refuted.shut"
    assert claims["shut"]["run"]["actions"] == ["Action.ON", "Action.TAKE", "reset"]


def test_python_finds_what_only_a_reset_leads_to(tmp_path, without_lean):
    claims = only(FALSE, "unwon", "slower", "hopeful", "prompt", "ruled")
    for result in plan_of(*checked_project(written(tmp_path, claims), None)).results(None):
        assert result.status == "refuted" and "reset" in result.run.actions, result


def test_a_restart_that_raises_refutes_a_claim(tmp_path, without_lean):
    root = written(
        tmp_path, only(TRUE, "tries"), ("w.tries + 1, 3", "w.tries + 1, 6 // (2 - w.at), 3")
    )
    (result,) = plan_of(*checked_project(root, None)).results(None)
    assert result.status == "refuted" and result.cause.startswith("restart raises ZeroDivision")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("left_out", "changes"),
    [("searched", ()), ("next_ones", ()), ("searched", [CHANCE]), ("next_ones", [CHANCE])],
    ids=["induction", "search", "induction-chance", "search-chance"],
)
def test_each_kind_is_settled_each_way(tmp_path, monkeypatch, left_out, changes):
    expected = TRUE + FALSE
    if left_out == "next_ones":
        monkeypatch.setattr("extract._claims.arguments.Arguments.next_ones", lambda *_: ())
        expected = expected.replace("paced: always paced", "")
    else:
        unsettled = extract._claims.search.Searched(reason="it is left out")
        monkeypatch.setattr("extract._claims.settler.searched", lambda _: unsettled)
    claims = extract.prove(written(tmp_path, expected, *changes)).as_json()["claims"]
    for name, claim in claims.items():
        assert claim["theorem" if f" {name}:" in TRUE else "refutation"], claim
