"""A brief run of the random programs. `python -m tests.differential.generate` is the long one."""

import pytest

from tests.differential.generate import LEAST_ACCEPTED, write_programs
from tests.differential.harness import compare


def test_well_typed_programs_are_accepted_and_agree(tmp_path):
    comparison = compare(write_programs(tmp_path / "typed.py", range(12), seed=0), cases=4)
    assert not comparison.faults, comparison.describe_faults()
    accepted = 1 - len(comparison.refused) / comparison.functions
    assert accepted >= LEAST_ACCEPTED, comparison.describe_refusals()
    assert comparison.raised < comparison.cases / 2


@pytest.mark.parametrize(("kind", "count"), [("aliases", 25), ("objects", 10)])
def test_careless_mutation_is_accepted_and_agrees(tmp_path, kind, count):
    comparison = compare(write_programs(tmp_path / "careless.py", range(count), 0, kind), cases=3)
    assert not comparison.faults, comparison.describe_faults()
    accepted = 1 - len(comparison.refused) / comparison.functions
    assert accepted >= LEAST_ACCEPTED, comparison.describe_refusals()


def test_a_seed_fixes_the_programs(tmp_path):
    first, again, other = (
        write_programs(tmp_path / "programs.py", range(3), seed).read_text("utf-8")
        for seed in (1, 1, 2)
    )
    assert first == again != other
