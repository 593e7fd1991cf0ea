"""Calls: of users' functions, classes and methods, and of the operations in `library`."""

import ast
from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.cases import by_case, has_cases, operand
from ..emitter.growth import made_at
from ..emitter.store import contents
from ..ir import terms as ir
from ..ir.runtime import numbers
from ..ir.terms import Term
from ..lattice import has_special, is_single_use, members, record_of
from ..library import prelude, table
from ..refusals import mistyped, unsupported
from ..sources.classes import Class
from ..sources.modules import External
from ..syntax.functions import Function
from . import attributes, classes, errors, inlining, kinds, names
from .arguments import expanded, for_function, library_call, spelled_out
from .frames import Given, Inferrer
from .variables import static

# These need their arguments' syntax, so they are not in the library's table.
FORMS = ("isinstance", "dataclasses.replace", "typing.cast", "NamedTuple._replace")
# What Python demands of a special method that a builtin calls.
_RESULTS = {"__len__": t.INT, "__int__": t.INT, "__float__": t.FLOAT, "__bool__": t.BOOL}


def call(b: Inferrer, node: ast.Call, hint: Type | None) -> Term:
    callee = node.func
    match names.external(b, callee), node.args:
        case "isinstance", _:
            return kinds.isinstance_call(b, node)
        case "dataclasses.replace", _:
            return classes.replace_call(b, node)
        case "typing.cast", [_, cast] if not node.keywords and not isinstance(cast, ast.Starred):
            return b.expression(cast)
        case "bool", [ast.BoolOp() as only] if not node.keywords:
            return b.truth_value(only)
    is_method = isinstance(callee, ast.Attribute) and not names.global_symbol(b, callee)
    value = b.expression(
        callee.value if isinstance(callee, ast.Attribute) and is_method else callee
    )
    if value.type == t.REFUSED:
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
            b.expression(argument.value if isinstance(argument, ast.Starred) else argument)
        return value
    if isinstance(callee, ast.Attribute) and is_method:
        write = partial(_method_call, b, node, callee.attr)
        return attributes.for_each_owner(b, value, callee.attr, write)
    if has_cases(value):
        return by_case(b, value, lambda one: _call_value(b, node, one, hint))
    return _call_value(b, node, value, hint)


def _call_value(b: Inferrer, node: ast.Call, function: Term, hint: Type | None) -> Term:
    type_ = function.type
    if type_ == t.NONE:
        b.fail(TypeError)
    if table.has_method(table.kind_of(type_), "__call__") or has_special(type_, "__call__"):
        return _method_call(b, node, "__call__", function)
    match type_.definition if isinstance(type_, t.Closure) and not type_.is_generator else None:
        case External(name) if name in table.FUNCTIONS:
            return library_call(b, node, table.FUNCTIONS[name], list, 0, hint)
        case External(name) if node.args:
            receiver = b.expression(node.args[0])
            kind, _, method = name.rpartition(".")
            if table.kind_of(operand(b, receiver).type) == kind.rpartition(".")[2]:
                rest = ast.Call(node.func, node.args[1:], node.keywords)
                return _method_call(b, rest, method, receiver)
        case Class(type=t.Enum()) as found:
            return library_call(b, node, classes.enum_member, lambda: [found], 1)
        case Class(is_dict=True):
            return library_call(b, node, table.FUNCTIONS["dict"], list, 0)
        case Class() as found:
            return classes.construction(b, node, found)
        case Function() as definition:
            return _call_function(b, node, definition, [], function)
        case attributes.BoundMethod(name):
            return _method_call(b, node, name, b.part(function, 0), is_bound=True)
        case type() as error if symbol := getattr(error, "symbol", None):
            annotations = b.program.annotations
            return classes.construction(b, node, annotations.classes[annotations.defined(symbol)])
        case type() as error:
            return errors.made(b, node, error)
    raise mistyped(f"{type_} cannot be called like this", "call a function")


def _call_function(
    b: Inferrer, node: ast.Call, function: Function, leading: list[Term], closure: Term | None
) -> Term:
    arguments = for_function(b, node, function, leading, closure)
    is_builtins = isinstance(node.func, Given) or b.module is b.program.prelude
    if function.kind == "inline" and is_builtins and not function.is_generator:
        return inlining.inlined(b, function, arguments, closure)
    return made_at(b, node, b.call(function, arguments, closure))


def _method_call(
    b: Inferrer, node: ast.Call, name: str, receiver: Term, *, is_bound: bool = False
) -> Term:
    """Unless the method `is_bound` already, an attribute of the instance comes first."""
    type_, (instance, found) = receiver.type, attributes.lookup(b, receiver)
    is_own = name in getattr(record_of(type_), "fields", ()) and table.kind_of(type_) != "ctx"
    is_own |= attributes.is_nascent(receiver) and attributes.stored(b, receiver, name) is not None
    if found and (is_bound or not is_own) and found.writes(name):
        function = b.program.method(found, name)
        if function.kind != "property":
            return _call_function(b, node, function, _leading(b, function, instance), None)
    if is_own or (found and found.writes(name)) or name == "__class__":
        value = attributes.read(b, receiver, name)
        return by_case(b, value, lambda one: _call_value(b, node, one, None))
    if instance is not receiver and name == "__init__":
        return _inherited_init(b, node, instance, found)
    if found and found.answers(name):
        return _call_function(
            b, node, b.program.method(found, name), _leading(b, None, instance), None
        )
    if name == "_replace" and table.kind_of(type_) == "NamedTuple" and not node.args:
        return classes.replaced(b, node, receiver)
    if found and found.owner_of(name) and isinstance(found.type, t.Record):
        return _call_value(b, node, attributes.read(b, receiver, name), None)
    if found and name in found.assigned:
        b.fail(AttributeError)
    if isinstance(type_, t.Choice) or getattr(type_, "mixin", None):
        receiver = operand(b, receiver)
    if operation := table.METHODS.get((table.kind_of(receiver.type), name)):
        return library_call(b, node, operation, lambda: [contents(b, receiver)], 1)
    if written := prelude.METHODS.get((table.kind_of(receiver.type), name)):
        function = b.program.functions.own(b.program.prelude, written)
        return _call_function(b, node, function, [receiver], None)
    raise (
        attributes.missing_member(found, name)
        if found
        else attributes.unknown_member(b, type_, name)
    )


def _leading(b: Inferrer, method: Function | None, receiver: Term) -> list[Term]:
    named, kind = attributes.class_named(receiver), method.kind if method else "plain"
    if kind == "class" and (found := named or b.class_of(receiver.type)):
        return [static(found.type.name, found)]
    return [] if named or kind == "static" else [receiver]


def _inherited_init(b: Inferrer, node: ast.Call, instance: Term, base: Class | None) -> Term:
    """`super().__init__(...)`, where that is a dataclass's, an exception's or `object`'s."""
    own = b.class_of(instance.type)
    if base and base.owner_of("__init__"):
        if own and any(own.owner_of(name) is not base.owner_of(name) for name in base.fields):
            hint = "if the subclass's value is meant, pass it to `super().__init__` instead"
            raise unsupported("a class value over a field, with `super().__init__`,", hint)
        values = classes.field_values(b, node, base)
        return b.call(b.program.method(base, "__init__"), [instance, *values.values()])
    if own and own.is_exception:
        errors.made(b, node, Exception)
    elif expanded(b, (node := spelled_out(b, node)).args) or node.keywords:
        raise mistyped("no base class takes these arguments", "leave them out")
    return ir.constant(None)


def apply(b: Inferrer, function: Term, arguments: tuple[Term, ...]) -> Term:
    return call(b, _given(b, Given(function), arguments), None)


def method(b: Inferrer, receiver: Term, name: str, arguments: tuple[Term, ...]) -> Term | None:
    found = b.class_of(receiver.type)
    if found is None or not (found.writes(name) or found.answers(name)):
        return None
    result = _method_call(
        b, _given(b, ast.Attribute(Given(receiver), name), arguments), name, receiver
    )
    if name == "__iter__" and not all(map(_is_iterator, members(result.type))):
        raise mistyped(
            f"`__iter__` gives {result.type}, which is no iterator", "wrap it in iter(...)"
        )
    result = b.convert(result, _RESULTS[name]) if name in _RESULTS else result
    if name == "__len__":
        b.require(b.op(numbers.ORDERS["≤"], ir.constant(0), result := b.atom(result)), ValueError)
    return result


def _is_iterator(type_: Type) -> bool:
    return (
        is_single_use(type_)
        or table.kind_of(type_) == "cursor"
        or has_special(type_, "__next__")
        or type_ == t.REFUSED
    )


def _given(b: Inferrer, callee: ast.expr, arguments: tuple[Term, ...]) -> ast.Call:
    """A call that the library makes. Its objects count as made by the user's expression."""
    call = ast.Call(callee, [*map(Given, arguments)], [])
    call.stands_for = b.at[1]  # type: ignore[attr-defined]
    return call
