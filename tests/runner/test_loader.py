import gc
import sys

import pytest

from extract import ExtractError
from extract._imports.resolver import Resolver
from extract._runner.importer import Importer
from extract._runner.loader import load_model

INIT = "model/__init__.py"
RULE = "model/rules/extra.py"
SCOPE = "def scope_(w, action, nw, ctx): return None\n"
ASSERT = "def assert_(w, action, nw, ctx): return True\n"


def test_every_way_to_import_gives_one_module(maze):
    maze.write("model/derive/doors.py", "class Door: ...")
    maze.append(
        INIT,
        """
        import derive.doors
        import model.derive.doors
        import model.derive.doors as renamed
        from derive.doors import Door as A
        from model.derive.doors import Door as B
        from .derive.doors import Door as C
        from derive import doors

        def later():
            from derive.doors import Door
            return Door

        WAYS = [A, B, C, doors.Door, renamed.Door, derive.doors.Door, model.derive.doors.Door]
        """,
    )
    module = load_model(maze.root).module
    gc.collect()
    assert len({*module.WAYS, module.later()}) == 1


def test_an_edit_of_the_same_size_is_seen_and_older_loads_stay_as_they_were(maze):
    first = load_model(maze.root)
    maze.replace(INIT, "maze-v1", "maze-v2")
    assert (first.games, load_model(maze.root).games) == (("maze-v1",), ("maze-v2",))
    assert not list(maze.root.rglob("__pycache__"))


def test_a_load_leaves_nothing_behind(maze):
    maze.write("model/random.py", "MINE = True")
    maze.append(INIT, "from random import MINE")
    path = list(sys.path)
    package = load_model(maze.root).module.__name__.partition(".")[0]
    gc.collect()
    assert sys.path == path
    assert not [name for name in sys.modules.copy() if name.partition(".")[0] == package]
    assert not hasattr(__import__("random"), "MINE")


def test_modules_may_be_released_while_they_are_listed(maze):
    importer = Importer(Resolver.of_model(maze.root))
    importer.module("model")
    others = dict.fromkeys(f"other{number}" for number in range(20_000))

    def release(*_):
        sys.modules.pop(others.popitem()[0])

    sys.modules.update(others)
    thresholds = gc.get_threshold()
    gc.set_threshold(700)
    gc.callbacks.append(release)
    try:
        assert maze.root / INIT in importer.imported()
    finally:
        gc.callbacks.remove(release)
        gc.set_threshold(*thresholds)
        while others:
            release()
        importer.release()


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import nowhere", "ModuleNotFoundError: No module named 'nowhere'"),
        ("from model.nowhere import x", "No module named 'model.nowhere'"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import json; json.loads('')", "JSONDecodeError"),
    ],
)
def test_a_model_that_does_not_import_is_refused_at_its_line(code, cause, maze, cli):
    line = maze.replace("model/world.py", "CELL = 8", f"{code}\nCELL = 8")
    result = cli("check", "-C", maze.root)
    assert result.status == 2
    assert f"model/world.py:{line}" in result.err
    assert cause in result.err
    assert "extract/_" not in result.err
    assert "_extract_project" not in result.err


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("del World", "the model has no World"),
        ("del Layout", "no Layout"),
        ("strat = start; del start", "rename strat to start"),
        ("del start, step", "has render but no step"),
        ("def step(w, action): ...", "step must take 3 arguments"),
        ("render = 3", "render must be a function"),
        ("ALLOW_UNREADABLE = 'no'", "must be True or False"),
        ("GAME = 3", "GAME must be"),
        ("UNDRAWN = (0, 0, 4, 4)", "UNDRAWN cannot be"),
        ("LAYOUTS = [1]", r"LAYOUTS\[0\] must be a Layout"),
    ],
)
def test_mistakes_in_the_package(code, message, maze):
    maze.append(INIT, f"from dataclasses import dataclass\n{code}")
    with pytest.raises(ExtractError, match=message):
        load_model(maze.root)


def test_a_function_that_is_written_but_not_exported(maze):
    maze.write("model/observe.py", "def observe(layout, w): return w")
    with pytest.raises(ExtractError, match=r"add `from \.observe import observe`"):
        load_model(maze.root)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (RULE, SCOPE, "the rule has no assert_"),
        (RULE, "", "the rule has no scope_"),
        (RULE, SCOPE.replace("scope_", "scope") + ASSERT, "rename scope to scope_"),
        (RULE, SCOPE + "def assert_(w, nw): ...", "assert_ must take 4 arguments"),
        (RULE, SCOPE + "async " + ASSERT, "must not be async"),
        (RULE, SCOPE + ASSERT + "NEEDS = ('w')", "NEEDS cannot be"),
        (RULE, SCOPE + ASSERT + "needs = ('w',)", "rename it to NEEDS"),
        (RULE, SCOPE + ASSERT + "PYTHON_ONLY = True", "must be a reason"),
        ("model/rules/a=1,b.py", SCOPE + ASSERT, "cannot have this file name"),
        ("model/rules/package/__init__.py", SCOPE + ASSERT, "would never run"),
        ("model/rules/more/rule.py", SCOPE + ASSERT, "would never run"),
    ],
)
def test_mistakes_in_a_rule(name, text, message, maze):
    path = maze.write(name, text)
    with pytest.raises(ExtractError, match=message) as caught:
        load_model(maze.root)
    assert caught.value.problems[0].place.path == path


def test_one_error_lists_every_bad_rule_and_no_shared_file(maze):
    for name in ("a", "b", "_shared"):
        maze.write(f"model/rules/{name}.py", "")
    with pytest.raises(ExtractError) as caught:
        load_model(maze.root)
    assert [problem.place.path.stem for problem in caught.value.problems] == ["a", "b"]


def test_a_folder_with_no_model(folder, cli):
    result = cli("check", "-C", folder.root)
    assert result.status == 2
    assert "extract init" in result.err


def test_a_rule_may_be_numbered_and_have_dashes(maze):
    maze.write("model/rules/01-first.py", SCOPE + ASSERT)
    assert load_model(maze.root).rules[0].name == "01-first"


def test_claims_outside_the_model_are_not_passed_over(maze):
    path = maze.write("claims.txt", "level 0 is unwinnable")
    with pytest.raises(ExtractError, match="never be proved") as caught:
        load_model(maze.root)
    assert caught.value.problems[0].place.path == path


def test_a_path_that_is_in_the_project_but_not_here(maze, cli, monkeypatch):
    monkeypatch.chdir(maze.root.parent)
    result = cli("check", "-C", "project", "recordings")
    assert (result.status, "write project/recordings" in result.err) == (2, True)
