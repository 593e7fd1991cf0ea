"""What an operation on a 64 by 64 array costs the kernel, as a multiple of `Screen.stamp`.

`python bench/arrays.py`. Each is translated from Python in a loop, whose arguments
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

ROUNDS, THEOREMS = 100, 16
OPERATIONS = {
    "nothing": "count = colour",
    "stamp": "screen = screen.stamp(sprite, x, y)",
    "write a slice": "grid[y : y + 8, x : x + 8] = block",
    "fill a slice": "grid[y : y + 8, x : x + 8] = colour",
    "read a slice": "count += int(grid[y : y + 8, x : x + 8].any())",
    "part of a row": "grid[y, x : x + 8] = colour",
    "write a cell": "grid[y, x] = colour",
    "read a cell": "count += int(grid[y, x])",
    "compare": "count += int((grid == x + y).any())",
    "write by a mask": "grid[mask] = colour",
    "where": "grid = np.where(mask, colour, grid)",
    "add": "count += int((grid + (x + y)).any())",
    "blit by a mask": "region = grid[y : y + 8, x : x + 8]; region[seen] = block[seen]",
}
_FUNCTION = """
def f{number}(screen, sprite, start, block, mask, rounds):
    grid, seen, count = start.copy(), block > 3, 0
    for x, y, colour in rounds:
        {statement}
    return screen, grid, count
"""


def _seconds(text: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if errors := check_text(text).errors:
        raise SystemExit(errors[0].text)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _theorem(folder: Path, number: int, statement: str, arguments: list[Any]) -> str:
    path, name = folder / f"operation{number}.py", f"f{number}"
    source = _FUNCTION.format(number=number, statement=statement)
    path.write_text(f"import numpy as np\n{source}", encoding="utf-8")
    types = [t.SCREEN, t.SPRITE, t.ARRAY, t.ARRAY, t.ARRAY, t.Sequence(t.Tuple((t.INT,) * 3))]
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
    result = f"{'Res.ok' * function.fails} {expected}"
    claim = f"example : same ({name} a0 a1 a2 a3 a4 a5) wanted = true := by decide +kernel\n"
    return (
        f"{imports}set_option Elab.async false\nset_option maxRecDepth 100000\nopen Extract\n"
        f"{translation.text}{given}noncomputable def wanted := {result}\n{claim * THEOREMS}"
    )


def main(wanted: list[str]) -> None:
    grid = np.random.default_rng(0).integers(0, 16, (64, 64))
    block = grid[:8, :8].copy()
    rounds = [(n % 53, n % 47, n % 16) for n in range(ROUNDS)]
    pictures = Screen.from_rows(grid), Sprite.from_rows(block)
    arguments = [*pictures, grid, block, grid % 3 == 0, rounds]
    seconds: dict[str, float] = {}
    check_text("import Extract.Arrays\nimport Extract.Py\n")
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, statement) in enumerate(OPERATIONS.items()):
            if number < 2 or name in wanted or not wanted:
                text = _theorem(Path(folder).resolve(), number, statement, arguments)
                # The first two are the yardstick.
                seconds[name] = min(_seconds(text) for _ in range(3 if number < 2 else 1))
                own = seconds[name] - seconds["nothing"]
                if number:
                    ratio = own / (seconds["stamp"] - seconds["nothing"])
                    each = 1000 * own / ROUNDS / THEOREMS
                    print(f"{name:16} {each:6.2f} ms {ratio:6.1f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
