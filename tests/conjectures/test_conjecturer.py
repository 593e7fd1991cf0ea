"""What is proposed from samples, and what is not."""

from dataclasses import dataclass
from random import Random

from extract._conjectures import Conjecturer
from extract._types import BOOL, INT, STR, Dict, Optional, Origin, Record, Sequence


@dataclass(frozen=True)
class Queue:
    jobs: tuple[int, ...]
    accepted: int
    done: int


QUEUE = Record(
    "Queue", Origin("q.py", 1), {"jobs": Sequence(INT, "tuple"), "accepted": INT, "done": INT}
)
QUEUES = [Queue(tuple(range(d, d + n)), d + n, d) for d in range(9) for n in range(4)]


def texts(variables, samples, **options):
    found = Conjecturer(variables, samples, **options).conjectures()
    assert all(one.holds(sample) for one in found for sample in samples)
    return [one.text for one in found]


def test_bounds_equations_and_items():
    found = texts({"w": QUEUE}, [{"w": w} for w in QUEUES], constants=[3])
    assert "w.done + len(w.jobs) == w.accepted" in found
    assert "len(w.jobs) <= 3" in found
    assert "all(x < w.accepted for x in w.jobs)" in found
    assert "all(x < y for x, y in zip(w.jobs, w.jobs[1:]))" in found
    assert "w.done < w.accepted" not in found


def test_a_closed_form():
    samples = [{"i": i, "total": sum(range(i))} for i in range(12)]
    assert "i * i == i + 2 * total" in texts({"i": INT, "total": INT}, samples)


def test_a_change_under_its_case():
    samples = [{"a": a, "b": a + 2 * up, "up": up} for a in range(9) for up in (False, True)]
    assert "not up or b == a + 2" in texts({"a": INT, "b": INT, "up": BOOL}, samples)


def test_an_optional_part_is_guarded():
    samples = [{"d": {"a": 1, "b": n}, "key": key} for n in range(3) for key in (None, "a", "b")]
    assert "key is None or key in d" in texts({"d": Dict(STR, INT), "key": Optional(STR)}, samples)


def test_a_sample_is_told_from_the_others():
    chance = Random(0)
    triples = [[chance.random() < 0.5 for _ in "abc"] for _ in range(60)]
    samples = [dict(zip("abc", one, strict=True)) for one in triples if not all(one)]
    conjecturer = Conjecturer(dict.fromkeys("abc", BOOL), samples)
    found = conjecturer.against(dict.fromkeys("abc", True))
    assert found[0].text == "not a or not b or not c"
    assert conjecturer.against(samples[0]) == []


def test_no_samples_support_nothing():
    assert texts({"w": QUEUE}, []) == []
