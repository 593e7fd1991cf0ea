"""A class's `__init__`, as a function that makes the object.

For as long as `self` is only used to name attributes, these are plain variables, so a field needs
no "not yet assigned". The object is made just before the first statement that could let it be seen.
"""

import ast
import copy
from collections.abc import Callable, Iterator

from ..refusals import unsupported
from ..sources import scopes
from ..sources.classes import Class
from . import nodes

# A method of a class, as it is prepared for inference.
Prepare = Callable[[Class, ast.FunctionDef], ast.FunctionDef]
NASCENT = scopes.temporary("self", 0)


def key(attribute: str) -> str:
    """The variable that holds an attribute until the object is made."""
    return f"{attribute}#new"


class _Seen(Exception):
    """Something may keep the object, or look at it as a whole."""


def _attribute(node: ast.AST, name: str) -> tuple[str, bool] | None:
    """For `self.x` or `super().x`: the attribute, and whether it is the second."""
    match node:
        case ast.Attribute(ast.Name(owner), attribute) if owner == name:
            return attribute, False
        case ast.Attribute(ast.Call(ast.Name(callee), [ast.Name(owner)]), attribute):
            if (callee, owner) == (nodes.BUILTIN + nodes.SUPER, name):
                return attribute, True
    return None


class _Stores:
    def __init__(self, found: Class, prepare: Prepare) -> None:
        self._found, self._prepare = found, prepare
        self._open: list[ast.FunctionDef] = []

    def of(
        self, node: ast.AST, name: str, owner: Class, *, is_dropped: bool = False
    ) -> Iterator[str]:
        """The attributes that it assigns. `is_dropped` says that nothing takes its value."""
        inner = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(own) if own == name and not is_dropped:
                raise _Seen
            case ast.FunctionDef() if name in scopes.mentions([node]):
                raise _Seen
            case ast.Expr(value):
                yield from self.of(value, name, owner, is_dropped=True)
                return
            case ast.Call(ast.Name(callee), [ast.Call(nodes.Inline(definition=run), [])]) if (
                callee.startswith(nodes.BUILTIN)
            ):
                # A comprehension is over before the next statement.
                inner = list(run.body)
            case ast.Call(
                ast.Attribute(_, "__setattr__"), [ast.Name(own), ast.Constant(str(x)), value]
            ) if own == name:
                yield x
                inner = [value]
            case ast.Call(callee) if called := _attribute(callee, name):
                yield from self._method(*called, owner, is_called=True, is_dropped=is_dropped)
                inner = inner[1:]
            case ast.Attribute(ctx=context) if named := _attribute(node, name):
                yield from self._method(*named, owner, is_stored=not isinstance(context, ast.Load))
                inner = []
        for child in inner:
            yield from self.of(child, name, owner)

    def _method(
        self,
        attribute: str,
        is_inherited: bool,
        within: Class,
        *,
        is_called: bool = False,
        is_stored: bool = False,
        is_dropped: bool = False,
    ) -> Iterator[str]:
        start = within.base if is_inherited else self._found
        owner = start.owner_of(attribute) if start else None
        if owner is None or attribute not in owner.methods:
            if attribute[:2] == "__" and (owner or attribute != "__init__"):
                raise _Seen
            yield from [attribute] * is_stored
            return
        method = owner.methods[attribute]
        kinds = " ".join(map(ast.unparse, method.decorator_list))
        if ("staticmethod" in kinds or "classmethod" in kinds) and not is_stored:
            return
        if method in self._open or "cache" in kinds or is_called == ("property" in kinds):
            raise _Seen
        for written in [method, *filter(None, [owner.setters.get(attribute)] * is_stored)]:
            prepared = self._prepare(owner, written)
            self._open.append(method)
            yield from self._body(prepared, owner, is_dropped)
            self._open.pop()

    def _body(self, method: ast.FunctionDef, owner: Class, is_dropped: bool) -> Iterator[str]:
        name = "".join(one.arg for one in scopes.parameters(method)[:1])
        if any(isinstance(one, ast.Yield) for one in scopes.in_scope(method.body)):
            raise _Seen
        for statement in method.body:
            is_last = isinstance(statement, ast.Return) and statement.value is not None
            node = ast.Expr(statement.value) if is_last and is_dropped else statement  # type: ignore[attr-defined]
            yield from self.of(node, name, owner)


def constructor(
    found: Class, owner: Class, init: ast.FunctionDef, prepare: Prepare
) -> tuple[ast.FunctionDef, frozenset[str]]:
    """From a prepared `__init__` of `owner`. Also gives the variables that hold the attributes."""
    node, stores = copy.deepcopy(init), _Stores(found, prepare)
    first = scopes.parameters(node)[0]
    name, first.arg, node.returns = first.arg, NASCENT, None
    keys: set[str] = set()
    early: list[ast.stmt] = []
    for statement in node.body:
        try:
            keys |= set(map(key, stores.of(statement, name, owner)))
        except _Seen:
            break
        if any(isinstance(one, ast.Return) for one in scopes.in_scope([statement])):
            break
        early.append(statement)
    late = node.body[len(early) :]
    for part in (part for statement in early for part in ast.walk(statement)):
        if isinstance(part, ast.Name) and part.id == name:
            part.id = NASCENT
    for one in scopes.in_scope(late):
        if isinstance(one, ast.Return):
            if getattr(one.value or ast.Constant(None), "value", one) is not None:
                raise unsupported("a value that `__init__` returns", "write a bare `return`", one)
            one.value = nodes.read(one, name)
    made = nodes.builtin(node, nodes.MADE, nodes.read(node, NASCENT), ast.Constant(bool(late)))
    result = nodes.at(node, ast.Return(nodes.read(node, name)))
    node.body = [*early, nodes.assignment(node, name, made), *late, result]
    return node, frozenset(keys)
