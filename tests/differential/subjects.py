"""Compiling the functions under test: those of a file whose names have no leading underscore."""

import ast
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from extract import ExtractError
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


def translate(path, names):
    """One run of the compiler. Raises `ExtractError` with every refusal."""
    compiler = Compiler(path.parent, search=[path.parent])
    functions = {
        name: compiler.function(path, name, list(compiler.parameters(path, name).values()))
        for name in names
    }
    return functions, compiler.finish()


def subjects_of(path, names):
    refused, crashed = {}, {}
    with suppress(Exception):
        return Subjects(path, *translate(path, names), refused, crashed)
    # One bad function must not hide what the others do, so find it.
    for name in names:
        try:
            translate(path, [name])
        except ExtractError as error:
            refused[name] = str(error)
        except Exception:
            crashed[name] = traceback.format_exc(limit=-3)
    accepted = [name for name in names if name not in refused and name not in crashed]
    return Subjects(path, *translate(path, accepted), refused, crashed)
