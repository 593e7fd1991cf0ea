"""The version of Python whose meaning a translation has.

It is a parameter, so that a certificate gives the same Lean under every interpreter. Nothing else
about the running one may reach the Lean: not its Unicode tables, nor how it trims a docstring.
"""

import ast
import sys
from typing import Final

PythonVersion = tuple[int, int]
RUNNING_PYTHON: Final[PythonVersion] = (sys.version_info.major, sys.version_info.minor)


def docstring_of(node: ast.Module | ast.FunctionDef | ast.ClassDef) -> str | None:
    """Without its margin. `inspect.cleandoc` has taken fewer characters for blanks since 3.13."""
    if (text := ast.get_docstring(node, clean=False)) is None:
        return None
    first, *rest = text.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    return "\n".join([first.lstrip(), *(line[margin:] for line in rest)]).strip("\n")
