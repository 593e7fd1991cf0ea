from extract._fuzz.campaign import Campaign
from extract._fuzz.options import Options
from extract._runner.loader import load_model

DETOUR = """
from functools import cache

@cache
def detour(cell: Cell, action: Action) -> Cell:
    for _ in range(cell.x // 100):
        pass
    match action:
        case Key.UNDO:
            return Cell(cell.x if cell.y < 100 else 0, cell.y)
    return cell

def unused(cell):
    return 1 if cell else 2
"""


def test_branches_that_no_recording_takes_are_listed_with_a_way_there(maze, fuzz):
    assert fuzz(maze, "--json").json["branches"]["untried"] == []
    maze.replace(
        "model/playing.py", "ahead(w.player, action)", "ahead(detour(w.player, action), action)"
    )
    maze.append("model/playing.py", DETOUR)
    untried = fuzz(maze, "--json").json["branches"]["untried"]
    assert {each["condition"]: each["run"] and each["run"]["actions"] for each in untried} == {
        "`range(cell.x // 100)` has an item": None,
        "`case Key.UNDO` matches": ["undo"],
        "`cell.y < 100` is true": ["undo"],
        "`cell.y < 100` is false": None,
    }
    lines = (maze.root / "model/playing.py").read_text().split("\n")
    assert lines[untried[1]["line"] - 1].strip() == "case Key.UNDO:"
    assert f"playing.py:{untried[1]['line']}  `case Key.UNDO` matches" in fuzz(maze).out


def test_the_model_gets_its_own_code_back(maze):
    model = load_model(maze.root)
    code = model.step.__code__
    assert Campaign(model, Options(steps=10)).branches.total > 0
    assert model.step.__code__ is code


def test_without_a_recording_no_branch_is_said_to_be_taken(tank, fuzz):
    result = fuzz(tank, "--json").json
    assert result["branches"] is None
    assert "no recorded move" in result["not_checked"]["branches"]
