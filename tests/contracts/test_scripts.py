import textwrap

import pytest

from extract._contracts.sandbox import Sandbox
from extract._contracts.scripts import run_script

CHECK = """
import json
results = []
def check(label, actual, expected):
    results.append(actual == expected)
"""
ENDING = "\nprint(json.dumps(results))\nraise SystemExit(0 if all(results) else 1)\n"
HALVES = "def solve(n, by=2):\n    return n // by, n % by\n"


@pytest.fixture
def script(folder):
    return lambda *parts: folder.write(
        "s.py", CHECK + "".join(map(textwrap.dedent, parts)) + ENDING
    )


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as one:
        yield one


@pytest.mark.parametrize(
    ("code", "calls", "others"),
    [
        ("check('a', solve(*[5]), (2, 1))", [("solve(5)", True)], []),
        (
            "check(expected=(1, 2), label='a', actual=solve(5, by=3))",
            [("solve(5, by=3)", True)],
            [],
        ),
        ("got = solve(5)\nsolve(6)\ncheck('a', got, (0, 0))", [("solve(5)", False)], []),
        ("check('a', solve(4), solve(6, 3))", [("solve(4)", True)], []),
        ("if __name__ == '__main__': check('a', solve(4), (2, 0))", [("solve(4)", True)], []),
        ("check('a', solve(4), [2, 0])", [("solve(4)", False)], []),
        ("check('a', list(solve(4)), [2, 0])", [("solve(4)", True)], []),
        ("check('a', list(solve(4)), (2, 0))", [], [False]),
        ("check('a', solve(4)[0], 2)", [], [True]),
        (
            "check('a', solve(1, 0), 0)\ncheck('b', solve(2), (1, 0))",
            [("solve(1, 0)", False), ("solve(2)", True)],
            [],
        ),
        ("got = solve(1, 0)", [("solve(1, 0)", False)], []),
        (
            "try:\n    check('a', solve(1, 0), 0)\nexcept Exception:\n    check('b', 1, 1)",
            [],
            [True],
        ),
    ],
)
def test_which_calls_are_fixtures(sandbox, script, code, calls, others):
    run = sandbox.run(60, run_script, script(HALVES, code), "solve", 5)
    assert [(f.call.written("solve"), f.is_met_by(outcome)) for f, outcome in run.fixtures] == calls
    assert [holds for _, holds in run.other_checks] == others


def test_arguments_are_copied_before_the_call(cli, script):
    source = """
        def solve(row, seen):
            row.append(len(seen))
            return {"row": row, "seen": seen | {(0, 0)}}
        row = []
        check("once", solve(row, {(1, 2)}), {"seen": {(1, 2), (0, 0)}, "row": [1.0]})
        check("again", solve(row, set()), {"seen": {(0, 0)}, "row": [1, 0]})
    """
    result = cli("contract", script(source), "--json")
    calls = [fixture["call"] for fixture in result.json["implementations"]["s"]["fixtures"]]
    assert (result.status, calls) == (0, ["solve([], {(1, 2)})", "solve([1], set())"])


def test_a_script_keeps_its_types_and_goes_on_after_a_failure(cli, script):
    source = """
        def solve(x):
            while x == 3:
                pass
            return isinstance(1 // x, int)
        for x, whole in [(3, True), (0, True), (1, True), (0.5, False)]:
            check(x, solve(x), whole)
    """
    result = cli("contract", script(source), "--json", "--timeout", 0.2)
    found = result.json["implementations"]["s"]
    assert [f["status"] for f in found["fixtures"]] == ["undecided", "failed", "passed", "passed"]
    assert result.status == 1


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "no fixture"),
        ("check('a', solve(4), (2, 0))\ncheck('b', 1, 2)", "is false in Python"),
        ("check('a', solve(4), (2, 0))\nresults.append(False)", "reports a failure"),
        ("check('a', solve(4), (2, 0))\nwhile True: pass", "may have more fixtures"),
        (
            "def solve(grid):\n    grid[0][0] = 1\n    return grid\ncheck('', solve([[0]] * 2), 0)",
            "changes an argument in place",
        ),
    ],
)
def test_what_is_left_unchecked_is_never_proved(cli, script, code, cause):
    source = code if code.startswith("def") else HALVES + code
    result = cli("contract", script(source), "--timeout", 0.2)
    assert result.status == 2
    assert cause in result.out
