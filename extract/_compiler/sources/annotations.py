"""Annotations and classes as types."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ... import _types as t
from ..._types import Type
from ..._types.containers import FACTORIES
from ..lattice import join_all, members, require_key
from ..refusals import Refusal, mistyped, unsupported
from . import arrays
from .classes import Class, Field, read_class
from .modules import Defined, External, Module, Modules, Symbol
from .scopes import mentions

BASIC: dict[str, Type] = {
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
# An alias inside itself, while it is being read.
ITSELF = t.Basic("itself", "Empty")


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
    # Makes room in a field for a type, and says whether the field must keep that type.
    declare: Callable[[t.Record, str, Type, bool], None]
    # The type of an alias that has `ITSELF` among its parts.
    recursion: Callable[[ast.stmt, Type], Type]
    classes: dict[Type, Class] = field(default_factory=dict)
    aliases: dict[Type, str] = field(default_factory=dict)
    _by_statement: dict[ast.stmt, Class] = field(default_factory=dict)
    _open: list[ast.stmt] = field(default_factory=list)
    # The class statements of these modules, by the written name of a base.
    _searched: set[Module] = field(default_factory=set)
    _heirs: dict[str, list[Defined]] = field(default_factory=lambda: defaultdict(list))
    # The classes with a field whose type no annotation gives.
    _vague: set[Type] = field(default_factory=set)
    # What the parameters of the generic alias that is being read stand for.
    _bound: list[dict[str, Type]] = field(default_factory=lambda: [{}])

    def hint(self, module: Module, node: ast.expr | None) -> Type | None:
        """The type that an annotation suggests, if any. Python does not enforce it."""
        try:
            return self.type(module, node) if node else None
        except Refusal:
            return None

    def declared(self, module: Module, node: ast.expr | None) -> Type | None:
        """The type of the values to try for a parameter, if its annotation names one."""
        try:
            found = self.type(module, node, abstract=True) if node else None
        except Vague:
            return None
        return found if found and self.says_all(found) else None

    def says_all(self, type_: Type) -> bool:
        """Whether annotations give the type of each of its parts, whatever inference finds."""
        return self._vague.isdisjoint(t.within(t.Graph(type_, t.pools_in(type_))))

    def named(self, module: Module, name: str) -> Type:
        """A class means that class alone."""
        symbol = self._symbol(module, node := ast.Name(name, ast.Load()))
        match symbol:
            case Defined(statement=ast.ClassDef()) if not self._is_dict(symbol):
                return self.defined(symbol)
        return self.type(module, node)

    def _is_dict(self, symbol: Defined) -> bool:
        return self.classes[self.defined(symbol)].is_dict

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
            case ast.Name(name) if name in self._bound[-1]:
                return self._bound[-1][name]
        match symbol := self._symbol(module, node):
            case External(name) if name in BASIC:
                return BASIC[name]
            case Defined(statement=ast.ClassDef()) if not self._is_dict(symbol):
                return self._instances(self.classes[self.defined(symbol)])
            case Defined(statement=ast.ClassDef()):
                pass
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
            return self._inside_itself(symbol)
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
            if any(ITSELF in t.within(one) for one in members(aliased)):
                aliased = self.recursion(statement, aliased)
            if not self._bound[-1]:
                self.aliases.setdefault(aliased, symbol.name)
            return aliased
        finally:
            self._open.pop()

    def _inside_itself(self, symbol: Defined) -> Type:
        """A class that holds its own kind can say so in a field, but an alias has none."""
        since = self._open[self._open.index(symbol.statement) :]
        if isinstance(symbol.statement, ast.ClassDef):
            raise unsupported(f"`{symbol.name}`, which is its own base,", "check its name")
        if any(isinstance(one, ast.ClassDef) for one in since):
            outer, self._open = self._open, []
            try:
                return self.defined(symbol)
            finally:
                self._open = outer
        if since[1:]:
            raise unsupported("aliases that refer to each other", "write them as one alias")
        return ITSELF

    def _instances(self, found: Class) -> Type:
        """All that may stand where a class is named."""
        kin = [found]
        for base in kin if isinstance(found.type, t.Record) else ():
            kin += self._subclasses(base)
        return join_all(one.type for one in kin if not one.is_abstract or not kin[1:])

    def _subclasses(self, base: Class) -> Iterator[Class]:
        if base.module not in self._searched and self.modules.is_users(base.module):
            for module in (one for one in self.modules.with_imports() if one not in self._searched):
                self._searched.add(module)
                for statement in (one for one in module.body if isinstance(one, ast.ClassDef)):
                    for node in statement.bases:
                        name = ast.unparse(node).partition("[")[0].rpartition(".")[2]
                        self._heirs[name].append(Defined(module, statement.name, statement))
        for heir in self._heirs[base.type.name]:
            with suppress(Refusal):
                found = self.classes[self.defined(heir)]
                yield from [found] * (found.base is base)

    def _class(self, module: Module, statement: ast.ClassDef) -> Class:
        def base(node: ast.expr) -> Class:
            symbol = self.modules.symbol(module, node)
            if not (isinstance(symbol, Defined) and isinstance(symbol.statement, ast.ClassDef)):
                raise unsupported("this base class", "name a class of your own", node)
            return self.classes[self.defined(symbol)]

        try:
            self.modules.slices(module).require_settled(statement)
            found = read_class(self.modules, module, statement, base)
            # Reading the base's fields may have led here already.
            if statement not in self._by_statement:
                self._by_statement[statement] = self.classes[found.type] = found
                self._read_fields(found)
        except Refusal as refusal:
            if known := self._by_statement.pop(statement, None):
                del self.classes[known.type]
            if refusal.module is None:
                refusal.module, refusal.node = module, refusal.node or statement
            raise
        return self._by_statement[statement]

    def _read_fields(self, found: Class) -> None:
        record, stored = found.type, {n: one for n, one in found.fields.items() if one.is_stored}
        if not isinstance(record, t.Record) or found.is_dict:
            return
        record.fields = dict.fromkeys(stored, t.NEVER)
        if found.assigned - set(stored) and not record.is_frozen:
            self._vague.add(record)
        outer, self._open = self._open, [one for one in self._open if not hasattr(one, "bases")]
        self._open += [found.statement]
        try:
            for name, one in stored.items():
                self._read_field(record, name, one)
        finally:
            self._open = outer

    def _read_field(self, record: t.Record, name: str, declared: Field) -> None:
        parameters = {one.name for one in getattr(declared.owner.statement, "type_params", ())}
        try:
            if parameters.intersection(mentions([declared.annotation])):
                raise Vague(declared.annotation)
            type_ = self.type(declared.owner.module, declared.annotation)
        except Vague:
            self._vague.add(record)
            return
        # A range or a Literal is a promise, which is checked.
        is_checked = any(isinstance(one, t.Bounded | t.Choice) for one in t.within(type_))
        self.declare(record, name, type_, record.is_frozen or is_checked)

    def _applied(self, alias: Defined, arguments: list[Type], abstract: bool) -> Type:
        """A generic alias, with types for its parameters."""
        names = [one.name for one in getattr(alias.statement, "type_params", ())]
        written = [one for one in ast.walk(alias.statement) if isinstance(one, ast.Name)]
        for node in sorted(written, key=lambda one: (one.lineno, one.col_offset)) * (not names):
            made = getattr(getattr(self._symbol(alias.module, node), "statement", 0), "value", 0)
            if (
                isinstance(made, ast.Call)
                and self._external(alias.module, made.func) == "typing.TypeVar"
            ):
                names.append(node.id)
        self._bound.append(dict(zip(dict.fromkeys(names), arguments, strict=False)))
        try:
            return self.defined(alias, abstract=abstract)
        finally:
            self._bound.pop()

    def _generic(
        self, module: Module, node: ast.expr, head: ast.expr, nodes: list[ast.expr], abstract: bool
    ) -> Type:
        def inner(position: int) -> Type:
            return self.type(module, nodes[position], abstract=abstract)

        if isinstance(own := self._symbol(module, head), Defined):
            if isinstance(own.statement, ast.ClassDef):
                return self._type(module, head, abstract)
            return self._applied(own, list(map(inner, range(len(nodes)))), abstract)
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
