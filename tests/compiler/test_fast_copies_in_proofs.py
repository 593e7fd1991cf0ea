"""Claims, searches and profiles of a model whose `step` runs a fast copy."""

import json

import pytest

pytestmark = pytest.mark.slow

PAYMENTS = """
    from dataclasses import dataclass


    @dataclass(frozen=True)
    class Action:
        amounts: tuple[int, ...]


    @dataclass
    class World:
        balance: int
        paid: int
        receipts: list[int]


    def start(layout) -> World:
        return World(90, 0, [])


    def step(layout, w: World, action: Action) -> World:
        balance, paid, receipts, seen = w.balance, w.paid, [], set()
        for amount in action.amounts:
            if amount <= 0 or amount in seen:
                continue
            if amount > balance:
                break
            seen.add(amount)
            receipts.append(amount)
            balance, paid = balance - amount, paid + amount
        return World(balance, paid, receipts)


    def covered(layout, w: World) -> bool:
        return w.paid <= 90


    def positive(layout, w: World) -> bool:
        return all(amount > 0 for amount in w.receipts)
"""
BUTTONS = """
    from dataclasses import dataclass

    from extract import WON, Click


    @dataclass(frozen=True)
    class Layout:
        lefts: tuple[int, ...]


    @dataclass(frozen=True)
    class World:
        pressed: int


    LAYOUTS = [Layout((3, 8)), Layout((3, 40))]


    def start(layout):
        return World(0)


    def step(layout, w, action):
        if not isinstance(action, Click):
            return w
        hit = []
        for left in layout.lefts:
            if left <= action.x < left + 9:
                hit.append(left)
        return WON if len(hit) == 2 and w.pressed else World(len(hit))
"""


def has_fast_copy(folder, module):
    paths = folder.root.rglob(f"Game/**/{module}.lean")
    return any("Py.Fast.Queue.push" in path.read_text(encoding="utf-8") for path in paths)


@pytest.fixture
def payments(folder):
    amounts = [n % 23 for n in range(40)]
    paid = {"balance": 12, "paid": 78, "receipts": [*range(1, 13)]}
    lines = [
        {"state": {"balance": 90, "paid": 0, "receipts": []}},
        {"action": {"amounts": amounts}, "state": paid},
    ]
    folder.write("model/__init__.py", PAYMENTS)
    folder.write("recordings/log.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
    return folder


def test_claims_are_proved_and_the_record_needs_no_further_axiom(cli, payments):
    payments.write("model/claims.txt", "covered: always covered\npositive: always positive\n")
    result = cli("prove", "--json", "-C", payments.root)
    assert result.status == 0 and has_fast_copy(payments, "Model"), result.out
    assert {"Game.Claims.covered", "Game.Claims.positive"} <= result.json["theorems"].keys()
    assert result.json["theorems"]["faithful"]["axioms"] == ["propext"]


def test_a_profile_counts_the_copy(cli, payments):
    lines = cli("prove", "--profile", "--json", "-C", payments.root).json["profile"]["lines"]
    assert "if amount <= 0 or amount in seen:" in {line["source"] for line in lines}


def test_a_click_is_followed_into_the_copy(cli, folder):
    folder.write("model/__init__.py", BUTTONS)
    won, dead = cli("solve", "-C", folder.root, "--json").json["levels"].values()
    assert (won["length"], won["shortest"], dead["verdict"]) == (2, True, "unwinnable")
    assert has_fast_copy(folder, "Clicks")
