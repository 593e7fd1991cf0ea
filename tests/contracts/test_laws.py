import textwrap
from types import SimpleNamespace

import pytest

from extract._contracts import theorems, trials
from extract._types import BOOL

HEADING = """
from enum import Enum
from typing import Annotated, NamedTuple
from extract import Between
Byte = Annotated[int, Between(0, 255)]
Small = Annotated[int, Between(-3, 9)]
"""
DISTANCE = "def solve(a, b):\n    return a - b if a > b else b - a\n"


@pytest.fixture
def judged(cli, contract):
    def run(laws, source=DISTANCE, fixture=([1, 1], 0)):
        root = contract([fixture], f=source, laws=HEADING + textwrap.dedent(laws))
        return cli("contract", root, "--json", "--examples", 30, "--solver", 0)

    return run


def laws_of(result):
    return result.json["implementations"]["f"]["laws"]


def test_each_way_to_prove_a_law(judged):
    result = judged("""
        class Side(Enum):
            LEFT = 1
            RIGHT = 2
        class Move(NamedTuple):
            side: Side
            by: Small | None

        def triangle(solve, a: int, b: int, c: int) -> bool:
            return solve(a, c) <= solve(a, b) + solve(b, c)
        def counts(solve, a: Small, b: Small) -> bool:
            return solve(a, b) == len(range(a, b)) + len(range(b, a))
        def moves(solve, move: Move, back: bool) -> bool:
            return solve(move.by or 0, int(back)) <= 9
        def ranges(solve, a: Byte, b: Byte, c: Byte) -> bool:
            return solve(solve(a, b), c) <= 255
        def sums(solve, xs: list[int]) -> bool:
            return solve(sum(sorted(xs)), sum(xs)) == 0
    """)
    summaries = [law["summary"] for law in laws_of(result).values()]
    ways = ["by grind and omega", "by exhaustion", "by exhaustion", "by grind and omega"]
    assert summaries == [f"proved for all inputs, {way}" for way in [*ways, "by grind and omega"]]
    assert result.status == 0


def test_bit_by_bit(judged):
    laws = """
        Word = Annotated[int, Between(0, 0xFFFF)]
        def high_part(solve, a: Word, b: Byte) -> bool:
            return solve(a, b) >> 8 == a
        def low_part(solve, a: int, b: int) -> bool:
            return solve(a, b) & 255 == b & 255
        def false_once(solve, a: Word, b: Byte) -> bool:
            return solve(a, b) ^ 0x5A5A5A != 0x0F1234
    """
    result = judged(laws, "def solve(a, b):\n    return a << 8 | b\n", ([1, 1], 257))
    high, low, false_once = (law["summary"] for law in laws_of(result).values())
    assert high == low == "proved for all inputs, bit by bit"
    assert false_once.startswith("tested on ")


def test_false_laws_are_refuted_by_small_inputs(judged):
    result = judged("""
        def bounded(solve, a: int, b: int) -> bool:
            return solve(a, 0) < 3
        def rare(solve, a: Byte, b: Small) -> bool:
            return solve(a * a, b) != 39993
        def divides(solve, a: int) -> bool:
            return 0 // solve(a, 0) == 0
    """)
    bounded, rare, divides = laws_of(result).values()
    assert result.status == 1
    assert {law["status"] for law in (bounded, rare, divides)} == {"refuted"}
    assert bounded["counterexample"] in ({"a": "3", "b": "0"}, {"a": "-3", "b": "0"})
    assert rare["counterexample"] == {"a": "200", "b": "7"}
    assert divides["counterexample"] == {"a": "0"}


def test_a_law_listed_as_false_must_be_false(judged):
    result = judged("""
        KNOWN_FALSE = ("symmetric",)
        def symmetric(solve, a: int, b: int) -> bool:
            return solve(a, b) == solve(b, a)
    """)
    assert (result.status, laws_of(result)["symmetric"]["status"]) == (1, "proved")


def test_a_law_that_says_nothing_is_refused(judged):
    result = judged("""
        def never_applies(solve, a: int) -> bool:
            return a == a or solve(a, a) == 1
        def gives_a_number(solve, a: int):
            return solve(a, a) + 1
    """)
    first, second = result.json["implementations"]["f"]["errors"]
    assert result.status == 2
    assert "says nothing" in first["cause"]
    assert "gives int" in second["cause"]
    assert {law["status"] for law in laws_of(result).values()} == {"undecided"}


def test_inputs_that_take_too_long_are_counted_apart(judged):
    laws = "def counts(solve, n: int) -> bool:\n    return solve(n) >= 0\n"
    source = "def solve(n):\n    k = 0\n    while k != n:\n        k += 1\n    return k\n"
    law = laws_of(judged(laws, source, ([2], 2)))["counts"]
    assert (law["status"], law["terminates"]) == ("proved", False)
    assert min(law["tested"], law["too_slow"]) > 0


@pytest.mark.parametrize(
    ("laws", "cause"),
    [
        ("", "no law here"),
        ("def helper(a: int): return True", "must be `solve`"),
        ("def law(solve, a): return True", "`a` needs a type"),
        ("def law(solve, *a: int): return True", "plain parameters"),
        ("KNOWN_FALSE = ('typo',)\ndef law(solve): return True", "names of laws"),
    ],
)
def test_mistakes_in_laws_are_errors(judged, laws, cause):
    result = judged(laws)
    assert result.status == 2
    assert cause in result.err


def test_a_long_exhaustion_goes_in_pieces(judged, monkeypatch):
    monkeypatch.setattr(theorems, "_QUICK_EXHAUSTION", 0)
    result = judged("""
        def counts(solve, a: Small, b: Small) -> bool:
            return solve(a, b) == len(range(a, b)) + len(range(b, a))
    """)
    assert laws_of(result)["counts"]["summary"] == "proved for all inputs, by exhaustion"


def test_after_an_input_that_is_too_slow_the_others_get_less_time(tmp_path, monkeypatch):
    given = []

    def limit(seconds):
        given.append(seconds)
        raise trials.Overrun

    monkeypatch.setattr(trials, "time_limit", limit)
    monkeypatch.setattr(trials, "defined", lambda *_: None)
    monkeypatch.setattr(trials, "builder", lambda *_: lambda data, _: data)
    law = SimpleNamespace(name="law", place=SimpleNamespace(path=tmp_path))
    trials.try_law(trials.Experiment(tmp_path, "f", law, (BOOL, BOOL), (), 0, 0))
    assert given == [1, 0.25, 0.25, 0.25]
