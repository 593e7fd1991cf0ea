"""The functions that only a file's use as a script can call, such as `main` or `benchmark`."""

import ast
from collections.abc import Collection, Iterator

from ..sources.files import Module

# With one of these, code can find a function without naming it.
_LOOKUPS = frozenset({"globals", "locals", "vars", "getattr", "__dict__", "inspect", "attrgetter"})


def unused(modules: list[Module], called: Collection[str]) -> set[ast.stmt]:
    """`called` are the names that code outside these modules calls. It goes by names alone."""
    statements = [statement for module in modules for statement in module.body]
    left = {
        one for one in statements if isinstance(one, ast.FunctionDef) and not one.decorator_list
    }
    words, running = set(called), [one for one in statements if one not in left]
    while True:
        words.update(word for statement in running for word in _words(statement))
        running = [one for one in left if one.name in words or one.name.startswith("__")]
        if not running:
            return set() if words & _LOOKUPS else set(left)
        left.difference_update(running)


def _words(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Name(word) | ast.Attribute(_, word) | ast.Constant(str(word)):
                yield word
            case ast.alias(word) | ast.ImportFrom(str(word)):
                yield word
