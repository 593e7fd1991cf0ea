"""Every function of the corpus is accepted, and does in Lean what it does in CPython."""

from pathlib import Path

import pytest

from tests.differential.harness import compare
from tests.differential.subjects import public_names
from tests.differential.unknowns import MAY_BE_UNKNOWN

CORPUS = Path(__file__).parent / "corpus"
FILES = sorted(CORPUS.glob("*.py"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_lean_agrees_with_cpython(path):
    comparison = compare(path, may_be_unknown=MAY_BE_UNKNOWN.get(path.stem, ()))
    assert not comparison.faults, comparison.describe_faults()
    assert not comparison.refused, comparison.describe_refusals()
    assert comparison.cases > 2 * comparison.functions


def test_the_corpus_is_large():
    assert sum(len(public_names(path)) for path in FILES) >= 500


def test_only_real_functions_are_allowed_to_be_unknown():
    for stem, names in MAY_BE_UNKNOWN.items():
        assert names <= set(public_names(CORPUS / f"{stem}.py"))
