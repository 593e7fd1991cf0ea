"""Every function of the corpus is accepted, and does in Lean what it does in CPython."""

from pathlib import Path

import pytest

from tests.differential.harness import compare
from tests.differential.subjects import public_names
from tests.differential.unknowns import MAY_BE_UNKNOWN

CORPUS = Path(__file__).parent / "corpus"
FILES = sorted(CORPUS.glob("*.py"))
# Each call in these keeps the kernel busy for long.
COSTLY = {
    "arrays",
    "chance",
    "combinators",
    "fast_loops",
    "floats",
    "formats",
    "mappings",
    "powers",
}


@pytest.mark.parametrize("evaluates", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_lean_agrees_with_cpython(path, evaluates):
    """The short form asks the kernel alone, on fewer inputs."""
    unknown = MAY_BE_UNKNOWN.get(path.stem, ())
    cases = 3 if path.stem in COSTLY else 8 if evaluates else 4
    options = {"evaluates": evaluates, "fast_loops": path.stem == "fast_loops"}
    comparison = compare(path, cases=cases, may_be_unknown=unknown, **options)
    assert not comparison.faults, comparison.describe_faults()
    assert not comparison.refused, comparison.describe_refusals()
    assert comparison.cases > comparison.functions


def test_sums_are_those_of_this_python():
    """For the oldest Python: nothing else in the corpus depends on the version."""
    path = CORPUS / "floats.py"
    names = [name for name in public_names(path) if name.startswith(("builtin_total", "total_"))]
    comparison = compare(path, names, may_be_unknown=MAY_BE_UNKNOWN["floats"])
    assert not comparison.faults, comparison.describe_faults()
    assert (comparison.refused, len(names) > 3) == ({}, True)


def test_the_corpus_is_large():
    assert sum(len(public_names(path)) for path in FILES) >= 500


def test_only_real_functions_are_allowed_to_be_unknown():
    for stem, names in MAY_BE_UNKNOWN.items():
        assert names <= set(public_names(CORPUS / f"{stem}.py"))
