"""Global names, and `value.name`."""

import ast
import math
import string

from ... import _types as t
from .. import ir
from ..ir import Term
from ..library import table
from ..library.classes import field_value
from ..refusals import Refusal, mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import Defined, External, Symbol
from ..sources.scopes import is_local, mentions, root_name
from . import closures
from .builder import Builder
from .cases import by_case, by_constant, has_cases

CONSTANTS = {
    **{f"math.{name}": getattr(math, name) for name in ("pi", "e", "tau", "inf", "nan")},
    **{
        f"string.{name}": getattr(string, name)
        for name in ("ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "hexdigits")
    },
}


def global_symbol(b: Builder, node: ast.expr) -> Symbol | None:
    root = root_name(node)
    return b.instances.modules.symbol(b.module, node) if root and not is_local(root) else None


def global_value(b: Builder, symbol: Symbol) -> Term:
    match symbol:
        case External(name) if name in CONSTANTS:
            return ir.constant(CONSTANTS[name])
        case External(name) if name in table.FUNCTIONS or table.unbound_method(name):
            return closures.static(name, symbol)
        case External(name):
            raise table.unknown_function(name)
        case Defined(statement=ast.ClassDef()):
            b.instances.use(symbol)
            found = b.instances.annotations.classes[b.instances.annotations.defined(symbol)]
            return closures.static(symbol.name, found)
        case Defined(module, _, ast.FunctionDef() as node):
            b.instances.use(symbol)
            function = b.instances.functions.top_level(module, node)
            return closures.static(function.label, function)
        case Defined(statement=ast.Assign() | ast.AnnAssign()):
            return b.instances.constant(b, symbol)
        case Defined():
            hint = "bind it with a plain assignment or `def`"
            raise unsupported(f"the way that `{symbol.name}` is defined", hint)
    raise mistyped("a module is not a value", "name something in it")


def attribute(b: Builder, node: ast.Attribute) -> Term:
    if symbol := global_symbol(b, node):
        return global_value(b, symbol)
    owner = b.expression(node.value)
    return for_each_owner(b, owner, node.attr, lambda value: _attribute_of(b, value, node.attr))


class Missing(Refusal):
    """The value surely has no such attribute, so Python raises."""

    def __init__(self, type_: t.Type, name: str, known: list[str]) -> None:
        super().__init__("name", f"{type_} has no `{name}`", table.nearest(name, known))


def for_each_owner(b: Builder, owner: Term, name: str, lower: table.Lowering) -> Term:
    """Lowers an access for each alternative. It raises in those that lack the attribute."""
    if owner.type == t.NONE:
        b.fail()
    if not has_cases(owner):
        return lower(owner)
    found, missing = [], []

    def one(value: Term) -> Term:
        if value.type == t.NONE:
            b.fail()
        try:
            found.append(value)
            return lower(value)
        except Missing as refusal:
            if refusal.node is not None:
                raise
            missing.append(refusal)
            b.fail()

    try:
        return by_case(b, owner, one)
    finally:
        # Early rounds of inference may not have met the right alternative yet; the last one has.
        if missing and len(missing) == len(found) and not isinstance(owner.type, t.Optional):
            raise Missing(owner.type, name, [])
        if missing and len(missing) == len(found):
            raise missing[0]


def class_of(b: Builder, type_: t.Type) -> Class | None:
    return b.instances.annotations.classes.get(type_)


def class_value(b: Builder, found: Class, name: str) -> Term:
    """A default, a class constant or the value of an enum's member."""
    node = found.values[name]
    with b.reading(found.module):
        if clash := {*found.values, *found.methods}.intersection(mentions([node])):
            what = f"a value that reads the class's own `{min(clash)}`"
            raise unsupported(what, "use a constant of the module", node)
        declared = getattr(found.type, "fields", {}).get(name)
        return field_value(b, node, declared) if declared else b.expression(node)


def _attribute_of(b: Builder, owner: Term, name: str) -> Term:
    type_ = owner.type
    if isinstance(type_, t.Closure) and isinstance(type_.definition, Class):
        return _class_attribute(b, type_.definition, name)
    if isinstance(type_, t.Record) and name in type_.fields and not type_.is_mapping:
        return b.like(ir.part(owner, name), owner)
    if isinstance(type_, t.Enum) and name == "value":
        return b.instances.enum_value(b, owner)
    if isinstance(type_, t.Enum) and name == "name":
        return b.instances.helper(b, ("name", type_), _member_name, owner)
    if found := class_of(b, type_):
        if name not in found.methods:
            return _class_attribute(b, found, name)
        if b.instances.method(found, name).kind != "property":
            raise unsupported(f"the method `{name}` as a value", f"write lambda ...: x.{name}(...)")
        return b.instances.call(b, b.instances.method(found, name), [owner])
    if lower := table.ATTRIBUTES.get((table.kind_of(type_), name)):
        return lower(b, owner)
    raise table.unknown_member(type_, name)


def _member_name(b: Builder, member: Term) -> Term:
    return by_constant(b, member, lambda one: ir.constant(getattr(one, "value", None)))


def _class_attribute(b: Builder, found: Class, name: str) -> Term:
    if isinstance(found.type, t.Enum) and name in found.type.members:
        return ir.Const(found.type, name)
    if name in found.values and name not in getattr(found.type, "fields", ()):
        return b.kept(class_value(b, found, name))
    if name in found.methods and b.instances.method(found, name).kind in ("plain", "static"):
        function = b.instances.method(found, name)
        return closures.static(function.label, function)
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
