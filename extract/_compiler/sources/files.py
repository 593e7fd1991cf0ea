"""One parsed file, and the statements of it that run on import."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..._errors import Place
from ..._types import Origin
from ..versions import docstring_of

_AS_A_SCRIPT = ("__name__ == '__main__'", "'__main__' == __name__")
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Module:
    path: Path
    shown_path: str
    text: str
    tree: ast.Module
    # Each statement that binds a name, and whether it runs exactly once.
    bindings: dict[str, list[tuple[ast.stmt, bool]]] = field(default_factory=dict)
    # The same under `if TYPE_CHECKING`, where only annotations can see it.
    hints: dict[str, list[tuple[ast.stmt, bool]]] = field(default_factory=dict)
    # For each translated store, by line and column: whether it only ever goes into arrays.
    array_stores: dict[tuple[int, int], bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.lines = self.text.split("\n")
        # The top-level statements that run on import.
        self.body: list[ast.stmt] = []
        self._sort(self.tree.body)
        _enter(self.body, self.bindings)

    def _sort(self, body: list[ast.stmt]) -> None:
        for statement in body:
            if isinstance(statement, ast.If) and self._is_type_checking(statement.test):
                _enter(statement.body, self.hints)
                self._sort(statement.orelse)
            elif isinstance(statement, ast.If) and self._is_main(statement.test):
                self._sort(statement.orelse)
            else:
                self.body.append(statement)

    @cached_property
    def _binders(self) -> dict[str, list[tuple[ast.stmt, bool]]]:
        return _enter(self.tree.body, {})

    def _is_main(self, test: ast.expr) -> bool:
        return ast.unparse(test) in _AS_A_SCRIPT and "__name__" not in self._binders

    def _is_type_checking(self, test: ast.expr) -> bool:
        match test:
            case ast.Name("TYPE_CHECKING" as name) | ast.Attribute(ast.Name(name), "TYPE_CHECKING"):
                binders = self._binders.get(name) or self._binders.get("*", [])
                return bool(binders) and all(_is_typings(s, name) for s, _ in binders)
        return False

    def place(self, node: ast.AST | None) -> Place:
        line = getattr(node, "lineno", None)
        if line is None or not isinstance(node, ast.expr | ast.stmt | ast.pattern | ast.arg):
            return Place(self.path, line)
        source = self.lines[line - 1]
        encoded = source.encode()
        end = node.end_col_offset if node.end_lineno == line else len(encoded)
        start, stop = (len(encoded[:at].decode(errors="ignore")) for at in (node.col_offset, end))
        return Place(self.path, line, start + 1, stop - start, source)

    def origin(self, node: ast.stmt | ast.expr) -> Origin:
        documented = isinstance(node, ast.FunctionDef | ast.ClassDef)
        doc = docstring_of(node) if documented else None  # type: ignore[arg-type]
        return Origin(self.shown_path, node.lineno, doc)

    def excerpt(self, node: ast.stmt | ast.expr) -> str:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        return "\n".join(self.lines[first - 1 : node.end_lineno])


def _is_typings(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.Import(aliases):
            return any(a.name == "typing" and (a.asname or a.name) == name for a in aliases)
        case ast.ImportFrom("typing", level=0) | ast.Assign(value=ast.Constant(False)):
            return True
    return False


def _enter(
    body: list[ast.stmt], table: dict[str, list[tuple[ast.stmt, bool]]]
) -> dict[str, list[tuple[ast.stmt, bool]]]:
    for statement, certain in module_statements(body):
        for name in bound_names(statement):
            table.setdefault(name, []).append((statement, certain))
    return table


def module_statements(
    body: list[ast.stmt], certain: bool = True
) -> Iterator[tuple[ast.stmt, bool]]:
    """Those outside functions and classes, and whether each runs exactly once."""
    for statement in body:
        yield statement, certain
        if not isinstance(statement, Definition):
            for child in ast.iter_child_nodes(statement):
                inner = [child] if isinstance(child, ast.stmt) else getattr(child, "body", [])
                yield from module_statements(inner if isinstance(inner, list) else [], False)


def _declared_global(node: ast.AST) -> Iterator[str]:
    """Expressions hold no statement, and are most of a tree."""
    if isinstance(node, ast.Global):
        yield from node.names
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, block, ()):
            yield from _declared_global(inner)


def bound_names(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {statement.name, *_declared_global(statement)}
        case ast.Import() | ast.ImportFrom():
            return {alias.asname or alias.name.split(".")[0] for alias in statement.names}
        case ast.AnnAssign(value=None):
            return set()
    names, pending = set(), list(ast.iter_child_nodes(statement))
    while pending:
        match node := pending.pop():
            case ast.Name(ctx=ast.Store() | ast.Del()):
                names.add(node.id)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                names.add(name)
            case ast.MatchMapping(rest=str(name)) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.comprehension():
                pending += [node.iter, *node.ifs]
                continue
        if not isinstance(node, ast.stmt):
            pending += ast.iter_child_nodes(node)
    return names
