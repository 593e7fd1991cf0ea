"""Programs that draw a screen into lists, which the compiler packs.

Now and then they write what no picture holds, or leave the rows ragged. Half of them mend that at
the end, so that the result shows what the lists held meanwhile.
"""

import random
import re
from textwrap import indent

PRELUDE = """
from extract import Screen

def _dot(g, y, x, c):
    g[y][x] = c

def _box(g, y, x, c):
    for dy in range(2):
        for dx in range(2):
            g[y + dy][x + dx] = c

def _with(g, y, c):
    g = [row[:] for row in g]
    for x in range(len(g[y])):
        g[y][x] = c
    return g

def _first(g, c):
    for y in range(len(g)):
        if g[y][0] == c:
            return y
        g[y][0] = c
    return 0

def _deep(g, k):
    if k > 0:
        g[k][k] = k
        _deep(g, k - 1)
"""

_STARTS = [
    "[[0] * 4 for _ in range(4)]",
    "[[(n + x * y) % 16 for x in range(4)] for y in range(5)]",
    "[[n % 16] * 67 for _ in range(4)]",
    "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, n % 18]]",
]
_VALUES = {
    "i": ["0", "1", "2", "-1", "-4", "n % 3", "k % 3", "k % 4 - 2", "n % 5"],
    "c": [*["n % 16", "k % 16", "15", "0", "7", "g[$i][$i]"] * 3, "16", "-1", "len(g[$i]) % 16"],
    "b": ["", "0", "1", "2", "3", "-1", "-2", "9", "-9"],
    "t": ["n % 2", "k % 3 == 1", "g[$i][$i] > 6", "$c in g[$i]"],
}
_STATEMENTS = [
    *["g[$i][$i] = $c"] * 6,
    *["g[$i][1:3] = [$c, $c]", "_dot(g, $i, $i, $c)", "_box(g, $i, $i, $c)"] * 2,
    "g[$i][$b:$b] = [$c] * (k % 3)",
    "g[$i][-2:] = g[$i][:2]",
    "g[$i][$i] ^= 5",
    "g[$i] = g[$i][::-1]",
    "g[$i] = [$c] * len(g[0])",
    "g[$i][$i], g[$i][$i] = $c, $c",
    "g.append([$c] * len(g[0]))",
    "g += [[$c] * 4]",
    "g[$i].append($c)",
    "g[$i] += [$c]",
    "g = _with(g, $i, $c)",
    "g = [row[:] for row in g[::-1]]",
    "row = g[$i]\nrow[$i] = $c\ng[$i][$i] = $c\nk += row[$i]",
    "line = []\nfor x in range(len(g[0])):\n    line.append($c)\ng.append(line)",
    "for row in g:\n    row.append($c)",
    "old = [row[:] for row in g]\ng[$i][$i] = $c\nif $t:\n    g = old",
    "try:\n    g[n % 7][$i] = $c\nexcept IndexError:\n    k += 1",
    "k += _first(g, $c)",
    "k += sum(g[$i])",
    "_deep(g, k % 3)",
    "if $t and k % 5 == 0:\n    return _",
]
_BLOCKS = ["for k in range(3):", "for _ in range(2):", "for n in (1, n):", "if $t:", "if $t:"]
_MENDED = "Screen.from_rows([[c % 16 for c in (r + [len(r)] * 6)[:6]] + [k % 16] for r in g])"


def program(name, seed):
    chance = random.Random(seed)
    result = chance.choice([_MENDED, "Screen.from_rows(g)"])

    def filled(text):
        return re.sub(r"\$(\w)", lambda hole: filled(chance.choice(_VALUES[hole[1]])), text)

    def block(depth, in_loop):
        return "\n".join(statement(depth, in_loop) for _ in range(chance.randint(1, 1 + depth)))

    def statement(depth, in_loop):
        if depth and chance.random() < 0.5:
            head = chance.choice(_BLOCKS)
            body = block(depth - 1, in_loop or head.startswith("for"))
            return f"{filled(head)}\n{indent(body, '    ')}"
        if in_loop and chance.random() < 0.08:
            return filled(f"if $t:\n    {chance.choice(['break', 'continue'])}")
        return filled(chance.choice(_STATEMENTS)).replace("return _", f"return {result}")

    lines = [f"g, k = {chance.choice(_STARTS)}, 1", block(2, False), block(1, False)]
    return f"def {name}(n: int):\n" + indent("\n".join([*lines, f"return {result}"]), "    ")
