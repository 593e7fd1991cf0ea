import os
import re
import subprocess
import sys

import pytest

from extract import ExtractError, Key
from extract.testing import fuzz_tests, play


def test_a_user_gets_one_test_for_each_rule(tank, add_rule):
    add_rule("stays_empty", "return nw.level == 0")
    add_rule("idle", "return False", '"never"')
    add_rule("empty", "return True")
    tank.write("model/claims.txt", "counted: always turns_are_counted\nlow: always is_low")
    tank.write(
        "test_model.py",
        """
        from extract.testing import fuzz_tests

        test_model = fuzz_tests(steps=500, calls=1)
        """,
    )
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider"],
        cwd=tank.root,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""},
        capture_output=True,
        text=True,
    )
    assert dict(re.findall(r"test_model\[(.*)\] (PASSED|FAILED)", finished.stdout)) == {
        "rule-empty": "FAILED",
        "rule-fills": "PASSED",
        "rule-idle": "FAILED",
        "rule-stays_empty": "FAILED",
        "rule-valve_turns": "PASSED",
        "invariant-counted": "PASSED",
        "invariant-low": "FAILED",
        "step": "PASSED",
        "pinned": "PASSED",
        "translation": "PASSED",
    }
    assert "def test_stays_empty():" in finished.stdout


def test_an_unpinned_field_fails_unless_it_is_allowed(tank):
    (tank.root / "model/rules/fills.py").unlink()
    with pytest.raises(pytest.fail.Exception, match=r"unpinned=\['level'\]"):
        fuzz_tests(tank.root, steps=200)("pinned")
    fuzz_tests(tank.root, steps=200, unpinned=["level"])("pinned")


def test_a_raising_step_and_a_refused_translation_fail_their_tests(tank):
    tank.replace("model/__init__.py", "    return w\n", "    with w:\n        return w\n")
    test = fuzz_tests(tank.root, steps=200)
    with pytest.raises(pytest.fail.Exception, match="step raised TypeError"):
        test("step")
    with pytest.raises(pytest.fail.Exception, match="the compiler refuses"):
        test("translation")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": 9, "actions": []}, "level 9 has no layout"),
        ({"level": 0, "actions": ["sideways"]}, "is no action"),
        ({"level": 0, "actions": [], "start": "nowhere:1"}, "no state of level 0"),
    ],
)
def test_play_refuses_a_run_that_it_cannot_make(maze, arguments, message):
    play(maze.root, level=0, actions=["down", Key.UP, "reset"])
    with pytest.raises(ExtractError, match=message):
        play(maze.root, **arguments)
