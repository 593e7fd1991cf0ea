"""Runs that only the right values make, where there is no end of actions and no `actions`."""

import pytest

from extract._claims.plan import plan_of
from extract._pipeline.prove import checked_project

MODEL = """
    from dataclasses import dataclass


    @dataclass(frozen=True)
    class Layout:
        pass


    @dataclass(frozen=True)
    class Action:
        name: str
        amount: int


    @dataclass(frozen=True)
    class World:
        names: frozenset[str]
        last: int


    LAYOUTS = [Layout()]


    def start(layout: Layout) -> World:
        return World(frozenset(), 0)


    def step(layout: Layout, w: World, action: Action) -> World:
        return World(w.names | {action.name}, action.amount)


    def it(layout: Layout, w: World) -> bool:
        return CONDITION
"""


@pytest.mark.parametrize(
    ("condition", "length", "last"),
    [
        ("len(w.names) < 6", 6, "Action("),
        ("w.last != 4 * 1000 + 1", 1, "amount=4001"),
        pytest.param("w.last * 77 != 7700077", 1, "amount=100001", marks=pytest.mark.slow),
    ],
)
def test_a_run_is_found(folder, without_lean, monkeypatch, condition, length, last):
    monkeypatch.setattr("extract._claims.arguments.Arguments._candidates", lambda _: iter(()))
    folder.write("model/__init__.py", MODEL.replace("CONDITION", condition))
    folder.write("model/claims.txt", "always it\n")
    (result,) = plan_of(*checked_project(folder.root, None)).results(None)
    assert (result.status, len(result.run.actions)) == ("refuted", length)
    assert last in result.run.actions[-1]
