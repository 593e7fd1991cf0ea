"""Annotations and classes as types."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field

from ... import _types as t
from ..._types import Type
from ..._types.containers import FACTORIES
from ..lattice import join_all, require_key
from ..refusals import Refusal, mistyped, unsupported
from . import arrays
from .classes import Class, read_class
from .modules import Defined, External, Module, Modules, Symbol

_BASIC: dict[str, Type] = {
    "int": t.INT,
    "bool": t.BOOL,
    "float": t.FLOAT,
    "str": t.STR,
    "fractions.Fraction": t.FRACTION,
    "random.Random": t.RANDOM,
    "extract.Screen": t.SCREEN,
    "extract.Sprite": t.SPRITE,
    "slice": t.SLICE,
    **arrays.NAMED,
    "typing.NoReturn": t.NEVER,
    "typing.Never": t.NEVER,
}
# Many classes fit these, so they say what to generate but not what a caller passes.
_ABSTRACT = {
    "Sequence": "list",
    "Iterable": "list",
    "Collection": "list",
    "Mapping": "dict",
    "AbstractSet": "frozenset",
}


class Vague(Refusal):
    """An annotation that names no one type, such as `Any` or a bare `list`."""

    def __init__(self, node: ast.expr) -> None:
        cause = f"`{ast.unparse(node)}` does not say enough about the type"
        super().__init__("type", cause, "name one type in full, such as tuple[int, ...]", node)


@dataclass
class Annotations:
    modules: Modules
    # The value of a constant integer expression.
    integer: Callable[[Module, ast.expr], int]
    classes: dict[Type, Class] = field(default_factory=dict)
    aliases: dict[Type, str] = field(default_factory=dict)
    _by_statement: dict[ast.stmt, Class] = field(default_factory=dict)
    _open: list[ast.stmt] = field(default_factory=list)

    def hint(self, module: Module, node: ast.expr | None) -> Type | None:
        """The type that an annotation suggests, if any. Python does not enforce it."""
        try:
            return self.type(module, node) if node else None
        except Refusal:
            return None

    def declared(self, module: Module, node: ast.expr | None) -> Type | None:
        """The type of the values to try for a parameter, if its annotation names one."""
        try:
            return self.type(module, node, abstract=True) if node else None
        except Vague:
            return None

    def type(self, module: Module, node: ast.expr, *, abstract: bool = False) -> Type:
        try:
            return self._type(module, node, abstract)
        except Refusal as refusal:
            if refusal.module is None:
                refusal.module, refusal.node = module, refusal.node or node
            raise

    def _type(self, module: Module, node: ast.expr, abstract: bool) -> Type:
        match node:
            case ast.Constant(None):
                return t.NONE
            case ast.Constant(str(text)):
                return self._type(module, _parsed(text, node), abstract)
            case ast.BinOp(left, ast.BitOr(), right):
                return join_all(self.type(module, s, abstract=abstract) for s in (left, right))
            case ast.Subscript(head, index):
                arguments = index.elts if isinstance(index, ast.Tuple) else [index]
                return self._generic(module, node, head, arguments, abstract)
        match symbol := self._symbol(module, node):
            case External(name) if name in _BASIC:
                return _BASIC[name]
            case Defined():
                return self.defined(symbol, abstract=abstract)
        raise Vague(node)

    def _symbol(self, module: Module, node: ast.expr) -> Symbol | None:
        with self.modules.in_annotation():
            return self.modules.symbol(module, node)

    def _external(self, module: Module, node: ast.expr) -> str | None:
        symbol = self._symbol(module, node)
        return symbol.name if isinstance(symbol, External) else None

    def defined(self, symbol: Defined, *, abstract: bool = False) -> Type:
        """The type that a class or an alias names."""
        statement = symbol.statement
        if statement in self._by_statement:
            return self._by_statement[statement].type
        if statement in self._open:
            raise unsupported(
                f"the recursive type `{symbol.name}`", "keep the parts in a tuple, by number"
            )
        self._open.append(statement)
        try:
            value = getattr(statement, "value", None)
            if isinstance(statement, ast.ClassDef):
                return self._class(symbol.module, statement).type
            if isinstance(value, ast.Call) and len(value.args) == 2:
                is_new = self._external(symbol.module, value.func) == "typing.NewType"
                value = value.args[1] if is_new else value
            if not isinstance(value, ast.expr) or getattr(value, "id", None) == symbol.name:
                raise mistyped(f"`{symbol.name}` is not a type", "name a class or an alias")
            aliased = self.type(symbol.module, value, abstract=abstract)
            self.aliases.setdefault(aliased, symbol.name)
            return aliased
        finally:
            self._open.pop()

    def _class(self, module: Module, statement: ast.ClassDef) -> Class:
        try:
            self.modules.slices(module).require_settled(statement)
            found = read_class(
                self.modules, module, statement, lambda node: self.type(module, node)
            )
        except Refusal as refusal:
            if refusal.module is None:
                refusal.module, refusal.node = module, refusal.node or statement
            raise
        self._by_statement[statement] = self.classes[found.type] = found
        return found

    def _generic(
        self, module: Module, node: ast.expr, head: ast.expr, nodes: list[ast.expr], abstract: bool
    ) -> Type:
        def inner(position: int) -> Type:
            return self.type(module, nodes[position], abstract=abstract)

        name = (self._external(module, head) or "").rpartition(".")[2]
        name = _ABSTRACT.get(name, name) if abstract else name
        match name.lower(), nodes:
            case "list" | "deque" as kind, [_]:
                return t.Sequence(inner(0), "list" if kind == "list" else "deque")
            case "tuple", [_, ast.Constant(value)] if value is ...:
                return t.Sequence(inner(0), "tuple")
            case "tuple", _:
                return t.Tuple(tuple(map(inner, range(len(nodes)))))
            case "set" | "frozenset" as kind, [_]:
                require_key(inner(0))
                return t.Set(inner(0), kind == "frozenset")
            case "dict" | "ordereddict", [_, _]:
                require_key(inner(0))
                return t.Dict(inner(0), inner(1), kind="dict" if name.lower() == "dict" else name)
            case "counter", [_]:
                require_key(inner(0))
                return t.Dict(inner(0), t.INT, kind=name)
            case "defaultdict", [_, _]:
                require_key(inner(0))
                # It is taken to make its values with their class.
                maker = str(inner(1)).partition("[")[0]
                for made_by in FACTORIES.keys() & {maker, f"collections.{maker}"}:
                    factory = t.Closure(made_by, External(made_by))
                    return t.Dict(inner(0), inner(1), kind="defaultdict", factory=factory)
            case "ndarray", _:
                return arrays.annotated(name, nodes, lambda one: self._external(module, one))
            case "optional", [_]:
                return join_all([inner(0), t.NONE])
            case "union", _:
                return join_all(map(inner, range(len(nodes))))
            case "final", [_]:
                return inner(0)
            case "annotated", [_, *notes]:
                return self._bounded(module, inner(0), notes)
            case "literal", _:
                return join_all(self._literal(module, item) for item in nodes)
        raise Vague(node)

    def _literal(self, module: Module, node: ast.expr) -> Type:
        match node:
            case ast.Constant(str(text)):
                return t.Choice((text,))
            case ast.Constant(bool()):
                return t.BOOL
            case ast.Constant(None):
                return t.NONE
            case ast.Constant(int()) | ast.UnaryOp():
                return t.INT
        return self.type(module, node.value if isinstance(node, ast.Attribute) else node)

    def _bounded(self, module: Module, base: Type, notes: list[ast.expr]) -> Type:
        for note in notes:
            if not isinstance(note, ast.Call):
                continue
            if self._external(module, note.func) != "extract.Between":
                continue
            ends = dict(zip(("low", "high"), note.args, strict=False))
            ends |= {str(keyword.arg): keyword.value for keyword in note.keywords}
            if base == t.INT and set(ends) == {"low", "high"}:
                low, high = (self.integer(module, ends[end]) for end in ("low", "high"))
                if low <= high:
                    return t.Bounded(low, high)
            raise mistyped("this range is not valid", "write Annotated[int, Between(0, 9)]", note)
        return base


def _parsed(text: str, node: ast.expr) -> ast.expr:
    try:
        parsed = ast.parse(text.strip(), mode="eval").body
    except SyntaxError:
        raise Vague(node) from None
    for part in ast.walk(parsed):
        ast.copy_location(part, node)
    return parsed
