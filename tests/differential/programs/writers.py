"""Programs whose loops write to lists, queues, sets, dicts and grids, and get fast copies."""

import random

PRELUDE = """\
from collections import deque
from dataclasses import dataclass


@dataclass
class Board:
    grid: list[list[int]]
    marks: set[int]
    score: int = 0


def _mark(marks: set[int], n: int) -> bool:
    if n in marks:
        return False
    marks.add(n)
    return True


def _spread(board: Board, n: int) -> None:
    for k in range(n % 3):
        if board.grid[k][0] > n:
            break
        board.grid[k][1] = n
        board.score += 1


def _top(stack: list[int], otherwise: int) -> int:
    return stack[-1] if stack else otherwise
"""
# For each container: how it begins, what gives an int, what gives a truth, and what changes it.
# A `#` stands for any int.
CONTAINERS = {
    "line": (
        "deque(xs)",
        ["len(line)", "(line[0] if line else #)"],
        ["line", "# in line"],
        ["line.append(#)", "line.appendleft(#)", "n += line.popleft() if line else 1"],
    ),
    "stack": (
        "[1, *xs]",
        ["_top(stack, #)", "len(stack)"],
        ["not stack", "# not in stack"],
        ["stack.append(#)", "stack += [#, n]", "n -= stack.pop() if stack else 2", "stack = [#]"],
    ),
    "cells": (
        "[0, 1, 2, *xs]",
        ["cells[# % 5 - 2]", "len(cells)"],
        ["any(cells[k] == n for k in range(2))"],
        ["cells[# % 6 - 3] = #", "cells[# % 3] += 1", "cells.append(#)", "cells[# % 4] = n"],
    ),
    "seen": (
        "{(x, 0) for x in xs}",
        ["len(seen)"],
        ["(#, # % 2) in seen", "seen"],
        ["seen.add((#, # % 2))", "seen.discard((#, 0))", "seen |= {(#, 1), (n, n)}"],
    ),
    "counts": (
        "dict(enumerate(xs))",
        ["counts.get(#, 3)", "len(counts)", "counts.setdefault(#, n)"],
        ["# in counts", "counts"],
        ["counts[#] = #", "counts[n % 4] = counts.get(n % 4, 0) + #"],
    ),
    "board": (
        "Board([[1, 2], [3, 4, *xs], [5, 6]], set(xs))",
        ["board.grid[# % 3][# % 3 - 1]", "len(board.grid[-1])", "board.score"],
        ["_mark(board.marks, #)", "# in board.marks"],
        ["board.grid[# % 4 - 1][# % 2] = #", "board.grid[1][-1] += #", "_spread(board, #)"],
    ),
}
# These need a container as a plain list.
WHOLES = {"stack": "sum(stack)", "cells": "max(cells)", "counts": "sum(counts.values())"}


class _Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.names = self.rng.sample(sorted(CONTAINERS), self.rng.randint(1, 3))

    def use(self, column):
        text = self.rng.choice(CONTAINERS[self.rng.choice(self.names)][column])
        first, *rest = text.split("#")
        return first + "".join(self.number() + part for part in rest)

    def number(self):
        if (roll := self.rng.random()) < 0.2:
            return self.use(1)
        wholes = [WHOLES[name] for name in self.names if name in WHOLES and roll < 0.22]
        return self.rng.choice(
            wholes or ["i", "n", "(n + i)", "(i * i % 23)", "(9000 * i)", "(-i)"]
        )

    def test(self):
        tests = [self.use(2), f"{self.number()} % 3", f"i > {self.rng.randrange(30)}"]
        return self.rng.choice([" and ", " or "]).join(
            self.rng.sample(tests, self.rng.randint(1, 2))
        )

    def block(self, depth):
        lines = [line for _ in range(self.rng.randint(1, 3)) for line in self.statement(depth)]
        return [f"    {line}" for line in lines]

    def statement(self, depth):
        match self.rng.randrange(12 if depth < 2 else 6):
            case 0:
                return [f"n = (n + {self.number()}) % 50"]
            case 6 | 7:
                return [f"if {self.test()}:", *self.block(depth + 1)]
            case 8:
                way = self.rng.choice(["break", "continue", "continue", f"return {self.result}"])
                return [f"if {self.test()}:", *self.block(2), f"    {way}"]
            case 9:
                inner = [*self.block(depth + 1), "else:", *self.block(depth + 1)]
                return [f"if {self.test()}:", *inner]
            case 10:
                return [f"for _ in range({self.number()} % 3):", *self.block(depth + 1)]
            case 11:
                return [
                    "try:",
                    f"    n += 7 // {self.number()}",
                    "except ArithmeticError:",
                    *self.block(2),
                ]
        return [self.use(3)]

    @property
    def result(self):
        return ", ".join(["n", *self.names])


def program(name, seed):
    writer = _Writer(seed)
    heads = [["for i in range(n % 3 + 25):"], ["i = 0", "while i < 26:", "    i += 1"]]
    lines = [
        "n %= 50",
        *(f"{one} = {CONTAINERS[one][0]}" for one in writer.names),
        *writer.rng.choice(heads),
        *writer.block(0),
        *writer.block(0),
        f"return {writer.result}",
    ]
    return f"def {name}(xs: list[int], n: int):\n" + "\n".join(f"    {line}" for line in lines)
