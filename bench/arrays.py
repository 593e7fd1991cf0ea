"""What an operation on a 64 by 64 array costs the kernel, as a multiple of `Screen.stamp`.

`python bench/arrays.py`. Each is translated from Python in a loop of 200 rounds, whose arguments
differ, and the kernel confirms CPython's result. An empty loop's time is taken off.
"""

import resource
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from extract import Screen, Sprite
from extract import _types as t
from extract._compiler.program import Compiler
from extract._lean.checker import check_text
from extract._types.base import to_data

ROUNDS, REPEATS = 200, 2
OPERATIONS = {
    "nothing": "count += x - y",
    "stamp": "screen = screen.stamp(sprite, x, y)",
    "write a slice": "grid[y : y + 8, x : x + 8] = block",
    "fill a slice": "grid[y : y + 8, x : x + 8] = i % 16",
    "read a slice": "count += int(grid[y : y + 8, x : x + 8].any())",
    "part of a row": "grid[y, x : x + 8] = i % 16",
    "write a cell": "grid[y, x] = i % 16",
    "read a cell": "count += int(grid[y, x])",
    "compare": "count += int((grid == i % 100).any())",
    "write by a mask": "grid[mask] = i % 16",
    "where": "grid = np.where(mask, i % 16, grid)",
    "add": "grid = grid + (i % 3 - 1)",
    "blit by a mask": "region = grid[y : y + 8, x : x + 8]; region[seen] = block[seen]",
    "rot90": "grid = np.rot90(grid)",
}
_FUNCTION = """
def f{number}(screen, sprite, start, block, mask):
    grid, seen, count = start.copy(), block > 3, 0
    for i in range({rounds}):
        x, y = i % 53, i % 47
        {statement}
    return screen, grid, count
"""


def _seconds(text: str) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        if errors := check_text(text).errors:
            raise SystemExit(errors[0].text)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(REPEATS))


def _theorem(folder: Path, number: int, statement: str, arguments: list[Any]) -> str:
    path, name = folder / f"operation{number}.py", f"f{number}"
    source = _FUNCTION.format(number=number, rounds=ROUNDS, statement=statement)
    path.write_text(f"import numpy as np\n{source}", encoding="utf-8")
    types = [t.SCREEN, t.SPRITE, t.ARRAY, t.ARRAY, t.ARRAY]
    compiler = Compiler(folder)
    function = compiler.function(path, name, types)
    translation = compiler.finish(computable=False)

    def spelled(value: Any, type_: t.Type) -> str:
        return translation.spelling.argument(to_data(value, type_), type_)

    expected = spelled(runpy.run_path(str(path))[name](*arguments), function.result)
    given = "".join(
        f"noncomputable def a{n} := {spelled(*pair)}\n"
        for n, pair in enumerate(zip(arguments, types, strict=True))
    )
    imports = "".join(f"import {module}\n" for module in translation.imports)
    return (
        f"{imports}open Extract\n{translation.text}{given}set_option maxRecDepth 100000\n"
        f"example : same ({name} a0 a1 a2 a3 a4) ({'Res.ok' * function.fails} {expected}) = true"
        " := by decide +kernel\n"
    )


def main(wanted: list[str]) -> None:
    grid = np.random.default_rng(0).integers(0, 16, (64, 64))
    block = grid[:8, :8].copy()
    arguments = [Screen.from_rows(grid), Sprite.from_rows(block), grid, block, grid % 3 == 0]
    seconds: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, statement) in enumerate(OPERATIONS.items()):
            if number < 2 or name in wanted or not wanted:
                text = _theorem(Path(folder).resolve(), number, statement, arguments)
                seconds[name] = _seconds(text)
                own = seconds[name] - seconds["nothing"]
                if number:
                    ratio = own / (seconds["stamp"] - seconds["nothing"])
                    print(f"{name:16} {1000 * own / ROUNDS:6.2f} ms {ratio:6.1f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
