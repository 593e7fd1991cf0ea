"""One click stands for a region only where the kernel has seen that it may."""

from itertools import product

import pytest

from extract._runner.loader import load_model
from extract._solve.answers import answer
from extract._solve.clicks import by_regions
from extract._solve.regions import SCREEN, refined
from extract._vocabulary.actions import Click

OPENING = """
from dataclasses import dataclass

from extract import LOST, WON, Click, Key, Move, Outcome


@dataclass(frozen=True)
class Box:
    x: int
    y: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + 9 and 0 <= y - self.y < 9


@dataclass(frozen=True)
class Layout:
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class World:
    n: int


LAYOUTS = [Layout((Box(3, 40), Box(50, 41))), Layout((Box(3, 40), Box(64, 41)))]
MOVES = {Key.UP: 1}


def start(layout: Layout) -> World:
    return World(0)


def step(layout: Layout, w: World, action: Move) -> World | Outcome:
"""
# The second box wins, after the first, a click in the right column, and one on a single pixel.
LOCK = """
    if action in MOVES or not isinstance(action, Click):
        return w
    x, y = int(action.x), action.y
    for number, box in enumerate(layout.boxes):
        if box.holds(x, y):
            return WON if (number, w.n) == (1, 3) else World(1 - number)
    if w.n == 1 and int((x - w.n) / 20) == 2:
        return World(2)
    return World(3) if w.n == 2 and action == Click(41, 7) else w
"""


def model_of(folder, body):
    folder.write("model/__init__.py", OPENING + body)
    return load_model(folder.root)


@pytest.mark.parametrize(
    ("result", "count"),
    [
        ("w", 1),
        ("World(action.x // 8 + 8 * (action.y >> 3))", 64),
        ("World(min(int(action.x), 2) % 2)", 3),
        ("World(round(action.y * 0.05))", 4),
        ("World(isinstance(action.x, int) and divmod(63 - action.x, 32)[0])", 64),
        ("World(abs(action.x - 9) + abs(action.y - 9) <= 1)", 57),
        ("World(len(range(action.y)))", 64),
        ("World(sum(box.holds(action.x, action.y) for box in layout.boxes))", 9),
    ],
)
def test_the_clicks_of_a_region_do_the_same(folder, result, count):
    model = model_of(folder, f"    return {result}\n")
    layout = model.layouts[0]
    w = model.start(layout)
    regions = refined(model, layout, w, [SCREEN])
    assert len(regions) == count
    assert sorted(one for region in regions for one in product(*region)) == [*product(*SCREEN)]
    for region in regions:
        assert len({model.step(layout, w, Click(*one)) for one in product(*region)}) == 1


def test_a_world_that_keeps_the_pixel_has_no_regions(folder):
    model = model_of(folder, "    return World((action.x, action.y))\n")
    assert refined(model, model.layouts[0], model.start(None), [SCREEN]) is None


def test_a_game_of_clicks_is_shortest_or_unwinnable(cli, folder):
    model_of(folder, LOCK)
    won, dead = (
        cli("solve", "-C", folder.root, "--json", "--max-steps", 400).json["levels"].values()
    )
    assert (won["length"], won["shortest"], won["plan"][2]) == (4, True, "click:41,7")
    assert (dead["verdict"], dead["states"]) == ("unwinnable", 4)


def test_the_kernel_refuses_a_region_that_hides_the_winning_click(cli, folder, levels):
    """Python finds one region here, and no win in it. Then every click is tried by itself."""
    model_of(folder, "    return WON if action in {Click(41, 7): 1, Click(1, 1): 1} else w\n")
    assert answer(by_regions(levels(folder)[0])).verdict == "unwinnable"
    level = cli("solve", "-C", folder.root, "--json", "--level", 0).json["levels"]["0"]
    assert (level["plan"], level["shortest"]) == (["click:1,1"], True)
