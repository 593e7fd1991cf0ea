"""Rewrites a module so that it asks a builtin of ours for the order of whatever it goes through."""

import ast
from typing import Final

IN_ORDER: Final = "__in_order__"
POPPED: Final = "__popped__"
# The functions and methods whose result can show the order of an argument.
_ITERATING = """list tuple iter enumerate zip min max sorted sum map filter any all deque fromkeys
extend extendleft join chain islice combinations permutations product"""


def with_sets_in_order(tree: ast.Module) -> ast.Module:
    """Changes the tree in place."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _call(IN_ORDER, node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.YieldFrom():
                node.value = _call(IN_ORDER, node.value)
            case ast.Call(ast.Attribute(owner, "pop"), [], []):
                node.func, node.args = _call(POPPED, node).func, [owner]
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _ITERATING.split():
                node.args = [
                    a if isinstance(a, ast.Starred) else _call(IN_ORDER, a) for a in node.args
                ]
    return tree


def _call(name: str, argument: ast.expr) -> ast.Call:
    callee = ast.copy_location(ast.Name(name, ast.Load()), argument)
    return ast.copy_location(ast.Call(callee, [argument], []), argument)
