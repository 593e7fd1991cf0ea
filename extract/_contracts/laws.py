"""Reading `laws.py`. Each public function is a law, and its first parameter the implementation."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._compiler.program import Compiler
from .._compiler.sources import scopes
from .._errors import ExtractError, Place, Problem
from .._imports.parser import parsed
from .._induction.stated import Stated, stated_in

_KNOWN_FALSE = "KNOWN_FALSE"


@dataclass(frozen=True)
class Law:
    name: str
    place: Place
    description: str | None
    # Those after the first, over which the law ranges.
    parameters: tuple[str, ...]
    known_false: bool
    # The user's invariants, which all laws share.
    invariants: tuple[Stated, ...] = ()


def read_laws(path: Path, function: str) -> list[Law]:
    compiler = Compiler(path.parent)
    known_false = compiler.literal(path, _KNOWN_FALSE, ())
    compiler.finish()
    nodes = [
        node
        for node in parsed(path).body
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name[0] != "_"
    ]
    example = f"def commutes({function}, a: int, b: int) -> bool"
    problems = list(_overlooked(path, function))
    if not (nodes or problems):
        problems.append(_problem("there is no law here", Place(path), f"write {example}"))
    names = [node.name for node in nodes]
    if not isinstance(known_false, tuple) or not all(name in names for name in known_false):
        cause = f"{_KNOWN_FALSE} must be a tuple of the names of laws"
        problems.append(_problem(cause, Place(path), f"the laws are {', '.join(names)}"))
        known_false = ()
    laws, invariants = [], tuple(_invariants(path, problems))
    for node in nodes:
        place = Place(path, node.lineno)
        signature = node.args
        parameters = [parameter.arg for parameter in signature.posonlyargs + signature.args]
        if parameters[:1] != [function]:
            cause = f"the first parameter of the law `{node.name}` must be `{function}`"
            hint = f"write {example}; if this is no law, call it `_{node.name}`"
            problems.append(_problem(cause, place, hint))
        elif signature.vararg or signature.kwarg or signature.kwonlyargs:
            cause = f"the law `{node.name}` must have plain parameters"
            problems.append(_problem(cause, place, f"write {example}"))
        else:
            types = compiler.parameters(path, node.name)
            for name in parameters[1:]:
                if name in types and types[name] is None:
                    cause = f"`{name}` needs a type, to say what the law `{node.name}` ranges over"
                    hint = "annotate it in full, as in list[str] or Annotated[int, Between(0, 9)]"
                    problems.append(_problem(cause, place, hint))
        description = ast.get_docstring(node)
        is_false = node.name in known_false
        laws.append(Law(node.name, place, description, (*parameters[1:],), is_false, invariants))
    if problems:
        raise ExtractError(*problems)
    compiler.finish()
    return laws


def _invariants(path: Path, problems: list[Problem]) -> Iterator[Stated]:
    functions = (node for node in parsed(path).body if isinstance(node, ast.FunctionDef))
    parameters = {node.name: [one.arg for one in scopes.parameters(node)] for node in functions}
    for found in stated_in(path, parameters.get, "bad-law"):
        if isinstance(found, Problem):
            problems.append(found)
        else:
            yield found


def _overlooked(path: Path, function: str) -> Iterator[Problem]:
    """What looks like a law, but would not be tried."""
    seen = set[str]()
    for name, node in _law_like(path, function, frozenset()):
        if isinstance(node, ast.ImportFrom):
            why = "is imported"
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            why = "is made by an assignment"
        elif node.col_offset:
            why = "stands within another statement"
        elif name in seen:
            why = "is defined twice"
        else:
            seen.add(name)
            continue
        if not name.startswith("_"):
            hint = f"define it once, with a top-level `def`; if it is no law, call it `_{name}`"
            cause = f"the law `{name}` {why}, so it would be passed over"
            yield _problem(cause, Place(path, node.lineno), hint)


def _law_like(path: Path, function: str, open_: frozenset[Path]) -> list[tuple[str, ast.stmt]]:
    """The names that a file binds to functions whose first parameter is the implementation."""
    found: list[tuple[str, ast.stmt]] = []

    def takes_it(node: ast.AST | None) -> bool:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            return [a.arg for a in node.args.posonlyargs + node.args.args][:1] == [function]
        return isinstance(node, ast.Name) and node.id in dict(found)

    def laws_in(dotted: str) -> list[str]:
        stem = path.parent.joinpath(*dotted.split("."))
        files = [f for f in (stem / "__init__.py", Path(f"{stem}.py")) if f.is_file()]
        files = [file for file in files[:1] if file not in open_]
        return [name for file in files for name, _ in _law_like(file, function, open_ | {path})]

    for node in _outside_functions(parsed(path)):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() if takes_it(node):
                found.append((node.name, node))
            case ast.Assign() | ast.AnnAssign() if takes_it(node.value):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                found += [(ast.unparse(target), node) for target in targets]
            case ast.ImportFrom(str(dotted), aliases):
                found += [
                    (alias.asname or name, node)
                    for name in laws_in(dotted)
                    for alias in aliases
                    if alias.name in (name, "*")
                ]
    return found


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            yield from _outside_functions(child)


def _problem(cause: str, place: Place, hint: str) -> Problem:
    return Problem(cause, place, hint, "bad-law")
