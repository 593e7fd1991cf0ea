import shutil
from dataclasses import replace

import pytest

from extract._fuzz.campaign import Campaign
from extract._fuzz.options import Options
from extract._runner.loader import load_model

SHELF = """
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Literal, NamedTuple

from extract import Sprite

class Colour(Enum):
    RED = 1
    BLUE = 2

class Box(NamedTuple):
    size: int
    colour: Colour

@dataclass(frozen=True)
class World:
    at: tuple[int, int]
    boxes: tuple[Box, ...]
    empty: tuple[Box, ...]
    held: Box | None
    icon: Sprite
    marks: frozenset[int]
    mode: Literal["on", "off"]
    name: str
    share: Fraction
    stock: dict[str, int]
    weight: float

def start(layout) -> World:
    boxes = (Box(1, Colour.RED),)
    icon = Sprite.parse("12 34")
    return World((1, 2), boxes, (), None, icon, frozenset(), "on", "a", Fraction(1), {"a": 1}, 0.5)

def step(layout, w: World, action) -> World:
    return w
"""


def test_no_field_of_tn36_is_unpinned(cli, repository):
    result = cli("fuzz", "-C", repository, "--json", "--strict", "--no-lean", "--steps", 2000)
    assert (result.status, result.json["counterexamples"], result.json["unpinned"]) == (0, [], [])
    assert {"bar", "program", "piece.x", "tool", "pads[].y"} <= result.json["fields"].keys()
    assert all(field["stays"]["pinned"] for field in result.json["fields"].values())


@pytest.mark.parametrize(
    ("rule", "fields"),
    [("counter_pays", {"bar"}), ("piece_follows_program", {"piece.turns", "piece.colour"})],
)
def test_without_a_rule_of_tn36_its_fields_are_unpinned(repository, rule, fields):
    model = load_model(repository)
    weaker = replace(model, rules=tuple(each for each in model.rules if each.name != rule))
    options = Options(steps=1, paths=[repository / "recordings" / "pads-and-beams.jsonl.gz"])
    unpinned = set(Campaign(weaker, options).strength.unpinned)
    assert fields <= unpinned
    assert len({field.split(".")[0] for field in unpinned}) == 1


@pytest.mark.parametrize("name", ["ft09", "lease", "ls20", "sokoban"])
def test_the_examples_have_no_counterexample_and_no_weakness(cli, repository, tmp_path, name):
    ignored = shutil.ignore_patterns(".*", "lean")
    root = shutil.copytree(repository / "examples" / name, tmp_path / name, ignore=ignored)
    result = cli("fuzz", "-C", root, "--strict", "--no-lean", "--steps", 1000)
    assert result.status == 0, result.out


def test_a_weak_rule_leaves_its_nested_field_unpinned(tank, fuzz):
    assert fuzz(tank, "--json").json["unpinned"] == []
    tank.replace("model/rules/valve_turns.py", "== w.valve.turns + 1", "> w.valve.turns")
    result = fuzz(tank, "--json")
    assert (result.status, result.json["unpinned"]) == (0, ["valve.turns"])
    assert result.json["corrupted"] == "walks"
    strict = fuzz(tank, "--strict")
    assert strict.status == 1
    assert "valve.turns, where it changes: some wrong value is accepted" in strict.out


def test_a_rule_for_standing_still_does_not_pin_movement(maze, fuzz):
    (maze.root / "model/rules/arrows_move_one_cell.py").unlink()
    result = fuzz(maze, "--json").json
    assert result["unpinned"] == ["player.x", "player.y"]
    accepted = result["fields"]["player.x"]["changes"]["accepted"]
    assert accepted["frame"]["path"].endswith("first-run.jsonl.gz")
    assert accepted["wrong"] != accepted["right"]


def test_every_kind_of_field_is_corrupted(folder, fuzz, add_rule):
    folder.write("model/__init__.py", SHELF)
    add_rule("still", "return nw.name == w.name")
    assert fuzz(folder, "--json", "--steps", 20).json["unpinned"] == [
        *("at[0]", "at[1]", "boxes", "boxes[].colour", "boxes[].size", "empty", "held", "icon"),
        *("marks", "mode", "share", "stock", "weight"),
    ]
    add_rule("still", "return nw == w")
    result = fuzz(folder, "--json", "--steps", 20).json
    assert (result["unpinned"], "fields" in result["not_checked"]) == ([], False)


def test_rules_that_say_nothing_are_listed(maze, fuzz, add_rule):
    add_rule("empty", "return nw.player == nw.player")
    add_rule("idle", "return False", '"never"')
    add_rule("on_outcomes", 'return ctx["state_next"] != "WIN" or ctx["level"] == 1')
    result = fuzz(maze, "--json", "--strict")
    assert (result.status, result.json["counterexamples"]) == (1, [])
    assert (result.json["never_failing"], result.json["never_in_scope"]) == (["empty"], ["idle"])
