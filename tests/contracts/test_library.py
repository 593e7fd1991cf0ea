"""Contracts about functions that need more than a plain translation."""

import pytest

POWER = "def solve(n):\n    return 10**n\n"
COUNTDOWN = "def solve(n):\n    while n:\n        yield 6 // (n - 5)\n        n -= 1\n"


def statuses(result):
    return [fixture["status"] for fixture in result.json["implementations"]["f"]["fixtures"]]


@pytest.mark.parametrize(
    ("source", "fixtures"),
    [
        (POWER, [([2], 100), ([-1], 0.1), ([-2], 0.1)]),
        (COUNTDOWN, [([0], []), ([2], [-2, -2]), ([5], [])]),
    ],
    ids=["negative power", "generator"],
)
def test_two_fixtures_pass_and_one_fails(cli, contract, source, fixtures):
    result = cli("contract", contract(fixtures, f=source), "--json")
    assert (result.status, statuses(result)) == (1, ["passed", "passed", "failed"])


def test_a_last_bit_that_is_up_to_the_platform_is_not_proved(cli, contract):
    """The square of this float lies exactly between two floats."""
    source = "def solve(x):\n    return x**2\n"
    result = cli("contract", contract([([94906267.0], 94906267.0**2)], f=source))
    assert result.status == 2
    assert "depends on the platform" in " ".join((result.out + result.err).split())


def test_an_endless_generator_is_refused(cli, contract):
    source = "def solve(n):\n    while True:\n        yield n\n"
    result = cli("contract", contract([([1], [1])], f=source))
    assert result.status == 2
    assert "as the final result" in result.out + result.err
