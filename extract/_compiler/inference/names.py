"""Global names, and `value.name`."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass

from ... import _types as t
from ..emitter.cases import by_case, by_constant, has_cases
from ..emitter.emitter import Emitter
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.terms import Term
from ..lattice import holds_mutable
from ..library import prelude, table
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External, Symbol
from ..sources.scopes import is_local, mentions, root_name
from ..syntax import nodes
from .frames import Inferrer
from .inlining import lasting, value_in
from .variables import static


def global_symbol(b: Inferrer, node: ast.expr) -> Symbol | None:
    root = root_name(node)
    if not root or is_local(root) or not isinstance(node, ast.Name | ast.Attribute):
        return None
    if root.startswith(nodes.BUILTIN):
        return External(root.removeprefix(nodes.BUILTIN))
    if b.module is b.program.prelude:
        return External(ast.unparse(node))
    symbol = b.program.modules.symbol(b.module, node)
    is_member = isinstance(symbol, External) and symbol.name.rpartition(".")[0] in table.CONSTANTS
    return None if is_member else symbol


def external(b: Inferrer, node: ast.expr) -> str | None:
    try:
        symbol = global_symbol(b, node)
    except Refusal:
        return None
    return symbol.name if isinstance(symbol, External) else None


def error_class(b: Inferrer, symbol: Symbol | None) -> type[BaseException] | None:
    """The exception class that a name means. A user's is a class made here, with the same bases."""
    match symbol:
        case External(name):
            found = getattr(builtins, name, None)
            return found if isinstance(found, type) and issubclass(found, BaseException) else None
        case Defined(module, name, ast.ClassDef() as statement):
            if statement not in b.program.error_classes:
                symbols = (b.program.modules.symbol(module, base) for base in statement.bases)
                bases = tuple(filter(None, (error_class(b, base) for base in symbols)))
                if not bases:
                    return None
                has_code = any(isinstance(member, ast.FunctionDef) for member in statement.body)
                marks = {"has_code": True} if has_code or statement.decorator_list else {}
                b.program.error_classes[statement] = type(name, bases, marks)
            b.program.use(symbol)
            return b.program.error_classes[statement]
    return None


def global_value(b: Inferrer, symbol: Symbol) -> Term:
    if error := error_class(b, symbol):
        return static(error.__name__, error)
    match symbol:
        case External(name) if b.module is b.program.prelude and (
            own := b.program.from_prelude(name)
        ):
            return static(own.label, own)
        case External(name) if name in table.CONSTANTS:
            found = table.CONSTANTS[name]
            return ir.Build(found, ()) if isinstance(found, table.Native) else ir.constant(found)
        case External(name) if name in prelude.FUNCTIONS:
            written = prelude.FUNCTIONS[name]
            return static(name, b.program.functions.own(b.program.prelude, written, b.at[1]))
        case External(name) if name in table.FUNCTIONS or table.unbound_method(name):
            return static(name, symbol)
        case External(name):
            raise table.unknown_function(name)
        case Defined(statement=ast.ClassDef()):
            b.program.use(symbol)
            annotations = b.program.annotations
            return static(symbol.name, annotations.classes[annotations.defined(symbol)])
        case Defined(module, _, ast.FunctionDef() as node):
            b.program.use(symbol)
            function = b.program.functions.top_level(module, node)
            return static(function.label, function)
        case Defined(statement=ast.Assign() | ast.AnnAssign()):
            value = b.constant(b.program.functions.constant(symbol))
            b.program.use(symbol, is_mutable=holds_mutable(value.type))
            return lasting(b, value)
        case Defined():
            hint = "bind it with a plain assignment or `def`"
            raise unsupported(f"the way that `{symbol.name}` is defined", hint)
    raise mistyped("a module is not a value", "name something in it")


def attribute(b: Inferrer, node: ast.Attribute) -> Term:
    if symbol := global_symbol(b, node):
        return global_value(b, symbol)
    owner = b.expression(node.value)
    return for_each_owner(b, owner, node.attr, lambda value: _attribute_of(b, value, node.attr))


class Missing(Refusal):
    """The value surely has no such attribute, so Python raises."""

    def __init__(self, type_: t.Type, name: str, known: list[str]) -> None:
        super().__init__("name", f"{type_} has no `{name}`", table.nearest(name, known))


def for_each_owner(b: Inferrer, owner: Term, name: str, write: Callable[[Term], Term]) -> Term:
    """Writes an access for each alternative. It raises in those that lack the attribute."""
    if owner.type == t.NONE:
        b.fail(AttributeError)
    if not has_cases(owner):
        return write(owner)
    found, missing = [], []

    def one(value: Term) -> Term:
        if value.type == t.NONE:
            b.fail(AttributeError)
        try:
            found.append(value)
            return write(value)
        except Missing as refusal:
            missing.append(refusal)
            b.fail(AttributeError)

    try:
        return by_case(b, owner, one)
    finally:
        # Early rounds of inference may not have met the right alternative yet; the last one has.
        if missing and len(missing) == len(found):
            is_optional = isinstance(owner.type, t.Optional)
            raise missing[0] if is_optional else Missing(owner.type, name, [])


def class_value(b: Inferrer, found: Class, name: str) -> Term:
    """A default, a class constant or the value of an enum's member."""
    node = found.values[name]
    if clash := {*found.values, *found.methods}.intersection(mentions([node])):
        what = f"a value that reads the class's own `{min(clash)}`"
        refusal = unsupported(what, "use a constant of the module", node)
        refusal.module = found.module
        raise refusal
    declared = getattr(found.type, "fields", {}).get(name)
    value = value_in(b, found.module, node, declared)
    with b.standing_at((found.module, node)):
        return b.guarded(ast.Load(), lambda: b.convert(value, declared)) if declared else value


def _attribute_of(b: Inferrer, owner: Term, name: str) -> Term:
    type_ = owner.type
    if isinstance(type_, t.Closure) and isinstance(type_.definition, Class):
        return _class_attribute(b, type_.definition, name)
    if isinstance(type_, t.Record) and name in type_.fields and not type_.is_mapping:
        return b.part(owner, list(type_.fields).index(name))
    if isinstance(type_, t.Enum) and name == "value":
        return b.enum_value(owner)
    if isinstance(type_, t.Enum) and name == "name":
        return b.helper(("name", type_), _member_name, owner)
    if found := b.class_of(type_):
        if name not in found.methods:
            return _class_attribute(b, found, name)
        if (function := b.program.method(found, name)).kind != "property":
            return _bound_method(owner, name)
        return b.call(function, [owner])
    if write := table.ATTRIBUTES.get((table.kind_of(type_), name)):
        return write(b, contents(b, owner)) or ir.constant(None)
    if table.has_method(table.kind_of(type_), name):
        return _bound_method(owner, name)
    raise table.unknown_member(type_, name)


@dataclass(frozen=True)
class BoundMethod:
    name: str


def _bound_method(owner: Term, name: str) -> Term:
    return ir.Build(t.Closure(name, BoundMethod(name), (("self", owner.type),)), (owner,))


def _member_name(b: Emitter, member: Term) -> Term:
    return by_constant(b, member, lambda one: ir.constant(getattr(one, "value", None)))


def _class_attribute(b: Inferrer, found: Class, name: str) -> Term:
    if isinstance(found.type, t.Enum) and name in found.type.members:
        return ir.Const(found.type, name)
    if name in found.values and name not in getattr(found.type, "fields", ()):
        return lasting(b, class_value(b, found, name))
    if name in found.methods and b.program.method(found, name).kind in ("plain", "static"):
        function = b.program.method(found, name)
        return static(function.label, function)
    raise missing_member(found, name)


def missing_member(found: Class, name: str) -> Refusal:
    inherits = name.startswith("_") or getattr(
        found.type, "is_tuple", isinstance(found.type, t.Enum)
    )
    known = [*getattr(found.type, "fields", ()), *found.methods, *found.values]
    if inherits and (name.startswith("_") or any(hasattr(c, name) for c in (tuple, str, int))):
        return unsupported(f"`{name}` of {found.type}", "use its fields or its value")
    if name in known:
        return unsupported(f"`{name}` in this place", "call it on a value")
    return Missing(found.type, name, known)
