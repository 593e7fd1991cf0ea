"""The seeds of BARC, for `corpus.py`: programs that solve ARC puzzles on NumPy grids.

Each has a `main` from a grid to a grid, and a `generate_input`. All begin with
`from common import *`, a library that also plots and uses SciPy. A seed counts if what `main`
reaches needs only NumPy and the standard library. It is joined with just those definitions of the
library, as they are written.
"""

import ast
import random
import re
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

GRIDS = 2
TRIES = 12
Definition = ast.FunctionDef | ast.ClassDef


def _imported(statements: list[ast.stmt]) -> set[str]:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    names = [one.name for node in nodes if isinstance(node, ast.Import) for one in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def _joined(library: ast.Module, seed: ast.Module, start: str) -> list[ast.stmt]:
    """The imports and constants of both, and the definitions that `start` reaches."""
    body = [
        statement
        for statement in [*library.body, *seed.body]
        if not isinstance(statement, ast.If | ast.Expr)
        and getattr(statement, "module", None) != "common"
    ]
    defined = {one.name: one for one in body if isinstance(one, Definition)}
    reached = [defined[start]]
    for definition in reached:
        names = (getattr(node, "id", "") for node in ast.walk(definition))
        reached += {defined[name] for name in names if name in defined} - set(reached)
    return [one for one in body if one in reached or not isinstance(one, Definition)]


def _too_long(*_: object) -> None:
    raise TimeoutError


def _grids(text: str, generator: str) -> list[Any]:
    """The smallest of the seed's own inputs. Where making those needs SciPy, random grids."""
    names: dict[str, Any] = {}
    solver: dict[str, Any] = {}
    found = []
    signal.signal(signal.SIGALRM, _too_long)
    for attempt in range(5 * TRIES):
        if len(found) >= TRIES or (attempt == TRIES and found):
            break
        random.seed(attempt)
        np.random.seed(attempt)
        signal.setitimer(signal.ITIMER_REAL, 1)
        try:
            exec(text, solver)
            if attempt < TRIES:
                exec(generator, names)
                grid = names["generate_input"]()
            else:
                shape = np.random.randint(3, 12, 2)
                grid = np.random.randint(0, 10, shape) * (np.random.random(shape) < 0.3)
            solver["main"](grid.copy())
            found.append(np.array(grid, int))
        except Exception:  # The seed's own, or a library that is not installed.
            continue
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    return sorted(found, key=np.size)[:GRIDS] or [np.eye(9, dtype=int)]


def seeds(source: Path, folder: Path) -> Iterator[tuple[Path, list[Any]]]:
    """Each seed's file in `folder`, and its grids. This runs the seeds."""
    library = ast.parse((source / "common.py").read_text("utf-8"))
    for file in sorted(source.glob("*.py")):
        if not re.fullmatch(r"[0-9a-f]{8}\w*", file.stem):
            continue
        seed = ast.parse(file.read_text("utf-8"))
        solver, generator = (_joined(library, seed, start) for start in ("main", "generate_input"))
        # The library plots only under `if False`.
        if _imported(solver) <= {"numpy", "matplotlib", *sys.stdlib_module_names}:
            texts = ["\n\n".join(map(ast.unparse, body)) + "\n" for body in (solver, generator)]
            path = folder / f"seed_{file.stem}" / "program.py"
            path.parent.mkdir()
            path.write_text(texts[0], encoding="utf-8")
            yield path, _grids(*texts)
