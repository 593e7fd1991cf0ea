"""A model's constants, for the commands that do not run it."""

import ast
from contextlib import suppress
from pathlib import Path


def written_setting(root: Path, name: str) -> object:
    """Its value, if `model/__init__.py` writes it out; else None."""
    with suppress(OSError, SyntaxError, ValueError, TypeError, RecursionError):
        for statement in reversed(ast.parse((root / "model" / "__init__.py").read_bytes()).body):
            match statement:
                case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                    if isinstance(target, ast.Name) and target.id == name:
                        return ast.literal_eval(value)
    return None
