"""Copies of a function, one for each place that calls it.

With one copy, a helper that is given a constant here and a new list there seems to return the
constant to both. A twin is followed as any function is, so twins cost time but never soundness.
"""

import ast
from collections.abc import Container, Iterable
from copy import deepcopy

from ..sources.modules import Module

# Past these, the function itself stands for the remaining calls.
_DEEPEST, _MOST = 3, 500


class Twins:
    def __init__(self, modules: Iterable[Module] = (), marked: Container[ast.AST] = ()) -> None:
        """Of the top-level functions in `modules` that keep nothing from one call to the next."""
        self._homes: dict[ast.AST, Module] = {
            node: module
            for module in modules
            for node in module.body
            if isinstance(node, ast.FunctionDef)
            and not node.decorator_list
            and all(_is_scalar(default) for default in node.args.defaults + node.args.kw_defaults)
            and not any(part in marked for part in ast.walk(node))
        }
        self._made: dict[tuple[ast.AST, ast.AST], ast.AST] = {}
        self._depths: dict[object, int] = {}

    def at(self, function: ast.AST, call: ast.AST, caller: object) -> ast.AST:
        depth = self._depths.get(caller, 0)
        has_room = depth < _DEEPEST and len(self._made) < _MOST
        if has_room and function in self._homes and (function, call) not in self._made:
            twin = self._made[function, call] = deepcopy(function)
            self._depths[twin] = depth + 1
        return self._made.get((function, call), function)

    def within(self, module: Module) -> list[ast.FunctionDef]:
        return [
            twin
            for (function, _), twin in self._made.items()
            if self._homes[function] is module and isinstance(twin, ast.FunctionDef)
        ]


def _is_scalar(default: ast.expr | None) -> bool:
    return default is None or isinstance(default, ast.Constant)
