"""A loop that writes to containers gets a fast copy. The differential tests compare its results."""

import re

import pytest

from extract import _types as t
from extract._compiler.program import Compiler
from extract._lean.checker import check_text

SOURCE = """
from extract import Screen

def count(n: int):
    counts, order = [0] * n, []
    for k in range(n):
        counts[k * 7 % n] += 1
        order.append(k)
    return sum(counts) + len(order)

def reads_it_whole(n: int):
    sums = [1]
    for _ in range(n):
        sums.append(sum(sums))
    return sums

def has_few_rounds(n: int):
    cells = [0] * 4
    for k in range(4):
        cells[k] = n
    return cells

def _meet(seen, k):
    seen.add(k)

def writes_in_a_helper(n: int):
    seen = set()
    while len(seen) < n:
        _meet(seen, len(seen))
    return seen

def _colour(snake, x, y):
    return 1 if (x, y) in snake else 0

def draws(n: int):
    snake = [(k, n) for k in range(n)]
    return Screen.from_rows([[_colour(snake, x, y) for x in range(9)] for y in range(9)])

def scans(n: int):
    snake = [(k, n) for k in range(n)]
    return [[_colour(snake, x, y) for x in range(9)] for y in range(9)]
"""
# Each of these lines would double or treble Lean's time for the proof of a copy.
DOUBLING = {
    "long_chain": "a = (a * a + a) % 1009",
    "many_joins": "if a % 3: out.append(a)\n        elif a < 0: continue",
}
for _name, _line in DOUBLING.items():
    SOURCE += f"def {_name}(n: int):\n    out = []\n    for _ in range(n):\n        a = len(out)\n"
    SOURCE += f"        {_line}\n" * 25 + "        out.append(a)\n    return out\n"


def translated(sources, name):
    compiler = Compiler(sources.root)
    compiler.function(sources.write("f.py", SOURCE), name, [t.INT])
    return compiler.finish(computable=False, fast_loops=True)


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("count", {"Cells", "Queue"}),
        ("writes_in_a_helper", {"Members"}),
        ("reads_it_whole", set()),
        ("has_few_rounds", set()),
        *((name, set()) for name in DOUBLING),
        ("draws", {"Cut"}),
        # An induction may go through what gives no screen.
        ("scans", set()),
    ],
)
def test_a_form_is_used_only_where_it_pays(sources, name, forms):
    assert set(re.findall(r"(\w+)\.of ", translated(sources, name).text)) == forms


def test_the_copy_is_flat_and_proofs_see_the_loop_and_a_wrong_copy_is_rejected(sources):
    translation = translated(sources, "count")
    counted = "set_option diagnostics true in set_option diagnostics.threshold 0 in\n"
    runs = "".join(
        f"{counted}theorem run{n} : same (count {n}) (.ok {2 * n}) = true := by decide +kernel\n"
        for n in (30, 120)
    )
    wrong = translation.text.replace("Queue.push order", "Queue.pushLeft order")
    parts = [
        "".join(f"import {module}\n" for module in translation.imports) + "open Extract\n",
        f"{translation.text}{runs}#print axioms run120\n",
        "example : count_loop_fast = count_loop := by simp only [count_loop_fast_eq]\n",
        f"namespace Wrong\n{wrong}",
    ]
    _, right, rewritten, mistaken = check_text("".join(parts)).by_part(parts)
    *counts, axioms = (message.text for message in right)
    kernel = (text.partition("[kernel]")[2] for text in counts if "[kernel]" in text)
    short, long = (sum(map(int, re.findall(r"↦ (\d+)", text))) for text in kernel)
    assert 0 < long < 4.5 * short
    assert re.findall(r"\[(.*)\]", axioms) in ([], ["propext"])
    assert not rewritten
    assert [message.severity for message in mistaken] == ["error"]
