"""The annotations of a model, rebuilt from its source, for the decoder of logs.

The classes here have the names, fields, defaults and members of the model's, and none of its code.
The compiler's own types would not do: they forget the order of a union, on which decoding depends.
"""

import ast
import collections.abc
import dataclasses
from collections import deque, namedtuple
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import GenericAlias
from typing import Annotated, Any, Final, Literal, TypedDict, Union

from .. import _types as t
from .._compiler.refusals import Refusal
from .._compiler.sources.arrays import NAMED
from .._compiler.sources.classes import Class, read_class
from .._compiler.sources.modules import Defined, External, Module, Modules
from .._runner.values import is_hashable
from .._types.base import UNKNOWN

# Builtins that only put their arguments together, by the last part of their names in lower case.
_BUILDERS: Final[dict[str, Any]] = {
    kind.__name__.lower(): kind
    for kind in (int, bool, float, str, Fraction, tuple, list, set, frozenset, dict, deque)
}
_GENERICS: Final[dict[str, Any]] = _BUILDERS | {
    "counter": collections.Counter,
    "defaultdict": collections.defaultdict,
    "ordereddict": collections.OrderedDict,
    "sequence": collections.abc.Sequence,
    "abstractset": collections.abc.Set,
    "mapping": collections.abc.Mapping,
    "union": Union,
    "literal": Literal,
}


class _Computed(Exception):
    """Only running the source would tell."""


class _Alias:
    """Stands for an alias within its own definition, as a `type` statement's does."""

    __value__: Any


class Annotations:
    def __init__(self, root: Path) -> None:
        self._modules = Modules(root, [root, root / "model"])
        self._model = self._modules.load(root / "model" / "__init__.py")
        self._classes: dict[ast.stmt, Any] = {}
        self._aliases: dict[ast.expr, Any] = {}

    def named(self, name: str) -> Any:
        return self._annotation(self._model, ast.Name(name, ast.Load()))

    def result_of(self, function: str) -> Any:
        module, node = self._model, ast.Name(function, ast.Load())
        while isinstance(symbol := self._modules.symbol(module, node), Defined):
            match symbol.statement:
                case ast.FunctionDef(returns=ast.expr() as returns):
                    return self._annotation(symbol.module, returns)
                case ast.Assign(value=ast.Name() as node):
                    module = symbol.module
                case _:
                    break
        return object

    def _annotation(self, module: Module, node: ast.expr) -> Any:
        """`object` for what no line can be read as."""
        inner = partial(self._annotation, module)
        match node:
            case ast.Constant(str(text)):
                return inner(ast.parse(text.strip(), mode="eval").body)
            case ast.Constant(value):
                return type(None) if value is None else value
            case ast.BinOp(left, ast.BitOr(), right):
                return _GENERICS["union"][inner(left), inner(right)]
            case ast.Subscript(head, index):
                nodes = index.elts if isinstance(index, ast.Tuple) else [index]
                if numpys := self._numpys(module, head):
                    return GenericAlias(numpys, tuple(map(inner, nodes)))
                return self._generic(module, self._external(module, head), nodes)
        if not isinstance(symbol := self._modules.symbol(module, node), Defined):
            name = self._external(module, node)
            found = self._numpys(module, node) or _BUILDERS.get(name, object)
            return Any if name == "any" else found
        match symbol.statement:
            case ast.ClassDef() as statement:
                return self._class(symbol.module, statement)
            case alias if isinstance(aliased := getattr(alias, "value", None), ast.expr):
                return self._alias(symbol.module, aliased)
        return object

    def _alias(self, module: Module, node: ast.expr) -> Any:
        if node not in self._aliases:
            self._aliases[node] = early = _Alias()
            self._aliases[node] = early.__value__ = self._annotation(module, node)
        return self._aliases[node]

    def _generic(self, module: Module, name: str, nodes: list[ast.expr]) -> Any:
        if name == "literal":
            options = ((self._known(module, node), node) for node in nodes)
            inner = (self._annotation(module, n) if one is UNKNOWN else one for one, n in options)
            return _GENERICS["literal"][tuple(inner)]
        first = self._annotation(module, nodes[0]) if nodes else None
        if name == "annotated":
            # The range is checked when the value becomes data.
            return Annotated[first, "a note"]
        if name == "optional":
            return _GENERICS["union"][first, None]
        kinds = tuple(self._annotation(module, node) for node in nodes)
        return _GENERICS[name][kinds] if name in _GENERICS else object

    def _external(self, module: Module, node: ast.expr) -> str:
        return (self._modules.external(module, node) or "").rpartition(".")[2].lower()

    def _numpys(self, module: Module, node: ast.expr) -> Any:
        name = self._modules.external(module, node) or ""
        name = "numpy.ndarray" if name == "numpy.typing.NDArray" else name
        return resolve_name(name) if name in NAMED or name == "numpy.dtype" else None

    def _class(self, module: Module, statement: ast.ClassDef) -> Any:
        if statement not in self._classes:
            found = self._read(module, statement)
            # The copy comes first, since a field may refer to its own class.
            self._classes[statement] = kind = self._copy(found)
            kind.__annotations__ = {
                name: self._annotation(field.owner.module, field.annotation)
                for name, field in found.fields.items()
            }
        return self._classes[statement]

    def _read(self, module: Module, statement: ast.ClassDef) -> Class:
        def base(node: ast.expr) -> Class:
            symbol: Any = self._modules.symbol(module, node)
            return self._read(symbol.module, symbol.statement)

        return read_class(self._modules, module, statement, base)

    def _copy(self, found: Class) -> Any:
        name, values = (
            found.type.name,
            {n: self._known(x.module, v) for x in found.lineage[::-1] for n, v in x.values.items()},
        )
        if isinstance(found.type, t.Enum):
            # Members with equal values would be one member, so each unknown value is a new object.
            return Enum(name, {n: object() if v is UNKNOWN else v for n, v in values.items()})
        if found.is_dict:
            return TypedDict(name, {})  # type: ignore[operator]
        if found.type.is_tuple:
            defaults = [values[field] for field in found.fields if field in values]
            return namedtuple(name, list(found.fields), defaults=defaults)
        fields = [(field, Any, _field(values, field)) for field in found.fields]
        return dataclasses.make_dataclass(name, fields, frozen=True, kw_only=not found.positions)

    def _known(self, module: Module, node: ast.expr) -> Any:
        try:
            return self._value(module, node)
        except (_Computed, Refusal, TypeError, ValueError, KeyError, ArithmeticError):
            return UNKNOWN

    def _value(self, module: Module, node: ast.expr | None) -> Any:
        """What is written out, with displays, constructors and the names of constants."""
        inner = partial(self._value, module)
        match node:
            case ast.Constant(value) | ast.Call(ast.Lambda(body=ast.Constant(value)), [], []):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return _BUILDERS[type(node).__name__.lower()](map(inner, items))
            case ast.Dict(keys, items):
                return dict(zip(map(inner, keys), map(inner, items), strict=True))
            case ast.Call(ast.Lambda(body=body), [], []):
                return inner(body)
            case ast.Call(callee, arguments, keywords):
                named = {str(keyword.arg): inner(keyword.value) for keyword in keywords}
                return self._constructor(module, callee)(*map(inner, arguments), **named)
            case ast.Name() | ast.Attribute():
                return self._constant(module, node)
        raise _Computed

    def _constant(self, module: Module, node: ast.Name | ast.Attribute) -> Any:
        symbol = self._modules.symbol(module, node)
        if isinstance(symbol, Defined) and isinstance(symbol.statement, ast.Assign | ast.AnnAssign):
            value = self._value(symbol.module, symbol.statement.value)
            targets = getattr(symbol.statement, "targets", ())
            # A list or a dict may be filled later, and `a, b = 1, 2` gives neither name the pair.
            if is_hashable(value) and all(isinstance(target, ast.Name) for target in targets):
                return value
        elif symbol is None and isinstance(node, ast.Attribute):
            owner: Any = self._constructor(module, node.value)
            if issubclass(owner, Enum):
                return owner[node.attr]
        raise _Computed

    def _constructor(self, module: Module, node: ast.expr) -> Callable[..., Any]:
        match self._modules.symbol(module, node):
            case Defined(owner, _, ast.ClassDef() as statement):
                return self._class(owner, statement)  # type: ignore[no-any-return]
            case External(name) if name in _BUILDERS or name == "fractions.Fraction":
                return _BUILDERS[self._external(module, node)]  # type: ignore[no-any-return]
        raise _Computed


def _field(defaults: dict[str, Any], name: str) -> Any:
    if name not in defaults:
        return dataclasses.field()
    return dataclasses.field(default_factory=lambda: defaults[name])
