"""Seeing which way each decision in the model's code goes.

Tracing shows lines, but many decisions are within a line. So for a while the model's functions run
code that is compiled from the same source, with a call around each test.
"""

import ast
import gc
import linecache
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from .._imports.parser import compiled, parsed
from .._runner.model import Model

_TEST, _LOOP = "__extract_test__", "__extract_loop__"
_CACHED: type = type(cache(len))


@dataclass(frozen=True, order=True)
class Decision:
    """`ways` says in words what True and False mean. Some decisions have only the first."""

    path: str
    line: int
    column: int
    # The function that it is in, by its first line.
    function: int
    ways: tuple[str, ...]


class Probes(NamedTuple):
    decisions: list[Decision]
    # A decision's position in the list, and the way that it went.
    taken: set[tuple[int, bool]]
    cached: list[Any]

    def begin(self) -> None:
        """Forget what was taken. A cache would hide the next call's decisions."""
        self.taken.clear()
        for function in self.cached:
            function.cache_clear()


@contextmanager
def probed(model: Model) -> Iterator[Probes]:
    functions = list(_functions(model))
    probes = Probes([], set(), [each for each in functions if type(each) is _CACHED])

    def test(number: int, value: Any) -> bool:
        probes.taken.add((number, truth := bool(value)))
        return truth

    def loop(number: int, items: Iterable[Any]) -> Iterator[Any]:
        probes.taken.add((number, False))
        for item in items:
            probes.taken.add((number, True))
            yield item

    originals = {each: each.__code__ for each in functions if type(each) is FunctionType}
    paths = sorted({code.co_filename for code in originals.values()})
    replacements = {path: _probed_code(path, probes.decisions) for path in paths}
    try:
        for function, code in originals.items():
            new = replacements[code.co_filename].get(_key(code))
            if new and new.co_freevars == code.co_freevars:
                function.__globals__.update({_TEST: test, _LOOP: loop})
                function.__code__ = new
        yield probes
    finally:
        for function, code in originals.items():
            function.__code__ = code


def _functions(model: Model) -> Iterator[Any]:
    """All that this load of the project defines."""
    package = model.module.__name__.partition(".")[0] + "."
    for thing in gc.get_objects():
        if type(thing) is _CACHED and str(thing.__module__).startswith(package):
            yield thing
        elif type(thing) is FunctionType:
            names = thing.__globals__
            is_own = str(names.get("__name__")).startswith(package)
            if is_own and thing.__code__.co_filename == names.get("__file__"):
                yield thing


def _key(code: CodeType) -> tuple[str, int]:
    return code.co_qualname, code.co_firstlineno


def _probed_code(path: str, decisions: list[Decision]) -> dict[tuple[str, int], CodeType]:
    tree = _Prober(path, decisions).visit(parsed(Path(path), "".join(linecache.getlines(path))))
    found = [compiled(ast.fix_missing_locations(tree), path)]
    for code in found:
        found.extend(inner for inner in code.co_consts if isinstance(inner, CodeType))
    # Two lambdas on one line cannot be told apart.
    counts = Counter(map(_key, found))
    return {_key(code): code for code in found if counts[_key(code)] == 1}


class _Prober(ast.NodeTransformer):
    def __init__(self, path: str, decisions: list[Decision]) -> None:
        self._path, self._decisions = path, decisions
        self._function = 0

    def _call(
        self, probe: str, at: ast.expr | ast.pattern, value: ast.expr, *ways: str
    ) -> ast.expr:
        number = ast.Constant(len(self._decisions))
        self._decisions.append(Decision(self._path, at.lineno, at.col_offset, self._function, ways))
        return ast.copy_location(ast.Call(ast.Name(probe, ast.Load()), [number, value], []), at)

    def _prober(self, test: ast.expr) -> Callable[[ast.expr], ast.expr]:
        """Words the test now, before probes go into it."""
        text = ast.unparse(test)
        ways = f"`{text}` is true", f"`{text}` is false"
        if isinstance(test, ast.Constant):
            return lambda inner: inner
        return lambda inner: self._call(_TEST, test, inner, *ways)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._function
        self._function = outer or node.lineno
        self.generic_visit(node)
        self._function = outer
        return node

    def _visit_test(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        probe = self._prober(node.test)
        self.generic_visit(node)
        node.test = probe(node.test)
        return node

    visit_If = visit_IfExp = visit_While = _visit_test

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        probes = list(map(self._prober, node.ifs))
        self.generic_visit(node)
        node.ifs = [probe(test) for probe, test in zip(probes, node.ifs, strict=True)]
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        way = f"`{ast.unparse(node.iter)}` has an item"
        self.generic_visit(node)
        node.iter = self._call(_LOOP, node.iter, node.iter, way)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        guard = f" if {ast.unparse(node.guard)}" if node.guard else ""
        way = f"`case {ast.unparse(node.pattern)}{guard}` matches"
        self.generic_visit(node)
        node.guard = self._call(_TEST, node.pattern, node.guard or ast.Constant(True), way)
        return node
