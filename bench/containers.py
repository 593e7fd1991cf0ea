"""What an operation on a list, a set or a dict costs the kernel, at several sizes.

`python bench/containers.py [NAME...]`. Each function is translated from Python, and does as many
operations as the container has items. The kernel confirms CPython's result. The figures are the
kernel's unfoldings for one operation, loop included. Unlike times, they are the same on every run.
"""

import random
import re
import runpy
import sys
import tempfile
from pathlib import Path

from extract import _types as t
from extract._compiler.program import Compiler
from extract._lean.checker import check_text
from extract._types.base import to_data

SIZES = (10, 50, 250)
# `xs` is a shuffle of `range(n)`.
OPERATIONS = {
    "loop": ["return sum(x + 1 for x in xs)"],
    "index": ["return sum(xs[x] for x in xs)"],
    "store": ["ys = [0] * n", "for x in xs: ys[x] = x", "return sum(ys)"],
    "append": ["ys = []", "for x in xs: ys.append(x)", "return sum(ys)"],
    "carry": ["a = b = 0", "for x in xs:", " if x > a + n: a = x", " else: b += 1", "return a + b"],
    "sorted": ["return sorted(xs)[-1]"],
    "make a set": ["return len(set(xs))"],
    "in a set": [
        "s = {(x // 16, x % 16) for x in range(n)}",
        "return sum((x % 16, x // 16) in s for x in xs)",
    ],
    "grow a set": [
        "s = set()",
        "for x in xs:",
        " if (x // 16, x % 16) not in s: s.add((x // 16, x % 16))",
        "return len(s)",
    ],
    "make a dict": ["return len({x: x for x in xs})"],
    "in a dict": ["d = dict(enumerate(xs))", "return sum(d[x] for x in xs)"],
    "count five": ["d = {}", "for x in xs: d[x % 5] = d.get(x % 5, 0) + 1", "return d[0]"],
    "grow a dict": ["d = {}", "for x in xs: d[x] = d.get(x // 2, 0) + 1", "return sum(d.values())"],
    "stack": [
        "ys, total = list(xs), 0",
        "while ys: total += ys.pop()",
        "return total",
    ],
    "grid": [
        "g = [[0] * 32 for _ in range(n // 8 + 1)]",
        "for x in xs: g[x // 8][x % 32] = g[x // 9][x % 31] + 1",
        "return g[0][0]",
    ],
    "paint": [
        "g = [[0] * 64 for _ in range(64)]",
        "for x in xs: g[x % 61][x % 53] = x % 16",
        "return Screen.from_rows(g)",
    ],
}
_OPTIONS = """\
set_option Elab.async false
set_option maxRecDepth 100000
open Extract
"""


def _unfoldings(folder: Path, number: int, body: list[str]) -> list[float]:
    path = folder / f"operation{number}.py"
    lines = "".join(f"  {line}\n" for line in body)
    path.write_text(f"from extract import Screen\ndef f(xs, n):\n{lines}", encoding="utf-8")
    compiler, numbers = Compiler(folder), t.Sequence(t.INT)
    function = compiler.function(path, "f", [numbers, t.INT])
    translation = compiler.finish(computable=False, fast_loops=True)
    python = runpy.run_path(str(path))["f"]
    text = "".join(f"import {module}\n" for module in translation.imports)
    text += _OPTIONS + translation.text
    for size in SIZES:
        xs, spelled = random.Random(0).sample(range(size), size), translation.spelling.argument
        wanted = spelled(to_data(python(xs, size), function.result), function.result)
        text += (
            f"noncomputable def xs{size} := {spelled(xs, numbers)}\n"
            "set_option diagnostics true in set_option diagnostics.threshold 0 in\n"
            f"theorem size{size} : same (f xs{size} {size})\n"
            f"  ({'Res.ok' * function.fails} {wanted}) = true := by decide +kernel\n"
        )
    run = check_text(text)
    if run.errors:
        raise SystemExit(run.errors[0].text)
    counts = [message.text.partition("[kernel]")[2] for message in run.messages]
    totals = [sum(map(int, re.findall(r"↦ (\d+)", one))) for one in counts if one]
    return [total / size for total, size in zip(totals, SIZES, strict=True)]


def main(wanted: list[str]) -> None:
    print(f"{'':16}" + "".join(f"{size:8}" for size in SIZES))
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, body) in enumerate(OPERATIONS.items()):
            if name in wanted or not wanted:
                spent = _unfoldings(Path(folder).resolve(), number, body)
                print(f"{name:16}" + "".join(f"{one:8.0f}" for one in spent), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
