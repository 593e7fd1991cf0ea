"""A small model with no recordings, on which every kind of claim can be tried."""

import textwrap

import pytest

from extract._claims.trials import Trials

MODEL = '''
    """Walk along a corridor to its end. The clock never stops."""

    from dataclasses import dataclass, replace
    from enum import Enum

    from extract import LOST, WON, Outcome


    class Action(Enum):
        BACK = "back"
        ON = "on"
        JUMP = "jump"


    @dataclass(frozen=True)
    class Layout:
        length: int
        pit: int
        tolls: tuple[int, ...]


    @dataclass(frozen=True)
    class World:
        at: int
        clock: int


    LAYOUTS = [Layout(5, 2, (1, 1, 1, 1, 1, 1, 1)), Layout(9, 2, (1, 1, 1, 1))]
    TICK = 1


    def start(layout: Layout) -> World:
        return World(0, 0)


    def step(layout: Layout, w: World, action: Action) -> World | Outcome:
        at = max(0, w.at - 1) if action == Action.BACK else w.at + 1 + (action == Action.JUMP)
        if at == layout.pit:
            return LOST
        return WON if at >= layout.length else replace(w, at=at, clock=w.clock + TICK)


    def inside(layout: Layout, w: World) -> bool:
        return 0 <= w.at < layout.length


    def in_pit(layout: Layout, w: World) -> bool:
        return w.at == layout.pit


    def before_pit(layout: Layout, w: World) -> bool:
        return w.at < layout.pit


    def on_time(layout: Layout, w: World, k: int) -> bool:
        return w.clock == k


    def no_faster_than_jumps(layout: Layout, w: World, k: int) -> bool:
        return 0 <= w.at <= 2 * k


    def early(layout: Layout, w: World) -> bool:
        return w.clock < 40


    def not_a_century(layout: Layout, w: World) -> bool:
        return w.clock != -100


    def pays_toll(layout: Layout, w: World) -> bool:
        return layout.tolls[w.at] > 0


    def jumps(layout: Layout, w: World, action: Action) -> bool:
        return action == Action.JUMP


    def backs(layout: Layout, w: World, action: Action) -> bool:
        return action == Action.BACK


    def position(layout: Layout, w: World) -> int:
        return w.at
'''
RULES = {
    "clock_runs": ("None", 'nw.clock == w.clock + 1 == ctx["k"] + 1'),
    "steps_are_short": ("None", "abs(nw.at - w.at) <= 2"),
    "never_back": ("None", "nw.at >= w.at"),
    "in_the_pit": ('None if nw.at == ctx["layout"].pit else "not in the pit"', "False"),
}


def write_corridor(root, claims, *changes):
    model = textwrap.dedent(MODEL).lstrip()
    for old, new in changes:
        assert old in model
        model = model.replace(old, new)
    files = {"__init__.py": model, "claims.txt": textwrap.dedent(claims).lstrip("\n")}
    for name, (scope, holds) in RULES.items():
        files[f"rules/{name}.py"] = (
            f'"""{name}"""\n\n\ndef scope_(w, action, nw, ctx):\n    return {scope}\n\n\n'
            f"def assert_(w, action, nw, ctx):\n    return {holds}\n"
        )
    for name, text in files.items():
        (root / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "model" / name).write_text(text, encoding="utf-8")
    return root


@pytest.fixture(scope="session")
def corridor():
    """Write the model into a folder, with these claims and pairs of old and new text."""
    return write_corridor


@pytest.fixture
def without_lean(monkeypatch):
    """Lean is taken to reject all that it is given, so what is left is what Python finds."""
    monkeypatch.setattr(Trials, "rejections", lambda _, tried: dict.fromkeys(tried, "no"))
