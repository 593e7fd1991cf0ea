"""Short programs that share and mutate lists with no care at all.

They test the compiler's reasoning about aliases. Many get one of their lists as an argument.
"""

import random
import re
from textwrap import indent

PRELUDE = """
def _same(x):
    return x

def _pick(rows):
    return rows[0]

def _twice(row):
    return [row, row]

def _rows(n):
    row = [n]
    return [row, row] if n % 2 else [[n], row]

def _both(n):
    row = [n]
    return row, row

def _copied(rows):
    return [row[:] for row in rows]
"""

_STARTS = {
    "a": "[1, n]",
    "b": "[2]",
    "g": "[[3], [4]]",
    "h": "[[5], [6]]",
    "d": "{0: [7], 1: [8]}",
}
_GIVEN = {"b": "list[int]", "h": "list[list[int]]"}
_VARIABLES = {"ROW": "ab", "GRID": "gh", "TABLE": "d"}
_VALUES = {
    "row": """ROW; ROW; ROW[:]; [n]; row + row; GRID[0]; GRID[-1]; grid[0]; TABLE[0]; max(grid);
        TABLE.get(n, row); row if n else row; row or row; _same(row); _pick(grid); list(row);
        next(iter(grid)); next((r for r in grid if len(r) > 1), row); min(row, row); (row, n)[0];
        GRID.pop(); TABLE.setdefault(n, row); TABLE.pop(2, row); sum(grid, row); sum([], row);
        max(grid, key=len, default=row); (lambda r: r)(row)""",
    "grid": """GRID; GRID; GRID[:]; [row, row]; [row] * 2; grid + grid; list(grid); sorted(grid);
        [r for r in grid]; [r[:] for r in grid]; [row for _ in range(2)]; [*grid, row]; grid * 2;
        _twice(row); _rows(n); _same(grid); _copied(grid); list(TABLE.values()); GRID.copy();
        list(reversed(grid)); [r for r in grid for _ in range(2)]; list(map(_same, grid));
        [r for _, r in enumerate(grid)]; [r for r, _ in zip(grid, grid)]; list(_both(n));
        list(filter(None, grid)); [r for r in [[n]] for _ in range(2)]; grid if n else grid""",
    "table": """dict(TABLE); {0: row, 1: row}; dict(enumerate(grid)); {k: row for k in range(2)};
        dict.fromkeys([0, 1], row); TABLE | {1: row}; {**TABLE, 1: row}""",
}
_SHARING = """ROW = row; ROW = row; GRID = grid; GRID = grid; TABLE = table; ROW = ROW = row;
    ROW, ROW = row, row; ROW, ROW = _both(n); ROW, *GRID = grid + [[0]]; GRID.append(row);
    GRID[0] = row; GRID.extend(grid); GRID += grid; GRID.insert(0, row); TABLE[1] = row;
    TABLE.update(table); GRID[0], GRID[-1] = GRID[-1], GRID[0]; GRID[:1] = grid; GRID *= 2;
    GRID[0] = GRID[-1] = row; GRID[0] = ROW = row; for ROW in grid: pass; n += len(ROW := row)"""
_MUTATING = """ROW.append(9); ROW[0] += 1; ROW += [9]; GRID[0].append(9); GRID[-1][0] += 1;
    GRID[0] += [9]; GRID.reverse(); GRID.append([9]); TABLE[0].append(9); TABLE[1][0] += 1;
    TABLE.setdefault(1, [0]).append(9)"""
_NESTING = [
    "if n > 1:\n{}",
    "if n % 2:\n{}\nelse:\n{}",
    "for _ in range(2):\n{}\n{}",
    "for i in range(3):\n{}\n    if i == n: break\n{}",
    "for i in range(2):\n{}\n    if i == n: continue\n{}",
    "for r in grid:\n    n += len(r) + r[0]\n{}",
]
# A loop over a grid that its body lengthens might never end.
_GROWING = re.compile(r"[gh](\.append|\.extend|\.insert| [+*]=|\[:1\] =)")


def program(name, seed):
    chance = random.Random(seed)

    def filled(choices, depth=1):
        options = [option.strip() for option in choices.split(";")]
        return fill(chance.choice(options if depth >= 0 else options[:2]), depth)

    def fill(template, depth):
        text = re.sub(
            r"\b(row|grid|table)\b", lambda m: f"({filled(_VALUES[m[0]], depth - 1)})", template
        )
        return re.sub(r"ROW|GRID|TABLE", lambda m: chance.choice(_VARIABLES[m[0]]), text)

    def statement(choices):
        if chance.random() < 0.75:
            return filled(choices, chance.randint(1, 2))
        outer = fill(chance.choice(_NESTING), 0)
        inner = [filled(chance.choice([_SHARING, _MUTATING])) for _ in range(outer.count("{}"))]
        if outer.startswith("for r in") and _GROWING.search(inner[0]):
            outer = f"k = 0\n{outer}\n    if (k := k + 1) > 2: break"
        return outer.format(*(indent(line, "    ") for line in inner))

    lines = [statement(_SHARING) for _ in range(chance.randint(1, 2))]
    lines += [statement(_MUTATING) for _ in range(chance.randint(1, 2))]
    used = [one for one in _STARTS if re.search(rf"\b{one}\b", "\n".join(lines))]
    given = [one for one in used if one in _GIVEN and chance.random() < 0.4][:1]
    starts = [f"{one} = {_STARTS[one]}" for one in used if one not in given]
    shown = chance.sample(used, chance.randint(1, len(used)))
    body = "\n".join([*starts, *lines, f"return n, {', '.join(shown)}"])
    parameters = ", ".join(["n: int", *(f"{one}: {_GIVEN[one]}" for one in given)])
    return f"def {name}({parameters}):\n{indent(body, '    ')}"
