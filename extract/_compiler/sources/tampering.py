"""Finds code that changes a module's constants, functions or classes after they are defined.

The compiler reads a definition as it is written, so any such change would make it wrong.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..refusals import Refusal
from .modules import Defined, External, Module, Modules, Symbol
from .scopes import (
    MUTATING_METHODS,
    bindings,
    in_scope,
    local_names,
    parameters,
    root_name,
    statements,
)

_REFLECTION = ("globals", "exec")
_SETTERS = ("setattr", "delattr", "object.__setattr__")
_READERS = ("print", "check", "len")

Aliases = dict[str, list[ast.expr]]


@dataclass(frozen=True)
class Change:
    node: ast.expr
    target: Symbol
    # A call such as `.add(...)` changes nothing unless the target holds a mutable container.
    if_mutable: bool


@dataclass(frozen=True)
class _Scope:
    body: list[ast.stmt]
    aliases: Aliases
    # The names that are not the module's, here.
    hidden: frozenset[str] = frozenset()
    function: ast.FunctionDef | ast.Lambda | None = None


def changes(modules: Modules, module: Module) -> Iterator[Change]:
    scopes = _scopes(module)
    mutators = {getattr(s.function, "name", None) for s in scopes if _changes_a_parameter(s)}
    for scope in scopes:
        for node in in_scope(scope.body):
            passed = (
                [(argument, True) for argument in node.args]
                if isinstance(node, ast.Call) and ast.unparse(node.func) in mutators
                else []
            )
            for changed, if_mutable in passed + _changed(node, on_import=scope is scopes[0]):
                for source in _sources(changed, scope.aliases):
                    is_global = root_name(source) not in scope.hidden
                    for target in _targets(modules, module, source) if is_global else ():
                        yield Change(changed, target, if_mutable or source is not changed)


def _scopes(module: Module) -> list[_Scope]:
    scopes = [_Scope(module.tree.body, _aliases(module.tree.body))]
    for outer in scopes:
        for node in in_scope(outer.body):
            if isinstance(node, ast.ClassDef):
                scopes.append(_Scope(node.body, {}, outer.hidden))
            elif isinstance(node, ast.FunctionDef | ast.Lambda):
                aliases = _aliases(body := statements(node))
                for parameter, default in zip(
                    node.args.args[::-1], node.args.defaults[::-1], strict=False
                ):
                    aliases.setdefault(parameter.arg, []).append(default)
                scopes.append(_Scope(body, aliases, outer.hidden | local_names(node), node))
    return scopes


def _changes_a_parameter(scope: _Scope) -> bool:
    given = {parameter.arg for parameter in parameters(scope.function)} if scope.function else set()
    given -= set(bindings(scope.body))
    changed = [found for node in in_scope(scope.body) for found, _ in _changed(node, False)]
    return any(root_name(found) in given for found in changed)


def _changed(node: ast.AST, on_import: bool) -> list[tuple[ast.expr, bool]]:
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return [(node, False)]
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return [(node, False)]
        case ast.AugAssign(ast.Name() as target):
            return [(target, True)]
        case ast.Call(ast.Name(name) as reflection) if name in _REFLECTION:
            return [(reflection, False)]
        case ast.Call(callee, [owner, *_]) if ast.unparse(callee) in _SETTERS:
            return [(owner, False)]
        case ast.Call(ast.Attribute(ast.Name("list" | "set" | "dict"), method), [owner, *_]):
            return [(owner, True)] * (method in MUTATING_METHODS)
        case ast.Call(ast.Attribute(owner, method)) if method in {*MUTATING_METHODS, "rotate"}:
            return [(owner, True)]
        case ast.Expr(ast.Call(callee, arguments)) if on_import:
            # A call whose result is dropped is made for its effect, as `shuffle(DECK)` is.
            is_reader = (
                ast.unparse(callee) in _READERS or getattr(callee, "attr", "") in MUTATING_METHODS
            )
            return [] if is_reader else [(argument, True) for argument in arguments]
    return []


def _aliases(body: list[ast.stmt]) -> Aliases:
    """For each name of a scope, the expressions whose objects it may hold."""
    aliases: Aliases = {}
    for node in in_scope(body):
        match node:
            case ast.Assign(targets, value):
                held = [value, *targets] if targets[1:] else [value]
            case ast.AnnAssign(target, value=ast.expr() as value):
                targets, held = [target], [value]
            case ast.For(target, value) | ast.comprehension(target, value):
                targets, held = [target], _iterated(value)
            case _:
                continue
        for name in bindings(targets):
            aliases.setdefault(name, []).extend(held)
    return aliases


def _iterated(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Attribute(table, "values" | "items")):
            return [table]
        case ast.Call(ast.Name("enumerate" | "zip" | "reversed" | "sorted" | "list"), arguments):
            return [source for argument in arguments for source in _iterated(argument)]
    return [node]


def _sources(changed: ast.expr, aliases: Aliases) -> list[ast.expr]:
    found = [changed]
    for node in found:
        # Changing a display itself leaves its items alone; changing inside it may not.
        goes_inside = not isinstance(changed, ast.Name) and not (
            isinstance(changed, ast.Subscript)
            and isinstance(changed.value, ast.Name)
            and not isinstance(changed.ctx, ast.Load)
        )
        inner = getattr(node, "elts", []) if goes_inside else []
        found += [n for n in [*inner, *aliases.get(root_name(node) or "", ())] if n not in found]
    return [node for node in found if root_name(node)]


def _targets(modules: Modules, module: Module, node: ast.expr) -> Iterator[Symbol]:
    """What the longest dotted name in the expression means, and what that is another name for."""
    try:
        while not (symbol := modules.symbol(module, node)):
            node = node.func if isinstance(node, ast.Call) else node.value  # type: ignore[attr-defined]
        yield module if isinstance(symbol, External) and symbol.name in _REFLECTION else symbol
        value = getattr(symbol.statement, "value", None) if isinstance(symbol, Defined) else None
        if isinstance(symbol, Defined) and value and root_name(value) not in (None, symbol.name):
            yield from _targets(modules, symbol.module, value)
    except (Refusal, RecursionError):
        return
