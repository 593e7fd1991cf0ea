"""The harness notices when Lean and CPython differ: here CPython runs another text than Lean."""

import pytest

from tests.differential.harness import compare

pytestmark = pytest.mark.xdist_group("planted")

TRANSLATED = """
def honest(a: int, b: int) -> int:
    return a // b

def rounds_down(a: int) -> int:
    return a // 2

def raises_in_python(a: int) -> int:
    return a

def raises_in_lean(a: int) -> int:
    return 0 // a

def signed_zero(a: int) -> float:
    return 0.0

def dict_order(a: int) -> dict[int, int]:
    return {0: a, 1: a}

def wrong_type(a: int) -> int:
    return a

def mutates(xs: list[int]) -> int:
    return 0

def runs_out_of_fuel(a: int) -> int:
    return _forever(a) if a == 0 else a

def may_run_out_of_fuel(a: int) -> int:
    return _forever(a) if a == 0 else a

def never_known(a: int) -> int:
    return _forever(a)

def _forever(a: int) -> int:
    return _forever(a)

def refused(a: int) -> int:
    return id(a)
"""
PLANTED = """
def rounds_down(a): return -(-a // 2) if a < 0 else a // 2
def raises_in_python(a): return a * a // a
def raises_in_lean(a): return 0
def signed_zero(a): return -0.0
def dict_order(a): return {1: a, 0: a}
def wrong_type(a): return str(a)
def mutates(xs): return xs.append(0) or 0
def _forever(a): return a
"""


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    (folder / "translated.py").write_text(TRANSLATED)
    (folder / "planted.py").write_text(TRANSLATED + PLANTED)
    names = {"may_run_out_of_fuel", "never_known"}
    return compare(
        folder / "translated.py", cases=30, python=folder / "planted.py", may_be_unknown=names
    )


def test_every_planted_fault_is_found_and_no_other(comparison):
    assert set(comparison.faults) == {
        "rounds_down",
        "raises_in_python",
        "raises_in_lean",
        "signed_zero",
        "dict_order",
        "wrong_type",
        "mutates",
        "runs_out_of_fuel",
        "never_known",
    }


def test_a_disagreement_names_the_input_and_both_results(comparison):
    (fault,) = comparison.faults["raises_in_lean"]
    assert fault.splitlines() == [
        "raises_in_lean(0)",
        "  CPython returns 0",
        "  Lean gives Extract.Res.raised",
        "  not confirmed by the kernel or by #eval",
    ]


def test_a_refusal_does_not_hide_the_other_functions(comparison):
    assert list(comparison.refused) == ["refused"]


def test_the_kernel_alone_finds_a_fault_too(tmp_path):
    for name, amount in (("lean.py", 1), ("python.py", 2)):
        (tmp_path / name).write_text(f"def more(n: int) -> int:\n    return n + {amount}\n")
    found = compare(tmp_path / "lean.py", cases=2, python=tmp_path / "python.py", evaluates=False)
    assert list(found.faults) == ["more"]
