"""Compiling the functions under test: those of a file whose names have no leading underscore."""

import ast
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from extract import ExtractError
from extract._compiler.emitter.graphs import graph_of
from extract._compiler.ir.checker import check
from extract._compiler.lattice import holds_mutable
from extract._compiler.program import Compiler, Function, Translation


@dataclass(frozen=True)
class Subjects:
    """The accepted functions of one file, and what the compiler said about the others."""

    path: Path
    functions: dict[str, Function]
    translation: Translation
    refused: dict[str, str]
    crashed: dict[str, str]


def public_names(path):
    body = ast.parse(path.read_text(encoding="utf-8")).body
    names = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def hands_back(parameters):
    """Whether the translation also gives the arguments, as they are after the call."""
    return any(holds_mutable(graph_of(one)) for one in parameters)


def check_types(_, definitions):
    for definition in definitions:
        check(definition)


def translate(path, names, *, owned=True, observe=check_types, fast_loops=False):
    """One run of the compiler. Raises `ExtractError` with every refusal."""
    compiler, functions = Compiler(path.parent, search=[path.parent]), {}
    for name in names:
        types = list(compiler.parameters(path, name).values())
        is_compared = owned and hands_back(types)
        functions[name] = compiler.function(path, name, types, owned=owned, hands_back=is_compared)
    return functions, compiler.finish(observe=observe, fast_loops=fast_loops)


def subjects_of(path, names, *, fast_loops=False):
    refused, crashed = {}, {}
    with suppress(Exception):
        return Subjects(path, *translate(path, names, fast_loops=fast_loops), refused, crashed)
    # One bad function must not hide what the others do, so find it.
    for name in names:
        try:
            translate(path, [name], fast_loops=fast_loops)
        except ExtractError as error:
            refused[name] = str(error)
        except Exception:
            crashed[name] = traceback.format_exc(limit=-3)
    accepted = [name for name in names if name not in refused and name not in crashed]
    return Subjects(path, *translate(path, accepted, fast_loops=fast_loops), refused, crashed)
