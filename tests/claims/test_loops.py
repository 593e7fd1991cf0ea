"""Inductions across loops that leave early, `while` and recursion."""

import json

import pytest

import extract

pytestmark = pytest.mark.xdist_group("claims-loops")

HEADING = """
    from dataclasses import dataclass, replace


    @dataclass(frozen=True)
    class Layout:
        limit: int


    @dataclass(frozen=True)
    class Action:
        amounts: tuple[int, ...]


    @dataclass(frozen=True)
    class World:
        balance: int
        paid: int


    LAYOUTS = [Layout(50)]


    def start(layout: Layout) -> World:
        return World(90, 0)


    def covered(layout: Layout, w: World) -> bool:
        return w.paid <= 90


    def solvent(layout: Layout, w: World) -> bool:
        return 0 <= w.balance <= 90

"""
EARLY = """
    def step(layout: Layout, w: World, action: Action) -> World:
        balance, paid = w.balance, w.paid
        for amount in action.amounts:
            if amount <= 0:
                continue
            if amount > layout.limit:
                return w
            if amount > balance:
                break
            balance, paid = balance - amount, paid + amount
        return World(balance, paid)
"""
BOUNDED = """
    def step(layout: Layout, w: World, action: Action) -> World:
        balance = w.balance
        while balance > len(action.amounts):
            balance -= 1
        return replace(w, balance=balance)
"""
UNBOUNDED = """
    def step(layout: Layout, w: World, action: Action) -> World:
        amounts, balance = action.amounts, w.balance
        while amounts and balance > 0:
            amounts, balance = amounts[1:], balance - (amounts[0] > 0)
        return replace(w, balance=balance)
"""
RECURSIVE = """
    def count(amounts: tuple[int, ...]) -> int:
        return 1 + count(amounts[1:]) if amounts else 0


    def step(layout: Layout, w: World, action: Action) -> World:
        return replace(w, balance=max(0, w.balance - count(action.amounts)))
"""


def written(folder, step, claim):
    folder.write("model/__init__.py", HEADING + step)
    folder.write("model/claims.txt", f"it: {claim}\n")
    return folder.root


@pytest.mark.parametrize(
    ("step", "claim", "terminates"),
    [
        (EARLY, "always covered", True),
        pytest.param(BOUNDED, "always solvent", True, marks=pytest.mark.slow),
        pytest.param(UNBOUNDED, "always solvent", False, marks=pytest.mark.slow),
    ],
    ids=["early", "bounded", "unbounded"],
)
def test_a_loop_is_crossed(folder, step, claim, terminates):
    result = extract.prove(written(folder, step, claim)).as_json()["claims"]["it"]
    assert (result["status"], result["terminates"]) == ("proved", terminates), result["cause"]
    assert result["theorem"] == "Game.Claims.it" + ".where_steps_end" * (not terminates)


def test_a_proof_that_leaves_out_termination_says_so(cli, folder):
    result = cli("prove", "-C", written(folder, RECURSIVE, "always solvent"))
    assert result.status == 0, result.out
    assert "proved by induction, where steps end: termination is not proved" in result.out
    assert "Game.Claims.it.where_steps_end" in result.out
    stored = json.loads((folder.root / "lean" / "Game" / "claims.json").read_text())
    assert stored["claims"]["it"]["is_total"] is False


@pytest.mark.slow
def test_a_certificate_holds_what_was_found_and_what_is_left_out(cli, folder):
    root = written(folder, RECURSIVE, "always covered")
    assert cli("pack", "-C", root, "-o", root / "it.zip").status == 0
    result = cli("verify", root / "it.zip")
    assert result.status == 0, result.out + result.err
    assert "only of the runs whose steps come to an end" in result.out
