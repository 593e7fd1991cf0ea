"""Inductions across loops that leave early, `while` and recursion."""

import json

import pytest

import extract
from extract._claims.plan import plan_of
from extract._pipeline.prove import checked_project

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
SEEN = """
    def step(layout: Layout, w: World, action: Action) -> World:
        most = 0
        for amount in action.amounts:
            if amount > most:
                most = amount
        if any(amount > most for amount in action.amounts):
            return replace(w, paid=w.paid + 1)
        return w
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
WANDERING = """
    def step(layout: Layout, w: World, action: Action) -> World:
        n, balance = len(action.amounts), w.balance
        while n > 1:
            n, balance = 3 * n + 1 if n % 2 else n // 2, balance // 2
        return replace(w, balance=balance)
"""
RESTARTING = """
    def step(layout: Layout, w: World, action: Action) -> World:
        return World(w.balance - 1, w.paid + 1) if action.amounts and w.balance > 0 else w


    def restart(layout: Layout, w: World) -> World:
        balance, paid = w.balance, w.paid
        while paid > layout.limit:
            balance, paid = balance + 1, paid - 1
        return World(balance, paid)
"""
CUBES = """
    def step(layout: Layout, w: World, action: Action) -> World:
        x, y = 0, 0
        while x < len(action.amounts):
            x, y = x + 1, y + x * x * x
        return replace(w, balance=w.balance + 4 * y - x * x * (x - 1) * (x - 1))


    def _kept({parameters}):
        return {body}


    INVARIANTS = {{"{site}": _kept}}
"""


def written(folder, step, claim):
    folder.write("model/__init__.py", HEADING + step)
    folder.write("model/claims.txt", f"it: {claim}\n")
    return folder.root


def cubes(folder, body, parameters="x, y", site="step"):
    step = CUBES.format(body=body, parameters=parameters, site=site)
    return written(folder, step, "always solvent")


@pytest.mark.parametrize(
    ("step", "sites"),
    [(EARLY, []), pytest.param(SEEN, ["step"], marks=pytest.mark.slow)],
    ids=["passed over", "with an invariant"],
)
def test_a_for_loop_is_crossed(folder, step, sites):
    result = extract.prove(written(folder, step, "always covered")).as_json()["claims"]["it"]
    assert (result["theorem"], result["terminates"]) == ("Game.Claims.it", True), result["cause"]
    assert list(result["invariants"]) == sites


def test_a_recursion_is_proved_to_end(cli, folder):
    result = cli("prove", "-C", written(folder, RECURSIVE, "always solvent"))
    assert result.status == 0, result.out
    assert "count:call ends, since this falls:  len(amounts)" in result.out
    assert "Game.Claims.it.with_enough_fuel" in result.out
    assert "termination is not proved" not in result.out


@pytest.mark.slow
def test_a_certificate_of_a_claim_that_ends_has_no_reservation(cli, folder):
    root = written(folder, RECURSIVE, "always solvent")
    assert cli("pack", "-C", root, "-o", root / "it.zip").status == 0
    result = cli("verify", root / "it.zip")
    assert result.status == 0 and "come to an end" not in result.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "claim"),
    [(BOUNDED, "solvent"), (UNBOUNDED, "solvent"), (RESTARTING, "covered")],
    ids=["bounded", "unbounded", "restarting"],
)
def test_a_while_loop_is_proved_to_end(folder, step, claim):
    result = extract.prove(written(folder, step, f"always {claim}")).as_json()["claims"]["it"]
    assert result["terminates"] and result["variants"], result


@pytest.mark.slow
def test_a_proof_that_leaves_out_termination_says_so(cli, folder):
    result = cli("prove", "-C", root := written(folder, WANDERING, "always solvent"))
    assert result.status == 0, result.out
    assert "proved by induction, where steps end: termination is not proved" in result.out
    assert "Game.Claims.it.where_steps_end" in result.out
    assert "with_enough_fuel" not in result.out
    stored = json.loads((root / "lean" / "Game" / "claims.json").read_text())
    assert stored["claims"]["it"]["is_total"] is False
    assert cli("pack", "-C", root, "-o", root / "it.zip").status == 0
    result = cli("verify", root / "it.zip")
    assert result.status == 0, result.out + result.err
    assert "only of the runs whose steps come to an end" in result.out


@pytest.mark.slow
def test_a_stated_invariant_is_used(folder):
    root = cubes(folder, "4 * y == x * x * (x - 1) * (x - 1)")
    result = extract.prove(root).as_json()["claims"]["it"]
    assert result["terminates"] and "_kept(x, y)" in result["invariants"]["step"], result


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        (("y <= x",), "at `step`, the invariant is false in a real run\n  state: "),
        pytest.param(("z > 0", "z"), "`_kept` reads `z`, which has no", marks=pytest.mark.slow),
        pytest.param(("True", "x", "f"), "there is no `f`: the steps", marks=pytest.mark.slow),
    ],
    ids=["false", "variable", "site"],
)
def test_what_is_wrong_with_a_stated_invariant_is_shown(
    folder, without_lean, monkeypatch, stated, said
):
    monkeypatch.setattr("extract._claims.settler.Settler._far_run", lambda *_: None)
    (result,) = plan_of(*checked_project(cubes(folder, *stated), None)).results(None)
    assert result.status == "open" and said in result.cause
