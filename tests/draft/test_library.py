"""The mechanics that no small game here needs also mean in Lean what they mean in Python."""

import re

import pytest

from extract._draft.program import Program, function
from tests.differential.harness import compare

CALLS = """
wrapped(at, whole(BOARD)), halfway(at, STILL), distance(at, NOWHERE), mirrored(at)
is_beside(BOARD, at, RED), count(BOARD, x), is_on(at, PIECE, STILL), unless_under(at, STILL)
overlap(PIECE, at, PIECE, STILL), is_copy(BOARD, Box(0, 0, 2, 1), Box(max(0, x), 1, 2, 1))
walk_as(BOARD, PIECE, at, SIDES[1], (BLACK, RED)), roam(BOARD, PIECE, at, SIDES[2])
kept_on(BOARD, PIECE, at), towards(at, STILL, "longer"), chase(BOARD, at, STILL, "y", _fits)
repaint(BOARD, BOARD, around_edges(BOARD, at, SIDES), {BLACK: RED, RED: BLACK})
repaint(BOARD, BOARD, row_of(BOARD, at) + column_of(BOARD, at), {BLACK: RED})
first_beside(BOARD, at, RED), restore(BOARD.fill(x, y, 2, 2, BLUE), BOARD, RED)
spread(BOARD, BOARD.fill(x, y, 1, 1, RED), RED, BLACK), drift(BOARD, BOARD, RED, BLACK, at)
draw_bar(BOARD, Bar(Box(3, 0, 1, 2), Place(-1, 0), 2, RED, CLEAR, (BLUE,)), x)
reach(at, STILL), neighbours(BOARD, at, RED), entered(BOARD, STILL, at), is_blocked(at, at, STILL)
shade(Panel(0, 0, (PIECE,)), x), last_over(BOARD, at, SIDES[3], BLACK), back((at, STILL), abs(x))
reflected(BOARD, at, "xy"), cells_in(BOARD, x + 4), area_at(BOARD, at), between(at, Place(1, 1))
ray(BOARD, at, SIDES[3], RED), all_are(BOARD, [at, STILL], BLACK), paint(BOARD, [at], y)
uncover(BOARD, BOARD, [at], BLACK, BOARD.mirror()), cycle(BOARD, BOARD, around(at, RING), -2)
turn_tile(BOARD, BOARD, (Box(1, 0, 3, 3),), at, 3), cycle(BOARD, BOARD, [at, STILL], 1)
passes(BOARD, at, STILL, RED), glide(BOARD, at, SIDES[3], _fits, BLACK)
can_step(BOARD, STILL, at, _fits), centre_of(Grid(3, 1, 1, 2, 2), at)
flow(BOARD, BOARD, RED, BLACK, SIDES[x % 4], y + 1), arrow(ARROWS[x % 4]), arrow(Click(1, 1))
enters_last(BOARD, STILL, at, SLATE), cell_of(Grid(3, 1, 1, 2, 2), at)
onward((STILL, at, SIDES[0], at), at, Place(y, x))
turned(x, 4, y), share(7, x, 3, "up"), clicked_centre(Grid(3, 1, 1, 2, 2), Click(abs(x), abs(y)))
"""


@pytest.mark.slow
def test_the_mechanics_agree_with_lean(tmp_path):
    program = Program()
    program.define("mechanics", 'BOARD = Screen.parse("5585 8535 5558")')
    program.define("mechanics", 'PIECE = Sprite.parse("9. 99")')
    fits = "return colour_at(board, at) == BLACK"
    program.define("mechanics", function("_fits(board: Screen, at: Place)", "", [fits]))
    names = [f"case_{number}" for number in range(CALLS.count("\n") - 1)]
    for name, calls in zip(names, CALLS.strip().splitlines(), strict=True):
        body = ["x, y = x % 6 - 1, y % 5 - 1", "at = Place(x, y)", f"return {calls}"]
        program.define("mechanics", function(f"{name}(x: int, y: int)", "", body))
    modules = program.modules(names, {})
    # As one file: the cases are in `mechanics`, and need `editing`.
    text = re.sub(
        r"from \.\w+ import (\([^)]*\)|.*)", "", modules["mechanics"] + modules["editing"]
    )
    path = tmp_path / "mechanics.py"
    path.write_text(text, encoding="utf-8")
    comparison = compare(path, names, cases=8, seed=0)
    assert not comparison.refused, comparison.describe_refusals()
    assert not comparison.faults, comparison.describe_faults()
