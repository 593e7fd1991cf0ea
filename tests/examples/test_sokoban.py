"""The Sokoban example: its levels, its rules and its reader of level files."""

from dataclasses import replace
from pathlib import Path

import pytest

from extract import WON
from extract._runner.loader import load_model
from extract._runner.readings import context

ROOT = Path(__file__).parents[2] / "examples" / "sokoban"


@pytest.fixture(scope="module")
def model():
    return load_model(ROOT)


@pytest.fixture
def parse(model, tmp_path):
    def parse(data):
        path = tmp_path / "mine.xsb"
        path.write_bytes(data)
        return model.module.xsb.read_levels(path)

    return parse


def explore(model, layout):
    """The reachable worlds, and the length of the shortest win."""
    distance, shortest = {model.start(layout): 0}, None
    worlds = list(distance)
    for w in worlds:
        for action in model.actions(layout, w):
            after = model.step(layout, w, action)
            if after is WON:
                shortest = shortest or distance[w] + 1
            elif after not in distance:
                distance[after] = distance[w] + 1
                worlds.append(after)
    return worlds, shortest


def test_the_readme_has_the_right_figures(model):
    rows = [line.split("|") for line in (ROOT / "README.md").read_text().splitlines()]
    stated = [(int(row[3]), row[4].strip()) for row in rows if row[1:] and row[1].strip().isdigit()]
    found = [explore(model, layout) for layout in model.layouts.values()]
    assert stated == [(len(worlds), str(shortest).lower()) for worlds, shortest in found] != []


def test_the_large_level_is_dead(model):
    (layout,) = model.module.xsb.read_levels(ROOT / "large.xsb")
    worlds, shortest = explore(model, layout)
    assert (len(worlds), shortest) == (10_132, None)


def test_the_rules_admit_the_next_world_and_no_corruption_of_it(model):
    layout, playing = model.layouts[6], "NOT_FINISHED"
    ctx = context(
        level=6, level_next=6, state=playing, state_next=playing,
        layout=layout, layout_next=layout, k=0,
    )  # fmt: skip

    def admitted(*case):
        return all(r.holds(*case, ctx) for r in model.rules if r.scope(*case, ctx) is None)

    worlds, _ = explore(model, layout)
    assert len(worlds) > 10
    for w in worlds:
        for action in model.actions(layout, w):
            nw = model.step(layout, w, action)
            assert admitted(w, action, nw)
            assert not admitted(w, action, replace(nw, player=nw.player + 1))
            assert not admitted(w, action, replace(nw, boxes=nw.boxes | {0}))


def test_render_shows_wall_player_box_and_goal(model):
    layout = model.layouts[0]
    screen = model.render(layout, model.start(layout))
    assert [screen.at(5 * column + 2, 7) for column in range(6)] == [3, 9, 12, 0, 0, 3]
    assert screen.at(20, 5) == 14


@pytest.mark.parametrize(
    "data",
    [
        b"######\n#@$-.#\n######",
        b"\xef\xbb\xbf######\r\n#@$_.#  ; a note\r\n######\r\nTitle: Caf\xe9 #2\r\n",
        b"Level 1\n'One'\n######\n#pb .#\n######\nComment:\n###\nComment-End:\n",
        b"#1\n6#|#@$-.#|6#\n",
    ],
)
def test_other_spellings_give_the_same_level(model, parse, data):
    assert parse(data) == [model.layouts[0]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"; nothing\n", "mine.xsb: there is no level"),
        (b"\n#####\n# $.#\n#####", "mine.xsb:2: a level needs one player"),
        (b"####\n#@.#\n####", "mine.xsb:1: this level has no box"),
        (b"######\n#@$$.#\n######", r"mine.xsb:1: the boxes \(2\) and the goals \(1\)"),
        (b"#####\n#@$.#\n## ##", "mine.xsb:3: the player can walk out"),
        (b"######\n#@$x.#\n######", "mine.xsb:2: 'x' is no tile"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(parse, data, message):
    with pytest.raises(ValueError, match=message):
        parse(data)
