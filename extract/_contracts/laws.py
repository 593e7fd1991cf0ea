"""Reading `laws.py`. Each public function is a law, and its first parameter the implementation."""

import ast
from dataclasses import dataclass
from pathlib import Path

from .._compiler.program import Compiler
from .._errors import ExtractError, Place, Problem
from .reading import parsed

_KNOWN_FALSE = "KNOWN_FALSE"


@dataclass(frozen=True)
class Law:
    name: str
    place: Place
    description: str | None
    # Those after the first, over which the law ranges.
    parameters: tuple[str, ...]
    known_false: bool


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
    problems = [] if nodes else [_problem("there is no law here", Place(path), f"write {example}")]
    names = [node.name for node in nodes]
    if not isinstance(known_false, tuple) or not all(name in names for name in known_false):
        cause = f"{_KNOWN_FALSE} must be a tuple of the names of laws"
        problems.append(_problem(cause, Place(path), f"the laws are {', '.join(names)}"))
        known_false = ()
    laws = []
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
        laws.append(
            Law(node.name, place, description, tuple(parameters[1:]), node.name in known_false)
        )
    if problems:
        raise ExtractError(*problems)
    compiler.finish()
    return laws


def _problem(cause: str, place: Place, hint: str) -> Problem:
    return Problem(cause, place, hint, "bad-law")
