"""Makes the user's functions report each visit of a site, and take another state there."""

import ast
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, Final

from .._compiler.sources import scopes
from .._imports.parser import compiled
from .sites import Site

_PROBE: Final = "_extract_probe_"


@contextmanager
def probed(
    sites: Iterable[Site], modules: Mapping[Path, dict[str, Any]], probe: object
) -> Iterator[None]:
    """`modules` are each file's live globals. `probe.enter(name, items)` gives a `Passage`."""
    sites = list(sites)
    with ExitStack() as undo:
        for path, names in modules.items():
            tree = compiled(path.read_bytes(), path, ast.PyCF_ONLY_AST)
            own = [site for site in sites if site.path.resolve() == path.resolve()]
            _Rewriter(own).visit(tree)
            names[_PROBE] = probe
            undo.callback(names.pop, _PROBE)
            for code in _codes(compiled(ast.fix_missing_locations(tree), path)):
                if function := _live(code, names):
                    undo.callback(setattr, function, "__code__", function.__code__)
                    function.__code__ = code
        yield


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in (one for one in code.co_consts if isinstance(one, CodeType)):
        yield inner
        yield from _codes(inner)


def _live(code: CodeType, names: dict[str, Any]) -> FunctionType | None:
    """A nested function has none: it comes with the code around it."""
    first, *others = code.co_qualname.split(".")
    with suppress(AttributeError, KeyError):
        found = reduce(getattr, others, names[first])
        found = inspect.unwrap(getattr(found, "fget", getattr(found, "__func__", found)))
        if isinstance(found, FunctionType) and found.__code__.co_firstlineno == code.co_firstlineno:
            return found
    return None


def _statement(text: str) -> Any:
    return ast.parse(text).body[0]


def _visiting(site: Site, passage: str, rebound: Collection[str]) -> str:
    """An expression that reports the variables, and takes the state that it is handed.

    What the code only changes in place is changed in place, since a caller may hold it too.
    """
    new = f"{passage}new"
    steps = (
        f"({name} := {new}[{name!r}]), "
        if name in rebound
        else f"{_PROBE}.fill({name}, {new}[{name!r}]), "
        for name in site.state
    )
    return f"(({new} := {passage}.visit(locals())) is None or [{''.join(steps)}0])"


class _Rewriter(ast.NodeTransformer):
    def __init__(self, sites: list[Site]) -> None:
        self._loops = {site.line: site for site in sites if site.kind == "loop"}
        self._calls = {site.line: site for site in sites if site.kind == "call"}

    def visit_For(self, node: ast.For | ast.While) -> object:
        self.generic_visit(loop := node)
        if not (site := self._loops.get(loop.lineno)):
            return loop
        passage = f"{_PROBE}{loop.lineno}"
        entry = _statement(f"{passage} = {_PROBE}.enter({site.name!r})")
        visiting = _visiting(site, passage, scopes.bindings([loop]))
        rounds = _statement(f"while {visiting} and {passage}.has_next(): pass")
        rounds.body, rounds.orelse = loop.body, loop.orelse
        if isinstance(loop, ast.While):
            rounds.test.values[1] = loop.test
        else:
            entry.value.args.append(loop.iter)
            rounds.body.insert(0, ast.Assign([loop.target], _statement(f"{passage}.next()").value))
        return [entry, rounds]

    visit_While = visit_For

    def visit_FunctionDef(self, function: ast.FunctionDef) -> object:
        self.generic_visit(function)
        lines = [function.lineno, *(one.lineno for one in function.decorator_list)]
        if site := next(filter(None, map(self._calls.get, lines)), None):
            passage = f"{_PROBE}call"
            function.body.append(ast.Return(None))
            for node in list(scopes.in_scope(function.body)):
                if isinstance(node, ast.Return):
                    returned = _statement(f"{passage}.returned()").value
                    returned.args, node.value = [node.value or ast.Constant(None)], returned
            entry = _statement(f"{passage} = {_PROBE}.enter({site.name!r})")
            function.body[:0] = [entry, _statement(_visiting(site, passage, site.state))]
        return function
