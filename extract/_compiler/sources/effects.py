"""Which variables of the enclosing function a local function changes, directly or by a call."""

import ast

from . import scopes


def mark_effects(function: scopes.FunctionNode) -> None:
    """Notes them on each local function and on each call of it, as `scopes.effects` reads them."""
    nested = [n for n in ast.walk(function) if isinstance(n, ast.FunctionDef) and n is not function]
    calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
    found: dict[str, frozenset[str]] = {node.name: frozenset() for node in nested}
    while True:
        before = dict(found)
        for node in nested:
            changed = scopes.changed_names(node.body) - scopes.local_names(node)
            found[node.name] |= {name for name in changed if scopes.is_local(name)}
        for node in nested:
            setattr(node, scopes.EFFECTS, found[node.name])
        for call in calls:
            setattr(call, scopes.EFFECTS, found.get(getattr(call.func, "id", ""), frozenset()))
        if found == before:
            return
