"""What a violation says of the fields behind it, and of its level."""

import pytest

RULE = """
def moved(before, after):
    gap = after.player.y - before.player.y
    return gap


def scope_(w, action, nw, ctx):
    return None if {scope} else "not now"


def assert_(w, action, nw, ctx):
{body}
"""


@pytest.fixture
def violate(maze, cli):
    def run(*lines, scope="w != nw"):
        body = "\n".join(f"    {line}" for line in lines)
        maze.write("model/rules/extra.py", RULE.format(body=body, scope=scope))
        found = cli("check", "-C", maze.root, "--json", "--no-lean").json
        return found["rules"]["extra"]["failures"][0]

    return run


@pytest.mark.parametrize(
    ("lines", "field", "inputs"),
    [
        (
            ["down = nw.player.y - w.player.y", "return down == 7"],
            "down",
            {"down = nw.player.y - w.player.y": "1", "nw.player.y": "2", "w.player.y": "1"},
        ),
        (["return 7 < moved(w, nw)"], "moved(w, nw)", {"nw.player.y": "2", "w.player.y": "1"}),
        (
            ["n = ctx['k']", "n += w.player.x", "return n < 0"],
            "n",
            {"n": "3", "ctx['k']": "2", "w.player.x": "1"},
        ),
        (
            ["return nw.player == w.player"],
            "nw.player.y",
            {"nw.player": "Cell(x=1, y=2)", "w.player": "Cell(x=1, y=1)"},
        ),
    ],
)
def test_a_violation_names_what_it_rests_on(violate, lines, field, inputs):
    found = violate(*lines)
    assert (found["compared"][0]["field"], found["inputs"]) == (field, inputs)


def test_a_field_that_the_rule_never_reached_is_left_out(violate):
    assert violate("return w.player.x > 5 and w.absent or w.player.x < 0")["inputs"] == {
        "w.player.x": "1"
    }


def test_a_winning_step_belongs_to_the_level_that_it_wins(violate, maze, cli):
    assert violate("return False", scope="ctx['level_next'] == 1 > ctx['level']")["changes"] == []
    maze.replace("model/playing.py", "return WON if", "return LOST if")
    text = cli("check", "-C", maze.root, "--no-lean").out
    assert text.count("level 0, after") == text.count("which wins it") == 2
