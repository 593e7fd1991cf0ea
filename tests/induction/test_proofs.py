"""Laws about loops and recursion, with no invariant given."""

from pathlib import Path

import pytest

from extract._contracts import induction
from extract._lean.checker import check_text

BY_INDUCTION = "proved for all inputs, by induction"
QUICK = ("max-is-bound", "tally-total", "diagonal")
OTHERS = ("binary-search", "insert-sorted", "reverse-twice")
CASES = [
    pytest.param(path.name, marks=() if path.name in QUICK else pytest.mark.slow)
    for path in sorted(Path(__file__).with_name("cases").iterdir())
    if not path.name.startswith(("false", *OTHERS))
]
COLLATZ = """
    def f(n):
        steps = 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        return steps
"""


@pytest.mark.parametrize("name", CASES)
def test_a_true_law_is_proved(laws_of, case, name):
    for law in laws_of(case(name)).values():
        assert law["status"] == "proved"
        assert law["terminates"] is not False


def test_binary_search_is_right_and_ends(laws_of, case, tmp_path):
    law = laws_of(case("binary-search"), "--lean", tmp_path / "Saved.lean")["law"]
    assert (law["summary"], law["terminates"]) == (BY_INDUCTION, True)
    assert "target not in xs[:lo]" in law["invariants"]["search"]
    assert law["variants"] == {"search": "hi - lo"}
    assert law["theorem"]["name"].endswith(".with_enough_fuel")
    assert check_text(
        (tmp_path / "Saved.lean").read_text() + f"#check {law['theorem']['name']}\n"
    ).ok


@pytest.mark.slow
@pytest.mark.parametrize("examples", [100, 300, 1000])
@pytest.mark.parametrize("name", ["binary-search", "merge-sorted"])
def test_a_proof_does_not_depend_on_the_number_of_examples(laws_of, case, name, examples):
    laws = laws_of(case(name), "--examples", examples)
    assert {law["status"] for law in laws.values()} == {"proved"}


def test_a_recursion_gets_a_condition_on_its_calls_and_one_on_its_results(laws_of, case):
    law = laws_of(case("insert-sorted"))["law"]
    assert (law["summary"], law["variants"]) == (BY_INDUCTION, {"insert:call": "len(xs)"})
    assert "_is_sorted(xs)" in law["invariants"]["insert:call"]
    assert "_is_sorted(result)" in law["invariants"]["insert:return"]


def test_a_law_is_not_said_to_hold_where_the_loop_may_not_end(cli, written):
    root = written(
        COLLATZ, "def counts(f, n: int) -> bool:\n    return n < 1 or f(n) >= 0\n", [6], 8
    )
    result = cli("contract", root, "--examples", 30, "--solver", 0)
    assert "counts: proved for all inputs on which it ends, by induction" in result.out
    assert result.out.splitlines()[-1] == "Termination is not proved: counts"


def test_the_next_proof_does_not_search(laws_of, case, monkeypatch):
    root = case("count-bounds")
    first = laws_of(root)["law"]
    monkeypatch.setattr(induction.Induction, "_searched", None)
    assert first["invariants"]
    assert laws_of(root)["law"] == first


@pytest.mark.parametrize(
    "damage",
    [
        ("len(seen)", "len(seen) - 1"),
        pytest.param(("len(seen)", "("), marks=pytest.mark.slow),
        pytest.param(("{", "["), marks=pytest.mark.slow),
    ],
)
def test_a_stored_invariant_is_not_trusted(laws_of, case, damage):
    root = case("clamp-length")
    first = laws_of(root)["law"]
    (stored,) = root.glob(".extract/invariants/*.json")
    stored.write_text(stored.read_text().replace(*damage))
    assert laws_of(root)["law"] == first


def test_invariants_that_pass_every_test_do_not_prove_a_false_law(cli, written):
    source = """
        def f(xs):
            total = 0
            for x in xs:
                if 7 * x + 3 * total != 1234567 or total <= 10:
                    total += x
            return total
    """
    root = written(
        source, "def adds(f, xs: list[int]) -> bool:\n    return f(xs) == sum(xs)\n", [[1]], 1
    )
    tested = cli("contract", root, "--examples", 30, "--solver", 0, "--require-proof")
    assert tested.status == 2
    assert "Lean did not prove it: total == sum(seen)" in " ".join(tested.out.split())
    assert tested.out.splitlines()[-1] == "Only tested, not proved: adds"
    solved = cli("contract", root, "--examples", 30, "--solver", 60, "--json")
    assert (solved.status, solved.json["implementations"]["impl"]["laws"]["adds"]["status"]) == (
        1,
        "refuted",
    )


@pytest.mark.parametrize("name", ["false-batch-drops", "false-search-misses"])
def test_a_false_law_is_refuted(laws_of, case, name):
    assert laws_of(case(name))["law"]["status"] == "refuted"


@pytest.mark.slow
def test_a_false_law_about_vectors_is_refuted_by_values_that_no_fixture_has(laws_of, case):
    assert laws_of(case("false-cumsum-rises"), "--examples", 300)["law"]["status"] == "refuted"


def test_a_law_may_give_the_bool_of_numpy(laws_of, written):
    source = "import numpy as np\ndef f(a: np.ndarray) -> np.ndarray:\n    return a.copy()\n"
    laws = """
        import numpy as np
        def keeps(f, a: np.ndarray) -> bool:
            return a.ndim != 2 or (f(a) == a).all()
        def empties(f, a: np.ndarray) -> bool:
            return (f(a) == 0).all()
    """
    found = laws_of(written(source, laws, [[[1]]], [[1]]))
    assert [one["status"] for one in found.values()] == ["proved", "refuted"]
