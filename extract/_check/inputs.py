"""What an expression rests on: the variables and the fields of arguments that lead to it.

They are found in the source, through assignments and through calls of the model's own functions.
"""

import ast
import linecache
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from .._imports.parser import parsed
from .._runner.crashes import USER_ERRORS
from .._runner.importer import PREFIX
from .._text import clipped
from .differences import shown

_MOST = 8
_WIDEST = 60


def _definition_of(code: CodeType) -> ast.FunctionDef | None:
    """None for a lambda, or where the source is gone."""
    tree = parsed(Path(code.co_filename), "".join(linecache.getlines(code.co_filename)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first = min([node.lineno, *(one.lineno for one in node.decorator_list)])
            if first == code.co_firstlineno:
                return node
    return None


def inputs_of(node: ast.expr, function: FunctionType, names: dict[str, Any]) -> dict[str, str]:
    """Each with its value. `names` are those that the function sees where it returns."""
    found: dict[str, str] = {}
    for label, code in _inputs(node, function):
        # The rule may have guarded it: `w.held is None or w.held.x`.
        with suppress(*USER_ERRORS):
            if len(found) < _MOST and not callable(value := eval(code, names)):
                found[label] = shown(value)
    return found


@lru_cache(maxsize=256)
def _inputs(node: ast.expr, function: FunctionType) -> list[tuple[str, CodeType]]:
    if (definition := _definition_of(function.__code__)) is None:
        return []
    arguments = {one.arg: ast.Name(one.arg) for one in definition.args.args}
    found = dict(_Slice((function,), definition, arguments, set()).of(node))
    return [(label, compile(text, "<input>", "eval")) for label, text in found.items()]


@dataclass
class _Slice:
    """Within one function. It yields a label and the Python that gives its value, in the rule."""

    # The calls that lead here, the rule first.
    stack: tuple[FunctionType, ...]
    definition: ast.FunctionDef
    # Parameters, as the rule would write them.
    arguments: Mapping[str, ast.expr]
    visited: set[str]

    def of(self, node: ast.AST) -> Iterator[tuple[str, str]]:
        if (path := self._path(node)) is not None:
            # A whole reading or `ctx` names no field.
            if not isinstance(path, ast.Name):
                yield clipped(ast.unparse(path), _WIDEST), ast.unparse(path)
        elif isinstance(node, ast.Name):
            yield from self._variable(node.id)
        elif isinstance(node, ast.Call):
            receiver = node.func.value if isinstance(node.func, ast.Attribute) else node.func
            for part in (receiver, *node.args, *node.keywords):
                yield from self.of(part)
            yield from self._call(node)
        else:
            for child in ast.iter_child_nodes(node):
                yield from self.of(child)

    def _path(self, node: ast.AST) -> ast.expr | None:
        """An argument, or a part of one that is reached by attributes and constant keys."""
        match node:
            case ast.Name(name) if not self._sources(name):
                return self.arguments.get(name)
            case ast.Attribute(owner) | ast.Subscript(owner, ast.Constant()):
                if (inner := self._path(owner)) is not None:
                    path = deepcopy(node)
                    path.value = inner
                    return path
        return None

    def _sources(self, name: str) -> list[tuple[ast.expr, ast.expr]]:
        """The target and the value of each statement that binds the name."""
        found = []
        for node in ast.walk(self.definition):
            match node:
                case ast.Assign(targets, value):
                    found += [(target, value) for target in targets]
                case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                    found.append((target, value))
                case ast.AugAssign(target, _, value) | ast.For(target, value):
                    found.append((ast.Tuple([target]), value))
        return [one for one in found if any(getattr(n, "id", 0) == name for n in ast.walk(one[0]))]

    def _variable(self, name: str) -> Iterator[tuple[str, str]]:
        if name in self.visited or not (sources := self._sources(name)):
            return
        self.visited.add(name)
        if len(self.stack) == 1:
            (target, value), *others = sources
            is_defined = isinstance(target, ast.Name) and not others and name not in self.arguments
            yield clipped(f"{name} = {ast.unparse(value)}" if is_defined else name, _WIDEST), name
        for _, value in sources:
            if len(self.stack) > 1 or len(sources) > 1 or self._path(value) is None:
                yield from self.of(value)

    def _call(self, call: ast.Call) -> Iterator[tuple[str, str]]:
        if not isinstance(call.func, ast.Name):
            return
        callee = unwrap(self.stack[-1].__globals__.get(call.func.id, len))
        is_own = isinstance(callee, FunctionType) and callee.__module__.startswith(PREFIX)
        if not is_own or callee in self.stack or not (body := _definition_of(callee.__code__)):
            return
        given = dict(zip((one.arg for one in body.args.args), call.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        paths = {name: self._path(value) for name, value in given.items()}
        # A field that is passed has been named already.
        wholes = {name: path for name, path in paths.items() if isinstance(path, ast.Name)}
        inner = _Slice((*self.stack, callee), body, wholes, set())
        for statement in body.body if wholes else ():
            yield from inner.of(statement)
