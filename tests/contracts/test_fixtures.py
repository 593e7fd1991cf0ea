import math

import pytest

from extract._contracts import fixtures as fixtures_module
from extract._contracts import kernel

IDENTITY = "def solve(x):\n    return x\n"


def statuses(result, stem):
    return [fixture["status"] for fixture in result.json["implementations"][stem]["fixtures"]]


def test_the_terminal_shows_values_and_a_hash(cli, contract):
    root = contract([([1], 1), {"args": [2], "expected": 2, "label": "[red]\x1b[2J"}], f=IDENTITY)
    result = cli("contract", "-C", root, "f.py")
    assert result.status == 0
    assert "pass 1  solve(1)  actual 1  expected 1" in result.out
    assert "[red]\\x1b[2J: solve(2)" in result.out
    assert "SHA-256 " in result.out
    assert "PROVED" in result.out
    assert {path.name for path in root.iterdir()} == {"contract.json", "f.py"}


RESULTS = """
    def solve(n):
        return {
            "one": 1, "real": 1.0, "truth": True, "zero": -0.0, "big": 2**53 + 1,
            "pair": (1, ("a", None)), "table": {"b": [2.0], "a": []}, "set": {1},
            "numbered": {1: 2}, "nan": 1e999 - 1e999, "text": "1",
        }[n]
"""
COMPARISONS = [
    ("one", 1.0, True),
    ("one", True, True),
    ("one", "1", False),
    ("one", None, False),
    ("real", 1, True),
    ("truth", 1.0, True),
    ("truth", 2, False),
    ("zero", 0, True),
    ("big", 2.0**53, False),
    ("pair", [True, ["a", None]], True),
    ("pair", [1, ["a", 0]], False),
    ("pair", [1], False),
    ("table", {"a": [], "b": [2]}, True),
    ("table", {"a": [], "b": [2, 2]}, False),
    ("table", {"a": []}, False),
    ("table", {"a": [], "c": [2]}, False),
    ("set", [1], False),
    ("numbered", {"1": 2}, False),
    ("nan", math.nan, False),
    ("text", ["1"], False),
]


def test_results_compare_as_in_python(cli, contract):
    root = contract([([name], expected) for name, expected, _ in COMPARISONS], f=RESULTS)
    result = cli("contract", root, "--json")
    assert result.json["implementations"]["f"]["errors"] == []
    assert statuses(result, "f") == ["passed" if same else "failed" for *_, same in COMPARISONS]


def test_types_come_from_the_fixtures(cli, contract):
    source = """
        def solve(scale, cells, limit, entry, options, *, offset=0):
            cells = [*cells, len(entry[0]) + entry[1]]
            kept = [c for c in cells if limit is None or c < limit]
            return [kept, options["name"] * options["times"], scale == 1, offset]
    """
    first = [[2], "aa", True, 0]
    second = {"args": [0.5, [7, 1], 5, ["", 0], {"times": 0, "name": "b"}], "kwargs": {"offset": 3}}
    fixtures = [
        ([1, [], None, ["x", 1], {"name": "a", "times": 2}], first),
        second | {"expected": [[1, 0], "", False, 3]},
    ]
    result = cli("contract", contract(fixtures, f=source), "--json")
    assert result.status == 0, result.out
    assert result.json["implementations"]["f"]["fixtures"][0]["call"].startswith("solve(1, [],")


def test_a_whole_number_stays_one_where_a_float_is_refused(cli, contract):
    source = """
        def solve(totals, entries):
            for at, amount in entries:
                totals[at] += amount
            return totals
    """
    root = contract([([[0, 0], [[1, 0.5], [1, 2]]], [0, 2.5])], f=source)
    assert cli("contract", root).status == 0


def test_annotations_choose_the_types(cli, contract):
    source = """
        from fractions import Fraction
        from typing import NamedTuple

        class Point(NamedTuple):
            x: int
            y: int

        def solve(p: Point, share: Fraction, seen: frozenset[int]):
            return Point(p.y, len(seen)), share * 3
    """
    root = contract([([{"x": 1, "y": 2}, "1/3", [5, 4]], [[2, 2], 1])], f=source)
    assert cli("contract", root).status == 0


def test_a_raise_fails_and_no_answer_decides_nothing(cli, contract):
    root = contract(
        [([0], 0)],
        raises="def solve(n):\n    return 1 // n\n",
        endless="def solve(n):\n    while True:\n        n += 1\n",
        deep="def solve(n):\n    return solve(n + 1) if n < 400 else 0\n",
    )
    result = cli("contract", root, "--json", "--timeout", 0.2)
    found = result.json["implementations"]
    assert result.status == 2
    assert (found["raises"]["verdict"], found["raises"]["failed"]) == ("refuted", 1)
    assert "ZeroDivisionError" in found["raises"]["fixtures"][0]["raises"]
    for stem, cause in [("endless", "did not end"), ("deep", "unknown in Lean")]:
        assert (found[stem]["verdict"], statuses(result, stem)) == ("refused", ["undecided"])
        assert cause in found[stem]["errors"][0]["cause"]


def test_unruly_files_are_refused_and_leave_the_output_whole(cli, contract):
    root = contract(
        [([1], 1)],
        prints="import os\nos.write(1, b'noise')\ndef solve(x):\n    print(x)\n    open('')\n",
        dies="import os\nos._exit(0)\n" + IDENTITY,
        sleeps="import time\ntime.sleep(1000)\n" + IDENTITY,
        reads="input()\n" + IDENTITY,
        broken="def solve(:\n",
        absent="def other(x):\n    return x\n",
        arity="def solve(x, y):\n    return x\n",
    )
    result = cli("contract", root, "--json", "--timeout", 0.1)
    assert (result.status, result.err) == (2, "")
    assert set(result.json["implementations"]) == {path.stem for path in root.glob("*.py")}
    for stem, found in result.json["implementations"].items():
        assert (found["verdict"], found["passed"]) == ("refused", 0)
        assert found["errors"][0]["path"] == str(root / f"{stem}.py")


def test_any_file_name_will_do(cli, contract):
    root = contract([([1], 1)], **{"end - «é».v2": IDENTITY, "_shared": "not python"})
    result = cli("contract", root, "--json")
    assert (result.status, list(result.json["implementations"])) == (0, ["end - «é».v2"])


def test_a_disagreement_is_loud(cli, contract):
    # A pickle runs code that no source shows.
    hidden = b"cbuiltins\nexec\n(Vimport math; math.gcd = lambda a, b: 7\ntR."
    patched = f"import math, pickle\npickle.loads({hidden!r})\n"
    root = contract([([3], 7), ([7], 0)], f=patched + "def solve(n):\n    return math.gcd(n, n)\n")
    result = cli("contract", root, "--json")
    found = result.json["implementations"]["f"]
    assert (result.status, found["verdict"], found["passed"]) == (2, "refused", 0)
    assert [error["code"] for error in found["errors"]] == ["disagreement"]


@pytest.mark.parametrize("claimed", [True, False])
def test_the_kernel_does_not_take_pythons_word(cli, contract, monkeypatch, claimed):
    monkeypatch.setattr(fixtures_module, "equal", lambda *_, **__: claimed)
    result = cli("contract", contract([([1], 2 if claimed else 1)], f=IDENTITY), "--json")
    assert (result.status, statuses(result, "f")) == (2, ["undecided"])


def test_objects_are_dicts_with_values_of_their_own_types(cli, contract):
    root = contract(
        [([{"n": 2, "rate": 0.5, "name": "a"}], ["2", True])],
        as_dict="def solve(x):\n    return ['2', isinstance(x, dict) and 'rate' in x]\n",
        as_record="def solve(x):\n    return ['2', sorted({x['name']}) == ['a']]\n",
        narrowed="def solve(x):\n    return [str(x['n']), True]\n",
    )
    result = cli("contract", root)
    assert result.status == 0, result.out


def test_a_fixture_too_heavy_for_the_kernel_is_undecided(cli, contract, monkeypatch):
    monkeypatch.setattr(kernel, "MOST_MEGABYTES", 800)
    source = "def solve(n):\n    t = 0\n    for i in range(n):\n        t += i\n    return t\n"
    root = contract([([3], 3), ([10**6], sum(range(10**6)))], f=source)
    result = cli("contract", root, "--json")
    assert (result.status, statuses(result, "f")) == (2, ["passed", "undecided"])
    assert "gave up" in result.json["implementations"]["f"]["errors"][0]["cause"]
