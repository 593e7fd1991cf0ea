import json
import shutil
import subprocess
import sys
from importlib.resources import files

import jsonschema
import pytest

INIT = "model/__init__.py"
PLAYING = "model/playing.py"


@pytest.fixture
def check(maze, cli):
    """The status and the JSON of a check of the maze, which must fit its schema."""

    def run():
        result = cli("check", "-C", maze.root, "--json", "--no-lean")
        name = "error" if result.status == 2 else "check"
        schema = json.loads((files("extract") / "_schemas" / f"{name}.schema.json").read_text())
        jsonschema.Draft202012Validator(schema).validate(result.json)
        assert result.json["ok"] == (result.status == 0)
        return result.status, result.json

    return run


def add_rule(maze, holds="True", scope="None", head=""):
    maze.write(
        "model/rules/extra.py",
        f"def scope_(w, action, nw, ctx):\n    return {scope}\n"
        f"def assert_(w, action, nw, ctx):\n    return {holds}\n{head}",
    )


def change_pixel(maze, line, x, y):
    lines = maze.read_lines()
    lines[line - 1]["data"]["frame"][-1][y][x] = 15
    maze.write_lines(lines)


def test_a_true_model_passes_with_its_counts(check):
    status, found = check()
    assert (status, found["transitions"], found["levels_won"]) == (0, 39, [0, 1])
    assert found["rules"]["walls_block"]["hits"] == 8
    assert found["rules"]["walls_block"]["out_of_scope"] == {"no wall ahead": 31}
    assert found["replay"]["steps"] == 37
    assert [found["pixels"][key] for key in ("screens", "not_covered", "share")] == [38, 2, 1]
    assert found["layouts"]["0"] == {"values": 74, "pixels": 0}
    assert found["warnings"] == []


def test_duplicates_count_once_within_a_recording_only(maze, check):
    lines = maze.read_lines()
    maze.write_lines(lines * 2)
    maze.write_lines(lines, "recordings/again.jsonl")
    _, found = check()
    assert (found["transitions"], found["rules"]["walls_block"]["hits"]) == (39 * 3, 8 * 2)


def test_a_wrong_rule_is_shown_at_the_part_that_fails(maze, cli, check):
    add_rule(maze, "(\n        w.player.x > 0\n        and nw == w\n    )", "None")
    status, found = check()
    rule = found["rules"]["extra"]
    assert (status, rule["hits"], rule["violations"]) == (1, 39, 30)
    first = rule["failures"][0]
    assert (first["line"], first["action"], first["cause"]) == (4, "down", "`nw == w` is false")
    assert first["trace"][0]["line"] == 6
    assert first["compared"] == [{"field": "player.y", "left": "2", "right": "1"}]
    assert first["changes"] == [{"field": "player.y", "before": "1", "after": "2"}]
    text = cli("check", "-C", maze.root).out
    for part in (
        "first-run.jsonl.gz:4",
        "after down",
        "extra.py:6",
        "player.y",
        "lines 5-9, 11-12",
    ):
        assert part in text
    assert cli("check", "-C", maze.root, "-v").out.count("is false") == 30


@pytest.mark.parametrize(
    ("holds", "scope", "cause", "hits"),
    [
        ("[][0]", "None", "assert_ raised IndexError", 39),
        ("True", "ctx['levl']", "scope_ raised KeyError: 'levl'", 0),
        ("__import__('sys').exit(0)", "None", "assert_ raised SystemExit", 39),
        ("assert_(w, action, nw, ctx)", "None", "assert_ raised RecursionError", 39),
    ],
)
def test_a_rule_that_raises_is_violated_at_its_line(holds, scope, cause, hits, maze, check):
    add_rule(maze, holds, scope)
    status, found = check()
    rule = found["rules"]["extra"]
    assert (status, rule["hits"], rule["violations"]) == (1, hits, 39)
    assert rule["failures"][0]["cause"].startswith(cause)
    assert [place["path"] for place in rule["failures"][0]["trace"]] == [
        str(maze.root / "model/rules/extra.py")
    ]


def test_a_wrong_step_is_shown_at_its_return_and_the_replay_goes_on(maze, check):
    line = maze.replace(PLAYING, "        return w\n", "        return World(target)\n")
    status, found = check()
    assert (status, found["replay"]["mismatches"], found["replay"]["steps"]) == (1, 8, 37)
    first = found["replay"]["failures"][0]
    assert (first["line"], first["trace"][0]["line"]) == (2, line)
    assert first["differences"] == [{"field": "player.y", "expected": "0", "recorded": "1"}]


@pytest.mark.parametrize(
    ("old", "new", "kind", "cause"),
    [
        (
            "return LOST",
            "return w",
            "outcome",
            "returns a world, but in the record the level is lost",
        ),
        ("return WON if", "return LOST if", "outcome", "the level is won"),
        ("        return w\n", "        return WON\n", "outcome", "the level goes on"),
        ("World(layout.entrance)", "World(layout.goal)", "start", "start gives differs"),
        ("return LOST", "return 1 // 0", "exception", "step raised ZeroDivisionError"),
        ("World(layout.entrance)", "layout.door", "exception", "start raised AttributeError"),
    ],
)
def test_each_way_for_a_replay_to_fail(old, new, kind, cause, maze, check):
    maze.replace(PLAYING, old, new)
    status, found = check()
    first = found["replay"]["failures"][0]
    assert (status, first["kind"]) == (1, kind)
    assert cause in first["cause"]


def test_hidden_state_is_compared_through_observe(maze, check):
    maze.append(
        INIT,
        """
        from .world import Cell
        whole = read
        def read(layout, screen, previous): return whole(layout, screen, previous).player
        def observe(layout, w) -> Cell: return w.player
        """,
    )
    shutil.rmtree(maze.root / "model/rules")
    add_rule(maze, "nw.x > 0")
    assert check()[0] == 0
    maze.replace(PLAYING, "        return w\n", "        return World(target)\n")
    status, found = check()
    assert (status, found["replay"]["mismatches"]) == (1, 3)
    assert found["replay"]["steps"] + found["replay"]["not_replayed"] == 37
    assert found["replay"]["not_replayed"] > 0


def test_one_changed_click_in_the_real_record_fails(repository, folder, cli):
    shutil.copy(repository / "recordings/win.jsonl.gz", folder.root)
    lines = folder.read_lines("win.jsonl.gz")
    lines[1]["data"]["action_input"]["data"] = {"x": 0, "y": 0}
    result = cli("check", "-C", repository, folder.write_lines(lines, "win.jsonl.gz"))
    assert result.status == 1
    assert "win.jsonl.gz:2  level 0, after click:0,0" in result.out


def test_one_changed_pixel_fails_and_is_drawn(maze, cli, check):
    change_pixel(maze, 5, 35, 1)
    status, found = check()
    assert (status, found["pixels"]["mismatches"], found["replay"]["mismatches"]) == (1, 1, 0)
    text = cli("check", "-C", maze.root).out
    assert "at (35, 1) render draws 3, and the record has 15" in text
    assert "  1 3333333333333   333333f333333   ......#......\n" in text


def test_undrawn_regions_are_left_out_and_their_share_is_shown(maze, cli, check):
    change_pixel(maze, 5, 35, 1)
    maze.append(INIT, "UNDRAWN = ((0, 0, 64, 8), (32, 0, 99, 8))")
    status, found = check()
    assert (status, found["pixels"]["share"]) == (0, 0.875)
    assert "87.5% of their pixels" in cli("check", "-C", maze.root).out
    change_pixel(maze, 5, 35, 9)
    assert check()[0] == 1


def test_a_screen_of_another_size_is_a_mismatch(maze, cli):
    maze.replace(PLAYING, "blank(64, 64", "blank(60, 62")
    result = cli("check", "-C", maze.root)
    assert result.status == 1
    assert "render draws 60 by 62 pixels" in result.out


def test_an_attempt_with_no_first_screen_is_counted_and_not_replayed(maze, check):
    maze.write_lines(maze.read_lines()[1:])
    status, found = check()
    assert (status, found["replay"]["not_replayed"], found["replay"]["steps"]) == (0, 6, 30)
    assert "no first screen" in found["warnings"][0]


def test_needs_says_whether_a_rule_runs_without_a_reading(maze, check):
    lines = maze.read_lines()
    lines[7]["data"]["frame"] = [[[0] * 64] * 64]
    maze.write_lines(lines)
    add_rule(maze, "nw is None", "None if ctx['state_next'] == 'GAME_OVER' else 'alive'")
    _, found = check()
    assert found["rules"]["extra"]["out_of_scope"]["no reading after"] == 1
    assert found["warnings"] == ["never in scope, so not tested: extra"]
    maze.append("model/rules/extra.py", "NEEDS = ('w',)")
    status, found = check()
    assert (status, found["rules"]["extra"]["hits"]) == (0, 1)


@pytest.mark.parametrize(
    ("holds", "scope", "cause"),
    [
        ("None", "None", "assert_ must return True or False, but returned None"),
        ("False, 'message'", "None", "returned tuple"),
        ("(x > 0 for x in [0])", "None", "returned generator"),
        ("True", "True", "scope_ must return None or a string"),
    ],
)
def test_a_result_of_the_wrong_type_is_refused(holds, scope, cause, maze, check):
    add_rule(maze, holds, scope)
    status, found = check()
    assert status == 2
    assert cause in found["errors"][0]["cause"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def step(layout, w, action): return w.player", "step must return a World, WON or LOST"),
        ("def start(layout): pass", "start must return a World"),
        ("def render(layout, w): return [[0]]", "render must return a Screen"),
        ("UNDRAWN = ((0, 0, 64, 64),)", "covers the whole screen"),
        (
            "def start(layout): return World([])\n"
            "def observe(layout, w): return w.player.append(1) or w",
            "observe changes its world in place",
        ),
        (
            "from dataclasses import replace\nplain = read_layout\n"
            "def read_layout(n, screens): return replace(plain(n, screens), traps=[])\n"
            "def step(layout, w, action): return layout.traps.append(w.player) or w",
            "changes the layout in place",
        ),
    ],
)
def test_mistakes_that_show_only_when_the_model_runs(code, cause, maze, check):
    maze.append(INIT, code)
    status, found = check()
    assert status == 2
    assert cause in found["errors"][0]["cause"]


def test_there_is_no_pass_without_evidence(maze, check):
    shutil.rmtree(maze.root / "model/rules")
    assert check()[1]["replay"]["steps"] > 0
    add_rule(maze, scope="'never'")
    assert "extra: never" in check()[1]["errors"][0]["cause"]
    path = maze.write_lines(maze.read_lines()[:1])
    assert "each run has just one frame" in check()[1]["errors"][0]["cause"]
    path.unlink()
    assert "no recordings here" in check()[1]["errors"][0]["cause"]


def test_a_broken_line_is_refused_with_its_place(maze, cli):
    maze.write("recordings/broken.jsonl", '{"tokens": 1}\n{"data": oops}\n')
    result = cli("check", "-C", maze.root)
    assert (result.status, result.out) == (2, "")
    assert "broken.jsonl:2: the line is not valid JSON" in result.err


def test_prints_stay_out_of_the_json(maze, cli):
    add_rule(maze, "print('checking') is None", head="print('importing')")
    result = cli("check", "-C", maze.root, "--json")
    assert result.json["ok"]
    assert "importing" in result.err
    assert "checking" in result.err


def test_the_models_text_stays_text(maze, cli):
    add_rule(maze, scope=r"'[red]x[/b] \x1b[2J'", head="PYTHON_ONLY = '[/]uses NumPy'")
    text = cli("check", "-C", maze.root).out
    assert r"[red]x[/b] \x1b[2J" in text
    assert "extra (Python only)" in text
    assert "[/]uses NumPy" in text


def test_a_check_imports_nothing_heavy(maze):
    command = [sys.executable, "-X", "importtime", "-m", "extract", "check", "-C", maze.root]
    subprocess.run(command, capture_output=True, check=True)
    # The first run has translated the model, in another process.
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "msgspec" in imported
    assert not imported & {"numpy", "jsonschema", "hypothesis", "PIL", "extract._compiler"}


def test_an_empty_frame_during_play_is_pointed_out(maze, cli):
    lines = maze.read_lines()
    lines[2]["data"]["frame"] = []
    maze.write_lines(lines)
    (warning,) = cli("check", "-C", maze.root, "--json").json["warnings"]
    assert "gz:3: an action with no frame" in warning
