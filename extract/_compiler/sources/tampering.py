"""Finds code that changes a module's constants, functions or classes after they are defined.

The compiler reads a definition as it is written, so any such change would make it wrong.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..refusals import Refusal
from .modules import Defined, External, Module, Modules, Symbol
from .scopes import MUTATING_METHODS, local_names, root_name

_REFLECTION = ("globals", "exec")


@dataclass(frozen=True)
class Change:
    module: Module
    node: ast.expr
    target: Symbol
    # A call such as `.add(...)` changes nothing unless the target is a mutable container.
    is_call: bool


def changes(modules: Modules, module: Module) -> Iterator[Change]:
    for node, hidden in _with_scopes(module.tree, frozenset()):
        changed = _changed(node)
        root = root_name(changed) if changed else None
        if changed and root and root not in hidden:
            for target in _targets(modules, module, changed, root):
                is_call = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
                yield Change(module, changed, target, is_call)


def _targets(modules: Modules, module: Module, node: ast.expr, root: str) -> Iterator[Symbol]:
    """What the longest dotted name in the expression means, and what that is an alias of."""
    try:
        if root in _REFLECTION and modules.resolve(module, root) == External(root):
            yield module
            return
        while not (symbol := modules.symbol(module, node)):
            if not isinstance(node, ast.Attribute | ast.Subscript):
                return
            node = node.value
        yield symbol
        value = getattr(symbol.statement, "value", None) if isinstance(symbol, Defined) else None
        if isinstance(symbol, Defined) and isinstance(value, ast.expr):
            aliased = root_name(value)
            if aliased and aliased != symbol.name:
                yield from _targets(modules, symbol.module, value, aliased)
    except (Refusal, RecursionError):
        return


def _changed(node: ast.AST) -> ast.expr | None:
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return node
        case ast.Call(ast.Attribute(value, method)) if method in MUTATING_METHODS:
            return value
        case ast.Call(ast.Name("globals" | "exec") as reflection):
            return reflection
        case ast.Call(ast.Name("setattr" | "delattr"), [owner, *_]):
            return owner
    return None


def _with_scopes(node: ast.AST, hidden: frozenset[str]) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    pending = [(node, hidden)]
    while pending:
        node, hidden = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            hidden |= local_names(node)
        yield node, hidden
        pending += [(child, hidden) for child in ast.iter_child_nodes(node)]
