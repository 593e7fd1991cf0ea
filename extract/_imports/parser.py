"""Parsing and compiling a user's Python. Several stages do so, but each warning is given once."""

import ast
import warnings
from pathlib import Path
from typing import Any, cast

from .._errors import Place, refused

_warned: set[tuple[str, str, int]] = set()


def compiled(source: str | bytes | ast.Module, path: Path | str, flags: int = 0) -> Any:
    """As a module, with its `assert` statements, whatever options this Python was started with."""
    with warnings.catch_warnings(record=True) as caught:
        result = compile(source, str(path), "exec", flags, dont_inherit=True, optimize=0)
    for one in caught:
        # By the file's name alone, since `pack` also reads a copy.
        if (key := (str(one.message), Path(path).name, one.lineno)) not in _warned:
            _warned.add(key)
            warnings.showwarning(one.message, one.category, one.filename, one.lineno)
    return result


def parsed(path: Path, source: str | bytes | None = None) -> ast.Module:
    """The file's tree. `source` is its content, if that is at hand."""
    try:
        text = path.read_bytes() if source is None else source
        return cast(ast.Module, compiled(text, path, ast.PyCF_ONLY_AST))
    except SyntaxError as error:
        place = Place(path, error.lineno, error.offset, 1, (error.text or "").rstrip() or None)
        raise refused(f"invalid Python: {error.msg}", place) from None
    except (OSError, ValueError, RecursionError) as error:
        raise refused(f"cannot read this file: {error}", Place(path)) from None
