"""Invariants that the user states."""

import pytest

SOURCE = """
    def f(n):
        x, y = 0, 0
        while x < n:
            x, y = x + 1, y + x * x * x
        return y
"""
LAW = """
    def cubes(f, n: int) -> bool:
        return f(n) >= 0 and (n != 9 or f(n) == 1296) and (n != 11 or f(n) == 3025)

    def _kept({parameters}):
        return {body}

    INVARIANTS = {{{key}: _kept}}
"""


@pytest.fixture
def stating(written):
    def write(body, parameters="x, y", key='"f"'):
        return written(SOURCE, LAW.format(body=body, parameters=parameters, key=key), [3], 9)

    return write


def test_a_stated_invariant_proves_what_the_search_cannot(laws_of, stating):
    unaided = laws_of(stating("True", key='"g"'))["cubes"]
    assert unaided["status"] == "tested"
    assert unaided["obstacle"]["site"] == "f"
    aided = laws_of(stating("4 * y == x * x * (x - 1) * (x - 1)"))["cubes"]
    assert (aided["status"], aided["terminates"]) == ("proved", True)
    assert "_kept(x, y)" in aided["invariants"]["f"]


def test_one_that_is_false_is_shown_with_a_real_state(laws_of, stating):
    obstacle = laws_of(stating("y <= x"))["cubes"]["obstacle"]
    assert obstacle["cause"] == "the invariant is false in a real run"
    assert (obstacle["state"]["x"], obstacle["state"]["y"]) == ("3", "9")


def test_one_that_a_round_loses_is_shown_with_both_states(laws_of, stating):
    obstacle = laws_of(stating("y % 4 != 2"))["cubes"]["obstacle"]
    assert obstacle["cause"] == "the invariant holds in this state, but not in a later one"
    assert int(obstacle["state"]["y"]) % 4 != 2 == int(obstacle["then"]["y"]) % 4


def test_a_parameter_that_the_loop_lacks_is_an_error(cli, stating):
    result = cli("contract", stating("z > 0", "z"), "--solver", 0)
    assert result.status == 2
    assert "`_kept` reads `z`, which has no value at `f`" in result.out
    assert "its parameters can be n, x, y" in result.out


def test_a_table_that_names_no_predicate_is_an_error(cli, stating):
    result = cli("contract", stating("True", key="3"))
    assert result.status == 2
    assert "not a loop's name and a predicate" in result.err
