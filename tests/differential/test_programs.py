"""A brief run of the random programs. `python -m tests.differential.generate` is the long one."""

import pytest

from tests.differential import generate
from tests.differential.batches import Verdict
from tests.differential.cases import Program

COUNTS = {"typed": 12, "aliases": 25, "objects": 10, "arrays": 8, "canvases": 8, "writers": 2}
PLANTED = {
    "honest": ("n + 1", "n + 1", Verdict.AGREES),
    # The same names as the first, and the same text but for the helper's.
    "another helper": ("n + 2", "n + 2", Verdict.AGREES),
    "wrong": ("n + 1", "n + 2", Verdict.FAULTY),
    "wrong type": ("n", "str(n)", Verdict.FAULTY),
    "unknown": ("n or _inner(n)", "n", Verdict.FAULTY),
    "refused": ("id(n)", "n", Verdict.REFUSED),
    "arrays: wrong": ("n + 3", "n", Verdict.FAULTY),
    "arrays: wrong where known": ("n or _inner(n)", "n + 1", Verdict.FAULTY),
    "arrays: wrong type": ("n", "n / 2", Verdict.FAULTY),
    "arrays: partly unknown": ("n or _inner(n)", "n", Verdict.PARTLY_UNKNOWN),
    "arrays: unknown": ("n if n < n else _inner(n)", "n / 2", Verdict.UNKNOWN),
}


def test_programs_of_every_kind_are_accepted_and_agree(tmp_path):
    kinds = [kind for kind, count in COUNTS.items() for _ in range(count)]
    trials = generate.run_seed(tmp_path, 0, kinds, cases=4)
    assert not [trial.details for trial in trials if trial.verdict is Verdict.FAULTY]
    for kind in COUNTS:
        own = [trial for trial in trials if trial.kind == kind]
        least = 0.75 if kind == "arrays" else generate.LEAST_ACCEPTED
        assert generate.accepted_share(own) >= least, [trial.details for trial in own]
        assert sum(trial.raised for trial in own) < sum(trial.cases for trial in own) / 2


def test_a_batch_finds_each_planted_fault_and_no_other(tmp_path, monkeypatch):
    def text(number, side):
        inner = list(PLANTED.values())[number][side]
        return f"def _inner(n): return {inner}\ndef program(n: int): return _inner(n)\n"

    def in_python(path):
        (other := path.with_name("python.py")).write_text(text(int(path.stem.split("_")[-1]), 1))
        return Program(other)

    monkeypatch.setattr(generate, "program_text", lambda _kind, _seed, number: text(number, 0))
    monkeypatch.setattr(generate, "Program", in_python)
    monkeypatch.setattr(generate, "_explained", lambda *_: "")
    kinds = ["arrays" if name.startswith("arrays") else "typed" for name in PLANTED]
    trials = generate.run_seed(tmp_path, 0, kinds, cases=3)
    assert [trial.verdict for trial in trials] == [verdict for *_, verdict in PLANTED.values()]


@pytest.mark.parametrize("kind", generate.KINDS)
def test_a_seed_fixes_the_programs(kind):
    first, again, other = (generate.program_text(kind, seed, 0) for seed in (1, 1, 2))
    assert first == again != other
