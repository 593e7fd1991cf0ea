"""Tagging each operation of a translation with the line of Python that it comes from."""

import ast
from dataclasses import dataclass, field
from typing import Final

from .. import _types as t
from .._compiler import passes
from .._compiler.ir import terms as ir
from .._compiler.ir.primitive import Primitive
from .._compiler.ir.runtime import logic
from .._compiler.sources.files import Module
from .._types.graphs import Pool

# `Meters.lean` knows the first two sites by their numbers.
COMPARING: Final = "comparing with the record"
UNPACKING: Final = "unpacking the record"


@dataclass(frozen=True)
class Site:
    """`operation` is the runtime's name for it. It is empty for what only joins operations."""

    path: str
    line: int
    operation: str = ""


class _Mark(Primitive):
    def __post_init__(self) -> None:
        """It is no part of the runtime."""


# Lean's own function that gives its first argument, so a marked model needs no further import.
_MARKS = {
    fails: _Mark("Function.const Nat", f"a → Py.Ref → {'Res a' if fails else 'a'}")
    for fails in (False, True)
}
# A reference is printed as a bare literal.
_NUMBER = t.Ref(Pool(0, t.INT))


@dataclass
class Marker:
    """An observer of the compiler, which changes the definitions after its last pass."""

    sites: dict[Site, int] = field(
        default_factory=lambda: {Site("", 0, COMPARING): 0, Site("", 0, UNPACKING): 1}
    )
    modules: dict[str, Module] = field(default_factory=dict)

    def __call__(self, name: str, definitions: list[ir.Definition]) -> None:
        for definition in filter(_is_written, definitions if name == passes.NAMES[-1] else ()):
            definition.body = self._marked(definition.body)

    def home(self, definition: ir.Definition) -> int | None:
        """The site of a definition's own work. Without one it is charged to each caller's."""
        origin = definition.origin
        is_own = _is_written(definition) and origin.path in self.modules
        return self.number(Site(origin.path, origin.line)) if is_own else None

    def number(self, site: Site) -> int:
        return self.sites.setdefault(site, len(self.sites))

    def _marked(self, term: ir.Term) -> ir.Term:
        inner = ir.rebuilt(term, self._marked)
        if not isinstance(term, ir.Apply | ir.Call) or ir.is_of(term, logic.UNREACHABLE):
            return inner
        # What the compiler has put together has no place, but its parts have.
        module, node = next((part.at for part in ir.walk(term) if part.at), (None, None))
        if not (module and module.shown_path and hasattr(node, "lineno")):
            return inner
        if isinstance(term, ir.Call) and term.definition.kind == "loop":
            return inner
        self.modules[module.shown_path] = module
        operation = term.primitive.lean if isinstance(term, ir.Apply) else ""
        site = self.number(Site(module.shown_path, getattr(node, "lineno", 0), operation))
        return ir.Apply(term.type, _MARKS[ir.fails(term)], (inner, ir.Const(_NUMBER, site)))

    def source(self, path: str, line: int) -> str:
        module = self.modules.get(path)
        return "".join(module.lines[line - 1 : line]).strip() if module else ""

    def function(self, path: str, line: int) -> tuple[str, int]:
        """The full name and the line of the innermost function or constant around a line."""
        names, first = list[str](), line
        for node in ast.walk(self.modules[path].tree) if path in self.modules else ():
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and _holds(node, line):
                names, first = [*names, node.name], node.lineno
            elif isinstance(node, ast.Assign | ast.AnnAssign) and not names and _holds(node, line):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                return ast.unparse(target), node.lineno
        return ".".join(names) or "(top level)", first


def _is_written(definition: ir.Definition) -> bool:
    """A definition of the compiler's own has the place of whatever needed it first."""
    return bool(definition.python) or definition.kind == "loop"


def _holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or line)
